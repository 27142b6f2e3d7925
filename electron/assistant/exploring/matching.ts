/** Which of a page's items a plain description means. It gives all that fit equally well, and never picks among them. */
import type { Item } from '../../page/snapshot/items';

const FILLER = new Set(
  'the a an s this that with named called labelled labeled titled element to row card entry item section'.split(' '),
);
/** What follows says where it is, and is not its name. */
const PLACE_WORDS = new Set('in of for on at from inside within beside next near under below above'.split(' '));
const FIELDS = 'textbox searchbox spinbutton combobox slider file';
const ROLE_WORDS = new Map(
  Object.entries({
    button: 'button clickable link file',
    link: 'link clickable button',
    field: FIELDS,
    input: FIELDS,
    box: `${FIELDS} checkbox`,
    textbox: FIELDS,
    textarea: FIELDS,
    editor: FIELDS,
    dropdown: 'combobox listbox button clickable',
    select: 'combobox listbox',
    list: 'list table grid listbox combobox',
    table: 'table grid',
    menu: 'menu menuitem navigation button combobox clickable',
    icon: 'button link clickable image',
    tab: 'tab link button clickable',
    option: 'option radio menuitem menuitemradio clickable text',
    checkbox: 'checkbox switch',
    text: 'text heading textbox',
    cell: 'text',
    title: 'heading',
    iframe: 'frame',
  }).map(([word, roles]) => [word, roles.split(' ')]),
);
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];

export function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKC').toLowerCase();
  const words = plain.match(
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+|[×✕+‹›«»]/gu,
  );
  return words ?? plain.split(/\s+/).filter(Boolean);
}

/** “Users” is what people call the table under “User list”. */
const singular = (word: string): string => word.replace(/^([a-z]{2,}[^s])s$/, '$1');

const namesRole = (word: string, { role }: Item): boolean => word === role || !!ROLE_WORDS.get(word)?.includes(role);

const surroundingWords = ({ around = '', where = '', value = '' }: Item): string[] =>
  wordsOf(`${around} ${where} ${value}`);

/** Higher is better. 0: it does not fit. */
function fit(words: string[], item: Item): number {
  const name = wordsOf(item.name);
  const around = new Set(surroundingWords(item).map(singular));
  const placeAt = words.findIndex((word, index) => index > 0 && PLACE_WORDS.has(word));
  const subject = placeAt < 0 ? words : words.slice(0, placeAt);
  const isIdle = (word: string): boolean => FILLER.has(word) || PLACE_WORDS.has(word) || namesRole(word, item);
  const isExplained = (word: string): boolean => isIdle(word) || around.has(singular(word));
  const start =
    name.length === 0 ? -1 : subject.findIndex((_, at) => name.every((word, index) => words[at + index] === word));
  if (start >= 0) {
    const rest = words.toSpliced(start, name.length);
    const isOfRole = rest.includes(item.role) ? 0.5 : 0;
    if (rest.every(isIdle)) return 2000 + name.length + isOfRole;
    if (rest.every(isExplained)) return 1000 + isOfRole;
  }
  if (!words.every((word) => name.includes(word) || isExplained(word))) return 0;
  const telling = subject.filter((word) => !isIdle(word));
  if (telling.length > 0 && telling.every((word) => name.includes(word))) return 3;
  if (telling.some((word) => name.includes(word))) return 2;
  // “The table”, or “the checkbox in the Acme row”.
  return subject.some((word) => namesRole(word, item)) && (telling.length === 0 || item.nature === 'part' || item.where)
    ? 1
    : 0;
}

function best(words: string[], items: Item[]): Item[] {
  const fits = items.map((item) => fit(words, item));
  const top = fits.reduce((most, each) => Math.max(most, each), 0);
  return top === 0 ? [] : items.filter((_, index) => fits[index] === top);
}

/** `prefers` are those that the action can be done to. */
export function matchDescription<T extends Item>(
  description: string,
  items: T[],
  prefers: (item: Item) => boolean,
): T[] {
  const words = wordsOf(description);
  const among = (some: string[]): T[] => {
    const preferred = best(some, items.filter(prefers));
    const any = best(some, items);
    const isExact = (found: Item[]): boolean => found[0] !== undefined && fit(some, found[0]) >= 2000;
    // A field is often named more fully than its heading, while a text that says just this is what a click means.
    const takesAny =
      preferred.length === 0 || (isExact(any) && !isExact(preferred) && preferred[0]?.nature === 'control');
    return (takesAny ? any : preferred) as T[];
  };
  const found = among(words);
  const ordinal = words.findIndex((word) => word === 'last' || ORDINALS.includes(word));
  if (found.length === 0 && ordinal >= 0) {
    // “last” is in no place of the list, which counts from the end.
    const chosen = among(words.toSpliced(ordinal, 1)).at(ORDINALS.indexOf(words[ordinal] ?? ''));
    return chosen ? [chosen] : [];
  }
  // Links to one address do the same today. A trail of visited pages may not have its copy tomorrow.
  const first = found.find(({ isInMain }) => isInMain) ?? found[0];
  return first?.href && !first.href.endsWith('…') && found.every(({ href }) => href === first.href) ? [first] : found;
}

/** For a description that fits nothing: those that share most words with it, to be offered and never acted on. */
export function nearest<T extends Item>(description: string, items: T[], prefers: (item: Item) => boolean): T[] {
  const words = wordsOf(description).filter((word) => !FILLER.has(word) && !PLACE_WORDS.has(word));
  const scored = items.map((item) => {
    const [name, around] = [wordsOf(item.name), surroundingWords(item)].map((some) => new Set(some.map(singular)));
    const worth = (word: string): number =>
      name?.has(singular(word)) ? 2 : Number(namesRole(word, item) || around?.has(singular(word)));
    const shared = words.reduce((sum, word) => sum + worth(word), 0);
    return { item, score: prefers(item) ? shared * 2 : shared };
  });
  const top = scored.reduce((most, { score }) => Math.max(most, score), 0);
  return scored
    .filter(({ score }) => score > top / 2)
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

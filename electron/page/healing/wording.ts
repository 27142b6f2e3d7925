/** Whether two labels mean the same. A word that is not known to be harmless counts as a change of meaning. */
import { DECISIVE, FILLERS, LOOKING, NEUTRAL, OPPOSITES, SYNONYMS } from './lexicon';

/**
 * `alike`: other words for the same. `near`: one also names what the page is about. `loose`: one also names what it
 * searches or shows. `changed`: they share a word and differ in another.
 */
export type Likeness = 'same' | 'alike' | 'near' | 'loose' | 'changed' | 'unrelated';

const LONGEST_PHRASE = 4;
const MOST_KNOWN = 5000;
const [fillers, neutral, decisive, looking] = [FILLERS, NEUTRAL, DECISIVE, LOOKING].map(
  (words) => new Set(words.split(' ')),
) as [Set<string>, Set<string>, Set<string>, Set<string>];

function singular(word: string): string {
  if (word.length < 4 || /(ss|us|is|news)$/.test(word)) return word;
  return word.replace(/ies$/, 'y').replace(/(ch|sh|x|ss)es$|s$/, '$1');
}

function split(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{M}]+|\d+|[&%$€£]|(?<=\p{L})[+#]+|(?<!\S)[+−-](?=\d)/gu) ?? []
  );
}

let meanings: Map<string, string> | undefined;

function meaningOf(phrase: string[]): string | undefined {
  meanings ??= new Map(
    SYNONYMS.flatMap((line) => {
      const all = line.split(', ');
      return all.map((each) => [split(each).map(singular).join(' '), all[0] ?? ''] as const);
    }),
  );
  return meanings.get(phrase.join(' '));
}

const known = new Map<string, string[]>();

/** The text's words, with one word for each meaning. */
export function conceptsOf(text: string): string[] {
  if (known.size > MOST_KNOWN) known.clear();
  const concepts = known.get(text) ?? findConcepts(text);
  known.set(text, concepts);
  return concepts;
}

function findConcepts(text: string): string[] {
  // A tooltip may end in its shortcut key, as in "Search [f]".
  const words = split(text.replace(/ \[[a-z]\]$/i, '')).map(singular);
  const concepts: string[] = [];
  for (let at = 0; at < words.length; ) {
    let length = Math.min(LONGEST_PHRASE, words.length - at);
    while (length > 1 && !meaningOf(words.slice(at, at + length))) length--;
    const word = words[at] ?? '';
    // "Order no." has a number, and "No thanks" has none. "Plan A" is not just a plan.
    if (word === 'no' && at === 0) concepts.push('not');
    else if (/^(a|on|in)$/.test(word) && at === words.length - 1) concepts.push(word.toUpperCase());
    else concepts.push(meaningOf(words.slice(at, at + length)) ?? word);
    at += length;
  }
  const telling = concepts.filter((word) => !fillers.has(word));
  return [...new Set(telling.length > 0 ? telling : concepts)];
}

/** The words in an id, a class or an address. */
export function codeWords(code: string): string {
  return code.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[^\p{L}\d]+/gu, ' ');
}

function areOpposites(a: string, b: string): boolean {
  const negates = (longer: string, shorter: string): boolean =>
    shorter.length > 3 && ['un', 'de', 'dis', 'non', 'in'].some((prefix) => longer === prefix + shorter);
  return (
    negates(a, b) || negates(b, a) || OPPOSITES.some((line) => [a, b].every((word) => line.split(' ').includes(word)))
  );
}

function differences(a: string[], b: string[]): [string[], string[]] {
  return [a.filter((word) => !b.includes(word)), b.filter((word) => !a.includes(word))];
}

/** "Billing address" and "Shipping address": the same but for words that exclude each other. */
export function opposes(a: string, b: string): boolean {
  const [left, right] = differences(conceptsOf(a), conceptsOf(b));
  return left.some((word) => right.some((other) => areOpposites(word, other)));
}

/** "To" and "from" are fillers until one takes the other's place, or the words around them change sides. */
function isTurnedRound(a: string, b: string): boolean {
  const objectOf = (text: string): string | undefined => /\b(?:to|into) (.+)/i.exec(text)?.[1];
  const [left, right] = [objectOf(a), objectOf(b)];
  return (
    left !== undefined && right !== undefined && !conceptsOf(left).some((word) => conceptsOf(right).includes(word))
  );
}

/** "Homework" and "Home work": the same letters, in other words. */
export function isRespaced(a: string, b: string): boolean {
  return /\p{L}/u.test(a) && !/\d/.test(a) && split(a).join('') === split(b).join('');
}

/** `topic` holds words that say what the control was about all along, such as its section's heading. */
export function likeness(recorded: string, now: string, topic = ''): Likeness {
  const [a, b] = [conceptsOf(recorded), conceptsOf(now)];
  if (a.length === 0 || b.length === 0) return recorded.trim() !== '' && recorded === now ? 'same' : 'unrelated';
  const shared = a.filter((word) => b.includes(word));
  if (shared.length === 0 && isRespaced(recorded, now)) return 'alike';
  if (shared.length === 0) return a.join('') === b.join('') && !/\d/.test(recorded) ? 'alike' : 'unrelated';
  if (split(recorded).join(' ') === split(now).join(' ')) return 'same';
  if (opposes(recorded, now)) return 'changed';
  const [lost, gained] = differences(a, b);
  // "My issues" are only some of the issues.
  const isMine = (text: string, other: string): boolean =>
    /^my \w+s$/i.test(text) && !/\b(my|your)\b|settings/i.test(other);
  if (isTurnedRound(recorded, now) || isMine(recorded, now) || isMine(now, recorded)) return 'changed';
  // "Save changes" is "Save" and "Customer name" is "Customer", while "Edit profile" is not "Profile".
  const isNeutral = (word: string): boolean =>
    (neutral.has(word) || (word === 'name' && !shared.some((each) => looking.has(each) || decisive.has(each)))) &&
    word !== a[0] &&
    word !== b[0];
  const [dropped, added] = [lost.filter((word) => !isNeutral(word)), gained.filter((word) => !isNeutral(word))];
  const extra = [...dropped, ...added];
  if (extra.length === 0) return lost.length > 0 && gained.length > 0 ? 'changed' : 'alike';
  const isDecisive = (word: string): boolean => decisive.has(word) || /^(\P{L}+|[A-Z]+|.)$/u.test(word);
  if ((dropped.length > 0 && added.length > 0) || extra.length > 2 || extra.some(isDecisive)) return 'changed';
  // "View orders" is "Orders".
  if (extra.every((word) => word === 'view' || word === 'select')) return 'near';
  const about = conceptsOf(topic);
  const isVerb = (word: string): boolean => word === 'edit' || word === 'save' || word === 'reset' || looking.has(word);
  if (extra.every((word) => about.includes(word) && !isVerb(word))) return 'near';
  const longer = split(added.length > 0 ? now : recorded);
  const namesObjects =
    looking.has(conceptsOf(longer.join(' '))[0] ?? '') && singular(longer.at(-1) ?? '') !== longer.at(-1);
  return shared.length === 1 && looking.has(shared[0] ?? '') && namesObjects && !extra.some(isVerb)
    ? 'loose'
    : 'changed';
}

export function isMatch(grade: Likeness): boolean {
  return grade !== 'changed' && grade !== 'unrelated';
}

/** Ways in which a page is redesigned. This runs in the page, and knows nothing of the healer. */
import { OTHER_MEANING, QUALIFIERS, RESTYLINGS, SAME_MEANING } from './words';

/** Carries an element's number through every change. No fingerprint reads it. */
export const MARK = 'data-n';
const FIELDS = 'input:not([type=submit], [type=button], [type=reset]), select, textarea';

export type Random = () => number;

export function seeded(seed: string): Random {
  let state = [...seed].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), 2166136261);
  return () => {
    state = Math.imul(state ^ (state >>> 15), 2246822507) + 0x9e3779b9;
    state = Math.imul(state ^ (state >>> 13), 3266489909) | 0;
    return (state >>> 0) / 2 ** 32;
  };
}

export function shuffled<T>(items: T[], random: Random): T[] {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

const all = (selector: string): Element[] => [...document.body.querySelectorAll(selector)];
const textOf = (node: Node): string => node.textContent?.replace(/\s+/g, ' ').trim() ?? '';
/** The rows of a list come from one template, so they all change in the same way. */
const templateOf = (element: Element): string =>
  [element, element.parentElement].map((at) => `${at?.localName}.${at?.classList[0]}`).join();

/** Half of the seeds give names that a build made up, and half give names that look chosen. */
function renamer(seed: string): (name: string) => string {
  const isHashed = seeded(seed)() < 0.5;
  const known = new Map<string, string>();
  return (name) => {
    const before = known.get(name);
    if (before) return before;
    const random = seeded(seed + name);
    const syllable = (): string => `${'bdfgklmnprstvz'[Math.floor(random() * 14)]}${'aeiou'[Math.floor(random() * 5)]}`;
    known.set(
      name,
      isHashed ? `x${Math.floor(random() * 2 ** 31).toString(36)}9` : Array.from({ length: 4 }, syllable).join(''),
    );
    return known.get(name) ?? name;
  };
}

function inSelectors(css: string, pattern: RegExp, rename: (name: string) => string): string {
  return css.replace(/^[^{}\n]+\{/gm, (selector) =>
    selector.trimStart().startsWith('@')
      ? selector
      : selector.replace(pattern, (whole, name: string | undefined) =>
          name ? whole[0] + rename(name.replaceAll('\\', '')) : whole,
        ),
  );
}

/** Ids, test ids and the names of fields. Gives the style sheet to match. */
export function changeIds(css: string, seed: string): string {
  const rename = renamer(`${seed} ids`);
  for (const name of ['id', 'for', 'name', 'data-testid', 'aria-labelledby', 'aria-describedby', 'aria-controls'])
    for (const element of all(`[${name}]`))
      element.setAttribute(name, (element.getAttribute(name) ?? '').replace(/\S+/g, rename));
  return inSelectors(css, /\[[^\]]*\]|#((?:[\w-]|\\.)+)/g, rename);
}

export function changeClasses(css: string, seed: string): string {
  const rename = renamer(`${seed} classes`);
  for (const element of document.querySelectorAll('[class]'))
    element.setAttribute('class', [...element.classList].map(rename).join(' '));
  return inSelectors(css, /\[[^\]]*\]|\.((?:[\w-]|\\.)+)/g, rename);
}

export function addWrappers(seed: string): void {
  const wrappable = all('a, button, input, select, textarea, table, ul, form, h1, h2, h3, p, div, span').filter(
    (element) =>
      element.checkVisibility() &&
      !element.closest('svg') &&
      seeded(seed + templateOf(element))() < (element.matches('div, span') ? 0.12 : 0.5),
  );
  const isInline = wrappable.map((element) => getComputedStyle(element).display.startsWith('inline'));
  for (const [index, element] of wrappable.entries()) {
    const wrapper = document.createElement(isInline[index] ? 'span' : 'div');
    wrapper.className = 'slot';
    element.replaceWith(wrapper);
    wrapper.append(element);
  }
}

/** Moves what can stand in any order: menu entries, buttons, rows, form groups, and a table's columns. */
export function changeOrder(seed: string): void {
  const isWhole = (element: Element): boolean =>
    element.matches('a, button, li, tr, fieldset') ||
    (element.matches('div, p, label') && element.querySelector(FIELDS) !== null && textOf(element) !== '');
  const moves = all('*').flatMap((parent) => {
    const movable = [...parent.children].filter(isWhole);
    const isSentence = [...parent.childNodes].some((node) => node instanceof Text && /\w/.test(node.data));
    const isHeaded =
      parent.matches('thead') || (parent.matches('tbody') && parent.querySelector('tr > th + th') !== null);
    return movable.length > 1 && !isSentence && !isHeaded ? [{ parent, movable }] : [];
  });
  const permute = (movable: Element[], key: string): void => {
    const places = movable.map((element) => {
      const place = new Comment();
      element.before(place);
      return place;
    });
    for (const [index, element] of shuffled(movable, seeded(seed + key)).entries()) places[index]?.replaceWith(element);
  };
  for (const { parent, movable } of moves) permute(movable, templateOf(parent));
  for (const table of document.querySelectorAll('table')) {
    const rows = [...table.rows];
    const isPlain =
      table.tHead && table.tBodies.length > 0 && rows.every(({ cells }) => cells.length === rows[0]?.cells.length);
    if (isPlain) for (const row of rows) permute([...row.cells], 'columns');
  }
}

function retag(element: Element, tag: string): Element {
  const other = document.createElement(tag);
  for (const { name, value } of element.attributes) if (/^[\w-]+$/.test(name)) other.setAttribute(name, value);
  other.append(...element.childNodes);
  element.replaceWith(other);
  return other;
}

/** Links become buttons and buttons links, and a text field becomes a search field. */
export function changeTags(seed: string): void {
  const chosen = all('a[href], button, input[type=submit], input[type=text], h1, h2, strong, b').filter(
    (element) => seeded(seed + templateOf(element))() < 0.7,
  );
  for (const element of chosen) {
    if (element.matches('a')) {
      const button = retag(element, 'button');
      for (const name of ['href', 'role']) button.removeAttribute(name);
    } else if (element.matches('button')) {
      const link = retag(element, 'a');
      link.setAttribute('href', '#');
      link.removeAttribute('type');
    } else if (element.matches('[type=submit]')) retag(element, 'button').append(element.getAttribute('value') ?? '');
    else if (element.matches('input')) element.setAttribute('type', 'search');
    else retag(element, element.matches('h1, h2') ? 'h3' : 'span');
  }
}

/** Gives the words that `change` makes of a label, in each place where `holder` shows them. False if it has none. */
function rewrite(holder: Element, change: (label: string) => string): boolean {
  const labels = holder.matches(FIELDS) ? [...((holder as HTMLInputElement).labels ?? [])] : [holder];
  const labelled = (holder.getAttribute('aria-labelledby') ?? '')
    .split(' ')
    .flatMap((id) => document.getElementById(id) ?? []);
  let isChanged = false;
  const apply = (text: string): string => {
    const [, label = '', mark = ''] = /^(.*?)([\s:*.…?]*)$/s.exec(text.replace(/\s+/g, ' ').trim()) ?? [];
    isChanged = true;
    return change(label) + mark;
  };
  for (const label of new Set([...labels, ...labelled])) {
    const walker = document.createTreeWalker(label, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (
        !/\p{L}{2}/u.test(textOf(node)) ||
        node.parentElement?.closest('select, textarea, svg') ||
        !node.parentElement?.checkVisibility()
      )
        continue;
      node.nodeValue = ` ${apply(textOf(node))} `;
      break;
    }
  }
  const names = [
    'aria-label',
    'placeholder',
    'title',
    'data-tooltip-content',
    ...(holder.matches('input[type=submit]') ? ['value'] : []),
  ];
  for (const name of names)
    if (holder.getAttribute(name)) holder.setAttribute(name, apply(holder.getAttribute(name) ?? ''));
  for (const image of holder.querySelectorAll('img')) if (image.alt) image.alt = apply(image.alt);
  return isChanged;
}

function replacing(pairs: [RegExp, string][], label: string, seed: string): string | undefined {
  const [pair] = shuffled(
    pairs.filter(([from]) => from.test(label)),
    seeded(seed),
  );
  return pair && label.replace(...pair);
}

function oneOf(patterns: string[], label: string, seed: string): string {
  return label.replace(/^.*$/s, shuffled(patterns, seeded(seed))[0] ?? '');
}

/** Other words for the same. Where there are none, a label moves into its field, or a button becomes an icon. */
export function reword(holder: Element, seed: string, isData: boolean): boolean {
  if (isData) return false;
  const before = holder.matches(FIELDS) ? (holder as HTMLInputElement).labels?.[0] : holder;
  const label = before ? textOf(before).replace(/[\s:*.…?]+$/, '') : '';
  const words = label || holder.getAttribute('aria-label') || holder.getAttribute('placeholder') || '';
  if (replacing(SAME_MEANING, words.replace(/[.…]+$/, ''), seed))
    return rewrite(holder, (text) => replacing(SAME_MEANING, text, seed) ?? text);
  if (
    label &&
    before &&
    holder.matches('input:not([type=checkbox], [type=radio], [type=file]), textarea') &&
    before !== holder
  ) {
    holder.setAttribute('placeholder', label);
    before.replaceWith(...(before.contains(holder) ? [holder] : []));
    return true;
  }
  if (label && holder.matches('a, button') && !/\d/.test(label) && seeded(seed)() < 0.5) {
    holder.setAttribute('aria-label', label);
    holder.innerHTML = '<svg width="16" height="16"></svg>';
    return true;
  }
  return rewrite(holder, (text) => (holder.matches('a, button') ? oneOf(RESTYLINGS, text, seed) : text.toUpperCase()));
}

export function changeMeaning(holder: Element, seed: string): boolean {
  return rewrite(holder, (text) => replacing(OTHER_MEANING, text, seed) ?? oneOf(QUALIFIERS, text, seed));
}

/** A copy with another meaning takes the target's place, and the target moves along. */
export function addLookAlike(target: Element, seed: string): boolean {
  const label = target.matches(FIELDS) ? (target as HTMLInputElement).labels?.[0] : undefined;
  let unit = target;
  while (label && !unit.contains(label) && unit.parentElement) unit = unit.parentElement;
  if (unit.querySelectorAll(FIELDS).length > 1) return false;
  const copy = unit.cloneNode(true) as Element;
  const twin = copy.querySelector(`[${MARK}="${target.getAttribute(MARK)}"]`) ?? copy;
  for (const element of [copy, ...copy.querySelectorAll('*')]) {
    element.removeAttribute(MARK);
    for (const name of ['id', 'for', 'name', 'data-testid', 'aria-labelledby', 'href'])
      if (element.hasAttribute(name)) element.setAttribute(name, `${element.getAttribute(name)}-extra`);
  }
  unit.before(copy);
  if (changeMeaning(twin, seed)) return true;
  copy.remove();
  return false;
}

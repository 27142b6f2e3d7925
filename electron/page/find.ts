/** Finding a target again. Locators propose, and the fingerprint decides. */
import type { ElementTarget, Fingerprint, Locator } from '../../shared/target';
import { holdsWord } from '../../shared/words';
import { areInterchangeable, CLUE_ORDER, CLUES, isSameKind, resembles } from './clues';
import { clip, fold, queryAll } from './dom';
import { isShown, labelOf, nameOf, roleOf } from './naming';
import type { Miss } from './protocol';
import { rowAround, rowTexts } from './repeats';
import { isSameShape, queryCssPath, shapeOf } from './shape';

export type Found = Miss | { found: 'one'; element: Element };

const SEEN_LIMIT = 12;
const TAGS_BY_ROLE: Record<string, string> = {
  link: 'a, area',
  button: 'button, input, summary',
  heading: 'h1, h2, h3, h4, h5, h6',
  textbox: 'input, textarea, [contenteditable]',
  combobox: 'input, select',
};

function withAttribute(name: string, value: string): Element[] {
  return queryAll(`[${CSS.escape(name)}]`).filter((element) => element.getAttribute(name) === value);
}

/** Computing a name is costly, so elements whose markup lacks its first word are passed over. */
function mayBeNamed(element: Element, name: string): boolean {
  const word = /[\p{L}\d]{3,}/u.exec(name)?.[0].toLowerCase();
  if (
    !word ||
    element.shadowRoot ||
    !element.textContent?.trim() ||
    element.matches('select, textarea, [contenteditable]')
  )
    return true;
  return (
    element.textContent.toLowerCase().includes(word) ||
    element.matches('[aria-label], [aria-labelledby], :has([alt], [aria-label], [title], slot)')
  );
}

/** Every element that is of the fingerprint's kind and could have its name. */
export function ofKind({ tag, role, name }: Pick<Fingerprint, 'tag' | 'role' | 'name'>): Element[] {
  const selector = role ? `${TAGS_BY_ROLE[role] ?? CSS.escape(tag)}, [role~="${CSS.escape(role)}"]` : CSS.escape(tag);
  return queryAll(selector).filter((element) => roleOf(element) === role && (!name || mayBeNamed(element, name)));
}

function propose(locator: Locator, { tag }: Fingerprint): Element[] {
  switch (locator.by) {
    case 'testId':
    case 'attribute':
      return withAttribute(locator.attribute, locator.value);
    case 'role':
      return ofKind({ tag, role: locator.role, name: locator.name });
    case 'text':
      return ofKind({ tag, role: '', name: locator.text });
    case 'label':
      return queryAll('input, select, textarea').filter((element) => fold(labelOf(element)) === fold(locator.text));
    case 'placeholder':
      return withAttribute('placeholder', locator.text);
    case 'css':
      try {
        return queryCssPath(locator.path);
      } catch {
        return [];
      }
  }
}

/** Of a wrapper and its child with the same text, only the child is a candidate, unless the pointer passes through it. */
export function innermost(elements: Element[]): Element[] {
  if (elements.length > 200) return elements;
  const wraps = (outer: Element, inner: Element): boolean => outer !== inner && outer.contains(inner);
  const solid = elements.filter(
    (inner) => getComputedStyle(inner).pointerEvents !== 'none' || !elements.some((outer) => wraps(outer, inner)),
  );
  return solid.filter((outer) => !solid.some((inner) => wraps(outer, inner)));
}

function describeAll(elements: Element[], by: 'name' | 'row'): string[] {
  return elements.slice(0, SEEN_LIMIT).map((element) => {
    const around = by === 'row' ? rowAround(element) : undefined;
    return clip(around ? rowTexts(around.row).slice(0, 3).join(' · ') : nameOf(element), 80);
  });
}

function decide(candidates: Element[], by: 'name' | 'row'): Found {
  const [element] = candidates;
  if (!element) return { found: 'none', seen: [] };
  if (candidates.length === 1 || areInterchangeable(candidates)) return { found: 'one', element };
  return { found: 'many', seen: describeAll(candidates, by) };
}

/** The target's counterparts in every entry of its list. */
export function peersOf({ fingerprint, entry, holds }: ElementTarget): Element[] {
  const keepsName = !entry?.nameIsData && holds?.in !== 'name' && fingerprint.name;
  return ofKind({ ...fingerprint, name: keepsName || undefined }).filter((element) => {
    if (!isShown(element) || !isSameKind(element, fingerprint)) return false;
    return keepsName ? resembles(element, fingerprint) : isSameShape(shapeOf(element), fingerprint.shape);
  });
}

/** Within one row, the shape tells a title's link from the others. */
function decideAmongPeers(candidates: Element[], fingerprint: Fingerprint, by: 'name' | 'row'): Found {
  const sameShape = candidates.filter((element) => CLUES.shape(element, fingerprint));
  const inOneRow = candidates.length < 10 && new Set(candidates.map(entryOf)).size === 1;
  return decide(inOneRow && sameShape.length > 0 ? sameShape : candidates, by);
}

function entryOf(element: Element): Element {
  return rowAround(element)?.row ?? element;
}

function findPlaced(target: ElementTarget): Found {
  const peers = peersOf(target).filter((element) => isSameShape(shapeOf(element), target.fingerprint.shape));
  const first = target.place === 'first' && peers[0] ? entryOf(peers[0]) : undefined;
  return decideAmongPeers(
    first ? peers.filter((element) => first.contains(element)) : peers,
    target.fingerprint,
    'row',
  );
}

/** Finds the element whose name or row holds a value. An exact match beats one that only contains it. */
function findHolding(target: ElementTarget, holds: NonNullable<ElementTarget['holds']>): Found {
  const { fingerprint } = target;
  const peers = peersOf(target);
  const texts = new Map(
    peers.map((element) => {
      const around = holds.in === 'row' ? rowAround(element) : undefined;
      return [element, (holds.in === 'name' ? [nameOf(element)] : around ? rowTexts(around.row) : []).map(fold)];
    }),
  );
  const wanted = fold(holds.text);
  const recorded = (holds.in === 'name' ? [fingerprint.name ?? ''] : (fingerprint.row ?? [''])).map(fold);
  const having = (test: (text: string) => boolean): Element[] =>
    peers.filter((element) => texts.get(element)?.some(test));
  const exact = having((text) => text === wanted);
  let candidates = exact.length > 0 ? exact : having((text) => holdsWord(text, wanted));
  // The very choice that the person made among these is no guess.
  const asRecorded = candidates.filter((element) => recorded.every((text) => texts.get(element)?.includes(text)));
  if (asRecorded.length === 1 && wanted === fold(holds.recorded ?? '')) candidates = asRecorded;
  if (candidates.length === 0) return { found: 'none', seen: describeAll(peers, holds.in) };
  return decideAmongPeers(candidates, fingerprint, holds.in);
}

export function find(target: ElementTarget): Found {
  const { fingerprint, locators, holds } = target;
  if (target.place) return findPlaced(target);
  if (holds) return findHolding(target, holds);
  const isBelieved = (element: Element): boolean =>
    isShown(element) &&
    resembles(element, fingerprint) &&
    (fingerprint.toldBy ?? []).every((clue) => CLUES[clue](element, fingerprint));
  // A place in the markup is the weakest evidence, so it only ever chooses among all that resemble the target.
  const proposals = [
    ...locators.filter(({ by }) => by !== 'css').map((locator) => () => propose(locator, fingerprint)),
    () => ofKind(fingerprint),
  ];
  let alike: Element[] = [];
  for (const proposal of proposals) {
    alike = innermost(proposal().filter(isBelieved));
    // That a look-alike, too, has no caption or heading says nothing.
    for (const clue of CLUE_ORDER.filter((each) => fingerprint[each])) {
      const narrowed = alike.length > 1 ? alike.filter((element) => CLUES[clue](element, fingerprint)) : [];
      if (narrowed.length > 0) alike = narrowed;
    }
    if (alike.length === 1 && !fingerprint.twins) break;
  }
  if (!fingerprint.twins) return decide(alike, 'row');
  // Only its place told it from its twins, and that holds only while they are all still there.
  const placed = locators.flatMap((locator) => (locator.by === 'css' ? propose(locator, fingerprint) : []));
  if (alike.length === fingerprint.twins)
    return decide(
      alike.filter((element) => placed.includes(element)),
      'row',
    );
  return alike.length === 0 ? decide([], 'row') : { found: 'many', seen: describeAll(alike, 'row') };
}

/** Finding a target again. Locators propose, and the fingerprint decides. */
import { type ElementTarget, type Fingerprint, type Locator, lacksFingerprint } from '../../shared/target';
import { holdsWord } from '../../shared/words';
import { findBackground } from './background';
import { areInterchangeable, CLUE_ORDER, CLUES, isSameKind, resembles } from './clues';
import { clip, fold, isVisible, lineage, queryAll } from './dom';
import { belongsElsewhere } from './healing/belonging';
import { findImported } from './imported';
import { isShown, labelOf, nameOf, roleOf } from './naming';
import { type Miss, SEEN_LIMIT } from './protocol';
import { rowTexts } from './repeats';
import { columnOf, entryAround, rowParts } from './row-parts';
import { isSameShape, queryCssPath, shapeOf } from './shape';

export type Found = Miss | { found: 'one'; element: Element };

/** So many look-alikes are no match, wherever they belong. */
const MOST_CHECKED = 10;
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

/** A dropdown's box and the input in it can have one role and name. The recorded one of the two is meant. */
function withoutOtherParts(elements: Element[], { role, tag }: Fingerprint): Element[] {
  if (role !== 'combobox') return elements;
  const recorded = elements.filter(({ localName }) => localName === tag);
  return elements.filter(
    (element) => element.localName === tag || !recorded.some((own) => own.contains(element) || element.contains(own)),
  );
}

/** Twins that lead to named parts of the page have changed places, if the recorded name is now another's. */
function hasSwapped(element: Element, twins: Element[], { attributes: { href = '' } }: Fingerprint): boolean {
  const leadsThere = (link: Element): boolean => link.getAttribute('href') === href;
  return /^#[a-z_-]+$/i.test(href) && !leadsThere(element) && twins.some(leadsThere);
}

function describeAll(elements: Element[], by: 'name' | 'row'): string[] {
  return elements.slice(0, SEEN_LIMIT).map((element) => {
    const entry = by === 'row' ? entryAround(element) : undefined;
    return clip(entry ? rowTexts(entry).slice(0, 3).join(' · ') : nameOf(element), 80);
  });
}

function decide(candidates: Element[], by: 'name' | 'row'): Found {
  const [element] = candidates;
  if (!element) return { found: 'none', seen: [] };
  if (candidates.length === 1 || areInterchangeable(candidates)) return { found: 'one', element };
  return { found: 'many', seen: describeAll(candidates, by) };
}

/** The target's counterparts in every entry of its list. */
export function peersOf({ fingerprint, entry, holds }: ElementTarget, counts = isShown): Element[] {
  if (!fingerprint.tag) return [];
  const keepsName = !entry?.nameIsData && holds?.in !== 'name' && fingerprint.name;
  return ofKind({ ...fingerprint, name: keepsName || undefined }).filter((element) => {
    if (!counts(element) || !isSameKind(element, fingerprint)) return false;
    if (keepsName) return resembles(element, fingerprint);
    return (
      isSameShape(shapeOf(element), fingerprint.shape) &&
      (!fingerprint.column || columnOf(element) === fingerprint.column)
    );
  });
}

/** Within one row, the shape tells a title's link from the others. */
function decideAmongPeers(candidates: Element[], fingerprint: Fingerprint, by: 'name' | 'row'): Found {
  const sameShape = candidates.filter((element) => CLUES.shape(element, fingerprint));
  const inOneRow = candidates.length < 10 && new Set(candidates.map(entryOf)).size === 1;
  return decide(inOneRow && sameShape.length > 0 ? sameShape : candidates, by);
}

function entryOf(element: Element): Element {
  return entryAround(element) ?? element;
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
  // A row whose button shows only under the pointer may be a better match than the row that the pointer is on.
  const isInShownRow = (element: Element): boolean => isShown(element) || lineage(element).slice(1, 3).some(isVisible);
  const peers = peersOf(target, holds.in === 'row' ? isInShownRow : isShown);
  const parts = new Map(
    peers.map((element) => {
      const entry = holds.in === 'row' ? entryAround(element) : undefined;
      return [element, holds.in === 'name' ? [{ text: nameOf(element), part: '' }] : entry ? rowParts(entry) : []];
    }),
  );
  const wanted = fold(holds.text);
  const recorded = (holds.in === 'name' ? [fingerprint.name ?? ''] : (fingerprint.row ?? [''])).map(fold);
  const having = (test: (text: string) => boolean): Element[] =>
    peers.filter((element) =>
      parts.get(element)?.some(({ text, part }) => (holds.parts?.includes(part) ?? true) && test(fold(text))),
    );
  const exact = having((text) => text === wanted);
  let candidates = exact.length > 0 ? exact : having((text) => holdsWord(text, wanted));
  // The very choice that the person made among these is no guess.
  const asRecorded = candidates.filter((element) =>
    recorded.every((text) => parts.get(element)?.some((each) => fold(each.text) === text)),
  );
  if (asRecorded.length === 1 && wanted === fold(holds.recorded ?? '')) candidates = asRecorded;
  const shown = candidates.filter(isShown);
  const isOneEntry = candidates.length < 10 && new Set(candidates.map(entryOf)).size === 1;
  if (candidates.length === 0 || (isOneEntry && shown.length === 0))
    return { found: 'none', seen: describeAll(peers, holds.in) };
  const found = decideAmongPeers(isOneEntry ? shown : candidates, fingerprint, holds.in);
  return found.found === 'one' && !isShown(found.element) ? decide(shown.slice(0, 1), holds.in) : found;
}

export function find(target: ElementTarget): Found {
  const { fingerprint, locators, holds } = target;
  if (target.imported && lacksFingerprint(target)) return decide(findImported(target.imported, holds), 'row');
  if (target.background) return { found: 'one', element: findBackground(target) };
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
    alike = innermost(withoutOtherParts(proposal().filter(isBelieved), fingerprint));
    // That a look-alike, too, has no caption or heading says nothing.
    for (const clue of CLUE_ORDER.filter((each) => fingerprint[each])) {
      const narrowed = alike.length > 1 ? alike.filter((element) => CLUES[clue](element, fingerprint)) : [];
      if (narrowed.length > 0) alike = narrowed;
    }
    if (alike.length === 1 && !fingerprint.twins) break;
  }
  if (!fingerprint.twins)
    return decide(
      alike.length > MOST_CHECKED ? alike : alike.filter((element) => !belongsElsewhere(element, fingerprint)),
      'row',
    );
  // Only its place told it from its twins, and that holds only while they are all still there.
  const placed = locators.flatMap((locator) => (locator.by === 'css' ? propose(locator, fingerprint) : []));
  if (alike.length === fingerprint.twins)
    return decide(
      alike.filter((element) => placed.includes(element) && !hasSwapped(element, alike, fingerprint)),
      'row',
    );
  return alike.length === 0 ? decide([], 'row') : { found: 'many', seen: describeAll(alike, 'row') };
}

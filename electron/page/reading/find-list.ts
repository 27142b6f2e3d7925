/** Finding a list or a panel again. Its box has no name, so it is known by what it holds. */
import type { Reading, RowsReading } from '../../../shared/reading';
import type { ElementTarget, Fingerprint } from '../../../shared/target';
import { CLUES, hasIdentity } from '../clues';
import { fold, isVisible, queryAll } from '../dom';
import { type Found, find } from '../find';
import { sectionOf } from '../naming';
import { isSameShape, shapeOf } from '../shape';
import { mainArea } from './content';
import { followsNothingFound } from './emptiness';
import { commonAncestor, isOneList } from './groups';
import { bodyTableOf } from './html-table';
import { candidatesIn, gather, itemsFrom } from './items';
import { pairsFor } from './panel';
import { columnIn, readTable, TABLES } from './table';

const NONE: Found = { found: 'none', seen: [] };
const SAMPLE_ITEMS = 6;
const LEAST_FIT = 0.5;

/** "3 results" heads the same list as "12 results". */
const headingKey = (heading = ''): string => fold(heading).replace(/\d[\d,.]*/g, '#');

/** How much of what the reading expects is in the element, from 0 to 1. */
function fitOf(element: Element, reading: RowsReading): number {
  if (reading.as === 'table') {
    if (element instanceof HTMLTableElement && bodyTableOf(element) !== element) return 0;
    const known = reading.columns.map(({ source }) => source);
    const rows = element.querySelectorAll('tr, [role=row]');
    const table = readTable(element, { known, after: rows[rows.length - SAMPLE_ITEMS] });
    return known.every((source) => columnIn(table, source)) ? 1 : 0;
  }
  const { slots = [] } = reading;
  const usual = slots.flatMap(({ optional, path }, at) => (optional ? [] : [{ path, at }]));
  const shown: ReturnType<typeof candidatesIn> = [];
  for (const members of candidatesIn(element, reading.item)) {
    if (isVisible(members[0]) && shown.push(members) === SAMPLE_ITEMS) break;
  }
  const fits = itemsFrom(shown, reading).map(
    ({ fields }) => usual.filter(({ path, at }) => fields[at]?.path === path).length / Math.max(1, usual.length),
  );
  return Math.max(0, ...fits);
}

/** The elements that stand as the list did and hold what it held. A table that has moved is known by its headings. */
function holders(
  { tag, shape }: Pick<Fingerprint, 'tag' | 'shape'>,
  reading: RowsReading,
  isSame?: (element: Element) => boolean,
): Element[] {
  const hasHeadings = reading.as === 'table' && reading.columns.some(({ source }) => !source.startsWith('#'));
  const isLike = (element: Element): boolean =>
    isSame?.(element) || (hasHeadings && element.matches(TABLES)) || isSameShape(shapeOf(element), shape);
  const fitting = queryAll(CSS.escape(tag))
    .filter((element) => element.childElementCount > 0 && isLike(element) && isVisible(element))
    .map((element) => ({ element, fit: fitOf(element, reading) }))
    .filter(({ fit }) => fit >= LEAST_FIT);
  const fits = new Map(fitting.map(({ element, fit }) => [element, fit]));
  // Without classes, a box inside an item or around the list can have the list's shape.
  const outdone = new Set<Element>();
  for (const { element, fit } of fitting) {
    for (let outer = element.parentElement; outer; outer = outer.parentElement) {
      const other = fits.get(outer);
      if (other !== undefined) outdone.add(other > fit || (other === fit && reading.as === 'list') ? element : outer);
    }
  }
  return [...fits.keys()].filter((element) => !outdone.has(element));
}

/** The headings of the page's other lists of this kind. Undefined if one has the same heading as this. */
export function rivalsOf(list: Element, reading: RowsReading): string[] | undefined {
  const others = holders({ tag: list.localName, shape: shapeOf(list) }, reading).filter(
    (other) => !other.contains(list) && !list.contains(other),
  );
  const rivals = others.map((other) => headingKey(sectionOf(other)));
  return rivals.length > 20 || rivals.includes(headingKey(sectionOf(list))) ? undefined : rivals;
}

function findAmongRivals(target: ElementTarget, reading: RowsReading, rivals: string[]): Found {
  const { fingerprint } = target;
  const all = holders(fingerprint, reading, (element) => hasIdentity(element, fingerprint));
  const keys = new Map(all.map((element) => [element, headingKey(sectionOf(element))]));
  const rest = all.filter((element) => !rivals.includes(keys.get(element) ?? ''));
  const named = all.filter((element) => hasIdentity(element, fingerprint));
  const headed = rest.filter((element) => keys.get(element) === headingKey(fingerprint.section));
  const one = ([element, other]: Element[]): Found | undefined =>
    element && !other ? { found: 'one', element } : undefined;
  const identified = one(named);
  if (identified) return identified;
  if (rest.length > 1 && reading.as === 'list' && isOneList(rest, reading.item)) {
    const element = commonAncestor(rest);
    gather(element, rest);
    return { found: 'one', element };
  }
  // Its heading may repeat the search, so with every rival accounted for, the one that is left is it.
  const left = all.length - rest.length >= rivals.length ? rest.filter((element) => !followsNothingFound(element)) : [];
  const placed = left.filter((element) => CLUES.shape(element, fingerprint));
  const sure = one(headed) ?? (fingerprint.toldBy?.includes('attributes') ? undefined : (one(left) ?? one(placed)));
  if (sure) return sure;
  const found = find(target);
  // Boxes that resemble it and hold nothing like its rows are no rivals.
  if (found.found === 'many' && rest.length === 0) return NONE;
  if (found.found === 'none' && left.length > 1) return { found: 'many', seen: [] };
  return found.found === 'one' && all.includes(found.element) && !left.includes(found.element) ? NONE : found;
}

/** The element that holds the rows. */
export function findList(target: ElementTarget, reading: RowsReading): Found {
  const { fingerprint, holds, place } = target;
  if (reading.rivals && !holds && !place) return findAmongRivals(target, reading, reading.rivals);
  const found = find(target);
  if (found.found === 'one' || reading.as !== 'table' || fingerprint.twins) return found;
  const [element, other] = holders(fingerprint, reading).filter((table) =>
    (fingerprint.toldBy ?? []).every((clue) => CLUES[clue](table, fingerprint)),
  );
  return element && !other ? { found: 'one', element } : found;
}

/** A panel that has moved, or whose heading is one record's name, is known by its labels. */
export function findPanel(
  target: ElementTarget,
  { columns, spare = [], hasTwin, tileCaptions }: Extract<Reading, { as: 'panel' }>,
): Found {
  const sources = [...new Set([...columns, ...spare].map(({ source }) => source))];
  const countIn = (element: Element): number => pairsFor(element, sources, tileCaptions).filter(Boolean).length;
  const found = find(target);
  if (found.found === 'one' && countIn(found.element) > 0) return found;
  const labels = pairsFor(mainArea(), [...sources, ...sources.map((source) => `${source} #2`)], tileCaptions);
  const [own, repeated] = [labels.slice(0, sources.length), labels.slice(sources.length)];
  const present = own.flatMap((pair) => (pair ? [pair.label, ...pair.holders] : []));
  const isSure = own.filter(Boolean).length * 2 > sources.length && !repeated.some(Boolean);
  // Beside a panel with the same labels, such as a second address, the labels alone prove nothing.
  if (!isSure || hasTwin) return found.found === 'one' ? NONE : found;
  return { found: 'one', element: commonAncestor(present) };
}

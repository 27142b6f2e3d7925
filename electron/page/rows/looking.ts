/** The list that a run is reading: what it shows now, and moving through it. */
import type { RowsReading } from '../../../shared/reading';
import type { ElementTarget } from '../../../shared/target';
import { isVisible } from '../dom';
import { findList } from '../reading/find-list';
import { isUntouched, justRead, watchList } from '../reading/last-read';
import { drawnRows } from '../reading/read';
import { scrolledBy, scrollersOf, scrollTo, windowOf } from '../scrollers';
import { roomAround } from '../virtual';
import { aimAt } from './aiming';
import { type Drawn, inOrder, isBlank, isLoading } from './drawn';
import { linkOf, openerIn } from './opener';
import { pagerOf } from './pager';
import type { Aim, PagerFacts, RowsView, Way } from './seen';

/** A shorter list is read whole again if anything in it has changed. */
const LONG_LIST = 60;
const MOST_DRAWING_FRAMES = 12;
/** How far below a scroller's top a row is still clear of a header that sticks there. */
const HEADER_PIXELS = 150;
const KEYS = ['data-id', 'data-key', 'data-row-key', 'data-row-id', 'row-id', 'id'];

/** As of the last look. `ends` tells whether the rows are still the same ones. */
let held:
  | { list: Element; about: string; rows: Element[]; scrollers: Element[]; ends: string; hasGaps: boolean }
  | undefined;

function listFor(target: ElementTarget, reading: RowsReading, about: string): Element | undefined {
  if (held?.about === about && held.list.isConnected && isVisible(held.list)) return held.list;
  const found = findList(target, reading);
  if (found.found === 'one') return found.element;
  // A caption such as "Rows 1 to 10:" is another on each page.
  const { nearby = '', section = '', toldBy, ...fingerprint } = target.fingerprint;
  if (!/\d/.test(nearby + section)) return undefined;
  const kept = toldBy?.filter((clue) => clue !== 'nearby' && clue !== 'section');
  const again = findList({ ...target, fingerprint: { ...fingerprint, toldBy: kept } }, reading);
  return again.found === 'one' ? again.element : undefined;
}

function endsOf(rows: Element[]): string {
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first?.isConnected || !last?.isConnected || getComputedStyle(last).position === 'absolute') return '';
  const y = Math.round(first.getBoundingClientRect().top + scrolledBy(scrollersOf(first)));
  return `${y} ${first.textContent} ${last.textContent}`;
}

function keyOf(row: Element): string | undefined {
  const id = KEYS.map((name) => row.getAttribute(name)).find(Boolean);
  return id ?? (row.matches('a[href]') ? row : row.querySelector('a[href]'))?.getAttribute('href') ?? undefined;
}

/** With `onlyNew`, a long list that has only grown is not read again from its start. */
export function lookAtRows(
  target: ElementTarget,
  reading: RowsReading,
  onlyNew: boolean,
  opener?: ElementTarget,
): RowsView | undefined {
  const about = JSON.stringify(target);
  const list = listFor(target, reading, about);
  const before = held;
  held = undefined;
  if (!list) return undefined;
  const isGrown =
    onlyNew &&
    before?.list === list &&
    (before.rows.length > LONG_LIST || (!before.hasGaps && isUntouched(list))) &&
    before.ends === endsOf(before.rows);
  const known = isGrown && before.ends !== '' ? before.rows : [];
  const drawn = inOrder((known.length === 0 && justRead(list, reading)) || drawnRows(list, reading, known.at(-1)));
  watchList(list);
  const gaps = new Set(drawn.filter((each) => isBlank(each) || isLoading(each)));
  const filled = drawn.filter((each) => !gaps.has(each));
  const rows = known.concat(filled.map(({ element }) => element));
  const [first = list, last = list] = [known[0] ?? drawn[0]?.element, drawn.at(-1)?.element ?? known.at(-1)];
  const scrollers = scrollersOf(last);
  held = { list, about, rows, scrollers, ends: endsOf(rows), hasGaps: gaps.size > 0 };
  const scrolled = scrolledBy(scrollers);
  const placeOf = ({ element }: Drawn): { x: number; y: number; height: number } => {
    const { left, top, height } = element.getBoundingClientRect();
    return { x: left, y: top + scrolled, height };
  };
  return {
    rows: filled.map((each) => ({
      row: each.row,
      ...placeOf(each),
      key: keyOf(each.element),
      link: opener && linkOf(openerIn(each.element, opener)),
    })),
    isAddition: known.length > 0,
    gaps: [...gaps].map((each) => ({ y: placeOf(each).y, isLoading: isLoading(each) })),
    room: roomAround(first, last),
    scroller:
      scrollers.length > 1
        ? 'box'
        : scrollers.some((page) => page.scrollHeight > page.clientHeight)
          ? 'page'
          : undefined,
  };
}

/** `counted`: the page that this should be. */
export function lookAtPager(counted: number): PagerFacts | undefined {
  if (!held) return undefined;
  const { ways, current, page, range, hasLater, hasNumbers, isSure } = pagerOf(held.list, held.rows, counted);
  return {
    ways: (['next', 'more', 'back'] as const).filter((way) => ways[way]),
    current,
    page,
    range,
    hasLater: hasLater || (page !== undefined && page.number < page.of) || (range !== undefined && range.to < range.of),
    isCounted: hasNumbers || page !== undefined || range !== undefined,
    isSure,
  };
}

export function aimAtPager(way: Way, counted: number): Aim | undefined {
  return aimAt(held && pagerOf(held.list, held.rows, counted).ways[way]);
}

/** `index` counts the rows of the last look. */
export function aimAtOpener(index: number, opener: ElementTarget): Aim | undefined {
  const row = held?.rows[index];
  return aimAt(row && openerIn(row, opener));
}

/** The row of the last look, if it is still on the page. */
export function heldRow(index: number): Element | undefined {
  return held?.rows[index]?.isConnected ? held.rows[index] : undefined;
}

/** Waits for a frame in which the list does not change. Hidden tabs draw none. */
async function untilDrawn(list: Element): Promise<void> {
  let isChanged = true;
  const observer = new MutationObserver(() => {
    isChanged = true;
  });
  observer.observe(list, { subtree: true, childList: true, characterData: true });
  for (let frame = 0; frame < MOST_DRAWING_FRAMES && (isChanged || frame < 2); frame++) {
    isChanged = false;
    await new Promise((done) => {
      requestAnimationFrame(() => setTimeout(done));
      setTimeout(done, 100);
    });
  }
  observer.disconnect();
}

/** Brings a place, as `SeenRow.y` gives it, near the top of the view. False if nothing moved. */
export async function scrollRows(to: number | 'start' | 'end'): Promise<boolean> {
  if (!held) return false;
  const { list, scrollers } = held;
  const toPlace = (y: number) => (scroller: Element) => {
    const { top, bottom } = windowOf(scroller);
    const distance = y - scrolledBy(scrollers) - top - Math.min((bottom - top) / 3, HEADER_PIXELS);
    return scrollTo(scroller, scroller.scrollTop + distance);
  };
  const hasMoved =
    typeof to === 'number'
      ? scrollers.some(toPlace(to))
      : scrollers.map((scroller) => scrollTo(scroller, to === 'end' ? scroller.scrollHeight : 0)).includes(true);
  if (hasMoved) await untilDrawn(list);
  return hasMoved;
}

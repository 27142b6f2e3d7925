/** A list is read once to see that it is there, and then looked at row by row. If it has not changed, once is enough. */
import type { RowsReading } from '../../../shared/reading';
import type { Row } from '../../../shared/run';

export interface DrawnRow {
  element: Element;
  row: Row;
}

/** Not every change can be observed, such as one in a shadow root, so rows are not handed on for long. */
const FRESH_MS = 250;

let watched: Element | undefined;
let last: { about: string; rows: DrawnRow[]; at: number } | undefined;
const observer = new MutationObserver(forget);

function forget(): void {
  observer.disconnect();
  watched = undefined;
  last = undefined;
}

export function watchList(list: Element): void {
  forget();
  watched = list;
  observer.observe(list, { subtree: true, childList: true, characterData: true, attributes: true });
}

/** Since `watchList`. */
export function isUntouched(list: Element): boolean {
  if (observer.takeRecords().length > 0) forget();
  return watched === list;
}

export function noteRead(list: Element, reading: RowsReading, rows: DrawnRow[]): void {
  watchList(list);
  last = { about: JSON.stringify(reading), rows, at: performance.now() };
}

export function justRead(list: Element, reading: RowsReading): DrawnRow[] | undefined {
  if (!isUntouched(list) || !last || performance.now() - last.at > FRESH_MS) return undefined;
  return last.about === JSON.stringify(reading) ? last.rows : undefined;
}

/** Which of the rows that a page shows have been read already. Rows that are alike are told apart by their place. */
import type { SeenRow } from '../../page/rows/seen';

/** How many rows before the last known one must agree too. */
const CHECKED_ROWS = 30;
/** These change while a list is read. */
const AGES = /\b(\d+|an?|a few) ?\p{L}+ ago\b|\bjust now\b/giu;

const texts = new WeakMap<SeenRow, string>();

export function textOf(seen: SeenRow): string {
  const text = texts.get(seen) ?? JSON.stringify(Object.values(seen.row)).replace(AGES, '');
  texts.set(seen, text);
  return text;
}

export function isSameRow(a: SeenRow | undefined, b: SeenRow | undefined): boolean {
  return a !== undefined && b !== undefined && textOf(a) === textOf(b);
}

/** Opening a row can change it, as from "new" to "read". */
export function isAlikeRow(a: SeenRow | undefined, b: SeenRow | undefined): boolean {
  if (!a || !b) return false;
  const names = Object.keys(a.row);
  return names.filter((name) => a.row[name] === b.row[name]).length * 2 >= names.length;
}

function distance(a: SeenRow, b: SeenRow): number {
  return Math.abs(a.y - b.y) + Math.abs(a.x - b.x) / 10;
}

export function isSamePlace(a: SeenRow, b: SeenRow): boolean {
  return distance(a, b) < Math.min(a.height, b.height) / 2;
}

export function startsWith(shown: SeenRow[], known: SeenRow[]): boolean {
  return known.every((row, index) => isSameRow(row, shown[index]));
}

/**
 * The index in `shown` of the last row of `known`, or -1. A virtual list shows a moving part of its rows, and any other
 * adds to its end, though it may drop some from its start.
 */
export function lastKnown(known: SeenRow[], shown: SeenRow[], isVirtual: boolean): number {
  const last = known.at(-1);
  if (!last) return -1;
  const agrees = (index: number): boolean => {
    for (let back = 0; back < Math.min(index + 1, known.length, CHECKED_ROWS); back++)
      if (!isSameRow(known.at(-1 - back), shown[index - back])) return false;
    return true;
  };
  const atLast = shown[known.length - 1];
  const hasStayed = !isVirtual || (atLast && isSamePlace(atLast, last));
  if (hasStayed && agrees(known.length - 1)) return known.length - 1;
  const [nearest] = [...shown.entries()]
    .filter(([index]) => agrees(index))
    .sort(([, a], [, b]) => distance(a, last) - distance(b, last));
  return nearest?.[0] ?? -1;
}

/**
 * How many rows a page repeats from the end of the one before, as when a new record pushes the others along. Only an id
 * or a link shows that two rows are one record.
 */
export function repeatedCount(before: SeenRow[], page: SeenRow[]): number {
  const hasKeys = (rows: SeenRow[]): boolean => new Set(rows.flatMap(({ key }) => key ?? [])).size === rows.length;
  if (!hasKeys(before) || !hasKeys(page)) return 0;
  const from = before.findIndex(({ key }) => key === page[0]?.key);
  // Keys that start afresh on each page are only the rows' numbers.
  const repeated = from > 0 ? before.slice(from) : [];
  return repeated.every((row, index) => row.key === page[index]?.key && isSameRow(row, page[index]))
    ? repeated.length
    : 0;
}

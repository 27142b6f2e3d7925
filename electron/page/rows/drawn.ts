/** The rows of a list that can be read just now. */
import type { RowsReading } from '../../../shared/reading';
import { textOf } from '../dom';
import { drawnRows } from '../reading/read';
import { scrollersOf, windowOf } from '../scrollers';
import { isControlRow } from './surroundings';

export type Drawn = ReturnType<typeof drawnRows>[number];

/** No virtual list draws more. */
const MOST_VIRTUAL_ROWS = 500;
const WAITING =
  /^(loading|加载中)?$|^((loading|fetching|please wait|lädt|laden|chargement|cargando|加载中)( \p{L}+){0,2})? ?(…|\.{3})$/iu;
const SKELETON = '[aria-busy=true], [class*=skeleton i], [class*=shimmer i]';

export function isBlank({ row }: Drawn): boolean {
  return !Object.values(row).some(Boolean);
}

/** It stands in for a row that has not come yet. "Loading" beside other values is a status. */
export function isLoading(drawn: Drawn): boolean {
  if (!isBlank(drawn)) return Object.values(drawn.row).every((text) => WAITING.test(text));
  const text = textOf(drawn.element);
  return (text !== '' && WAITING.test(text)) || drawn.element.matches(`${SKELETON}, :has(${SKELETON})`);
}

/** A virtual grid keeps the row with the focus, however far it is scrolled away. */
function withoutStrays(rows: Drawn[]): Drawn[] {
  const [scroller] = rows[0] ? scrollersOf(rows[0].element) : [];
  if (!scroller || rows.length < 3) return rows;
  const view = windowOf(scroller);
  const isStray = (row: Drawn | undefined, neighbour: Drawn | undefined): boolean => {
    if (!row || !neighbour || !row.element.matches(':focus-within, :has([tabindex="0"])')) return false;
    const [own, other] = [row.element.getBoundingClientRect(), neighbour.element.getBoundingClientRect()];
    const isApart = Math.max(other.top - own.bottom, own.top - other.bottom) > own.height * 0.9;
    const isPlaced = /absolute/.test(getComputedStyle(row.element).position);
    return isPlaced && isApart && (own.bottom < view.top || own.top > view.bottom);
  };
  return rows.slice(isStray(rows[0], rows[1]) ? 1 : 0, isStray(rows.at(-1), rows.at(-2)) ? -1 : undefined);
}

/** From top to bottom, and without a last one that only holds the pager. */
export function inOrder(drawn: Drawn[]): Drawn[] {
  const last = drawn.at(-1);
  const rows = last && isControlRow(last.element) ? drawn.slice(0, -1) : drawn;
  if (rows.length > MOST_VIRTUAL_ROWS) return rows;
  // Recycled elements keep their place in the markup.
  if (!rows.some(({ element }) => getComputedStyle(element).position === 'absolute')) return rows;
  const boxes = new Map(rows.map((row) => [row, row.element.getBoundingClientRect()]));
  const top = (row: Drawn): number => Math.round(boxes.get(row)?.top ?? 0);
  const left = (row: Drawn): number => boxes.get(row)?.left ?? 0;
  return withoutStrays(rows.toSorted((a, b) => top(a) - top(b) || left(a) - left(b)));
}

export function rowsOf(list: Element, reading: RowsReading): Drawn[] {
  return inOrder(drawnRows(list, reading));
}

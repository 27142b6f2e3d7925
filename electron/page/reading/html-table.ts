/** Laying out a `<table>`. */
import { isVisible, lineage } from '../dom';
import { following, headingOf, holdsHeadings, isBold, type Layout, type LayoutOptions, type TableRow } from './layout';

const WIDEST = 500;
const HEADER_ROWS = 8;
/** How far out from a table its separate header is looked for. From `FAR` on, it must be as wide as the table too. */
const LEVELS = 9;
const FAR = 4;

const hasText = (cell: Element): boolean => /\S/.test(cell.textContent ?? '');

/** Lays the cells out on a grid, repeating a merged cell in each place that it covers. */
function gridOf(rows: HTMLTableRowElement[]): TableRow[] {
  const grid = rows.filter(isVisible).map((element) => ({ element, cells: [] as TableRow['cells'] }));
  grid.forEach(({ element, cells }, top) => {
    let left = 0;
    for (const cell of [...element.cells].filter((at) => getComputedStyle(at).display !== 'none')) {
      while (cells[left]) left++;
      for (const below of grid.slice(top, cell.rowSpan ? top + cell.rowSpan : undefined)) {
        if (below.element.parentElement !== element.parentElement) break;
        for (let column = left; column < Math.min(left + cell.colSpan, WIDEST); column++) below.cells[column] = cell;
      }
    }
  });
  return grid.filter(({ cells }) => cells.length > 0);
}

function isStatedHeader(row: HTMLTableRowElement): boolean {
  const isHeader = (cell: Element): boolean => cell.matches('th:not([scope=row]), [role=columnheader]');
  if (row.parentElement?.localName === 'thead') return true;
  const cells = [...row.cells];
  // A label beside an empty value is no header, but an empty corner is.
  return (
    cells.some(isHeader) &&
    cells.every((cell, at) => isHeader(cell) || (!hasText(cell) && (at === 0 || cells.filter(isHeader).length > 1)))
  );
}

/** Old sites head a table with plain cells in bold. */
function looksLikeHeader(row: HTMLTableRowElement, next: HTMLTableRowElement | undefined, known?: string[]): boolean {
  const [cells = [], below = []] = [row, next].map((each) => [...(each?.cells ?? [])].filter(hasText));
  if (holdsHeadings(cells, known)) return true;
  if (cells.length < 2 || cells.some((cell) => /^\P{L}*\d\P{L}*$|:\s*$/u.test(cell.textContent ?? ''))) return false;
  const isNamed = [row, cells[0]].some((at) => /head|hdr/i.test(at?.getAttribute('class') ?? ''));
  return (
    below.length > 0 &&
    ((isNamed && row.className !== next?.className) || (cells.every(isBold) && !below.every(isBold)))
  );
}

function headerCount(rows: HTMLTableRowElement[], known?: string[]): number {
  const leading = rows.slice(0, HEADER_ROWS + 1);
  const isTitle = (row: HTMLTableRowElement): boolean => row.cells.length === 1 && (row.cells[0]?.colSpan ?? 1) > 1;
  const start = Math.max(
    0,
    leading.findIndex((row) => !isTitle(row)),
  );
  const first = leading[start];
  if (!first) return 0;
  if (!isStatedHeader(first)) return looksLikeHeader(first, leading[start + 1], known) ? start + 1 : 0;
  // After the header, a row of one heading is a group's title.
  const end = leading.findIndex(
    (row, at) => at > start && (!isStatedHeader(row) || (isTitle(row) && !row.closest('thead'))),
  );
  return end < 0 ? leading.length : end;
}

function headingsOf(rows: HTMLTableRowElement[]): string[] {
  const grid = gridOf(rows).map(({ cells }) => cells);
  const width = Math.max(0, ...grid.map(({ length }) => length));
  // A heading that spans the whole table is its title.
  const levels = grid.filter((cells) => width === 1 || new Set(cells).size > 1);
  return Array.from({ length: width }, (_, column) => headingOf(levels.map((cells) => cells[column])));
}

function rowsOf(table: HTMLTableElement, from = 0, count = Infinity): HTMLTableRowElement[] {
  const rows: HTMLTableRowElement[] = [];
  // The footer's rows come last, wherever it stands.
  for (let row = table.rows[from]; row && rows.length < count; row = table.rows[from + rows.length]) {
    if (row.parentElement?.localName === 'tfoot') break;
    rows.push(row);
  }
  return rows;
}

function isOnlyHeader(table: HTMLTableElement): boolean {
  const rows = rowsOf(table);
  return rows.length > 0 && rows.every((row) => isStatedHeader(row) || !hasText(row)) && isVisible(table);
}

function neighbour(table: HTMLTableElement, step: 1 | -1): HTMLTableElement | undefined {
  const own = table.getBoundingClientRect();
  for (const [level, around] of lineage(table).slice(1, LEVELS).entries()) {
    const tables = [...around.querySelectorAll('table')].filter(
      (other) =>
        other === table || (!table.contains(other) && Math.abs(other.getBoundingClientRect().left - own.left) < 30),
    );
    const other = tables[tables.indexOf(table) + step];
    if (other) return level < FAR || Math.abs(other.getBoundingClientRect().width - own.width) < 30 ? other : undefined;
  }
  return undefined;
}

/** For a table that is only the fixed header of another, that other. */
export function bodyTableOf(table: HTMLTableElement): HTMLTableElement {
  const below = isOnlyHeader(table) ? neighbour(table, 1) : undefined;
  const rows = below ? rowsOf(below) : [];
  return below && !headingsOf(rows.slice(0, headerCount(rows))).some(Boolean) ? below : table;
}

export function htmlLayout(table: HTMLTableElement, { known, after }: LayoutOptions): Layout {
  const rows = rowsOf(table, 0, HEADER_ROWS + 1);
  const count = headerCount(rows, known);
  let headings = headingsOf(rows.slice(0, count));
  // Tables with a fixed header keep it in a table of its own, just above.
  const above = headings.some(Boolean) ? undefined : neighbour(table, -1);
  if (above && isOnlyHeader(above)) headings = headingsOf(rowsOf(above));
  const isRecord = ({ element }: TableRow): boolean => !isStatedHeader(element as HTMLTableRowElement);
  const isOwn = after instanceof HTMLTableRowElement && after.closest('table') === table;
  // A merged cell may reach down from the rows that are not wanted.
  const from = isOwn && !table.querySelector('[rowspan]:not([rowspan="1"], thead *)') ? after.rowIndex + 1 : count;
  const body = following(gridOf(rowsOf(table, Math.max(from, count))), ({ element }) => element === after);
  return { headings, body: body.filter(isRecord) };
}

/** Reading tables, native and ARIA, by their headings. */
import { fold, isVisible, lineage, squash, textOf } from '../dom';
import { ROWS } from '../repeats';

export const TABLES = 'table, [role=table], [role=grid], [role=treegrid]';
const CELLS = 'td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';
const WIDEST = 500;

export interface Table {
  /** One for each column: its heading, or `#3` for the third where it has none. */
  sources: string[];
  rows: Element[][];
}

function isHeaderRow(row: Element, cells: Element[]): boolean {
  const isHeader = (cell: Element): boolean => cell.matches('th:not([scope=row]), [role=columnheader]');
  return (
    row.parentElement?.localName === 'thead' ||
    (cells.some(isHeader) && cells.every((cell) => isHeader(cell) || !textOf(cell)))
  );
}

/** Lays the cells out on a grid, repeating a merged cell in each place that it covers. */
function gridOf(table: Element): { row: Element; cells: Element[] }[] {
  const rows = [...table.querySelectorAll(ROWS)].filter(
    (row) => row.parentElement?.closest(TABLES) === table && row.parentElement.localName !== 'tfoot' && isVisible(row),
  );
  const grid = rows.map((row) => ({ row, cells: [] as Element[] }));
  grid.forEach(({ row, cells }, top) => {
    const own = row instanceof HTMLTableRowElement ? [...row.cells] : [...row.querySelectorAll(CELLS)];
    for (const cell of own.filter((at) => getComputedStyle(at).display !== 'none')) {
      let left = 0;
      while (cells[left]) left++;
      const [across, down] = cell instanceof HTMLTableCellElement ? [cell.colSpan, cell.rowSpan || 1] : [1, 1];
      for (const below of grid.slice(top, top + down)) {
        for (let column = left; column < Math.min(left + across, WIDEST); column++) below.cells[column] = cell;
      }
    }
  });
  return grid.filter(({ cells }) => cells.length > 0);
}

function headerRows(grid: ReturnType<typeof gridOf>): Element[][] {
  const firstBody = grid.findIndex(({ row, cells }) => !isHeaderRow(row, cells));
  return grid.slice(0, firstBody < 0 ? grid.length : firstBody).map(({ cells }) => cells);
}

/** Tables with a fixed header keep it in a table of its own, just above. */
function separateHeader(table: Element): Element[][] {
  for (const around of lineage(table).slice(1, 4)) {
    const tables = [...around.querySelectorAll('table')];
    const above = tables[tables.indexOf(table as HTMLTableElement) - 1];
    const grid = above ? gridOf(above) : [];
    if (grid.length > 0 && headerRows(grid).length === grid.length) return headerRows(grid);
  }
  return [];
}

export function readTable(table: Element): Table {
  const grid = gridOf(table);
  const own = headerRows(grid);
  const headers = own.length > 0 ? own : separateHeader(table);
  const width = grid.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  // A heading that spans the whole table is its title.
  const levels = headers.filter((cells) => width === 1 || headers.length === 1 || new Set(cells).size > 1);
  const sources: string[] = [];
  for (let column = 0; column < width; column++) {
    const cells = new Set(levels.flatMap((level) => level[column] ?? []));
    const heading = squash(
      [...cells]
        .map(textOf)
        .join(' ')
        .replace(/[▲▼△▽▴▾↑↓↕⇅⬆⬇]\ufe0f?/gu, ''),
    ).slice(0, 200);
    const repeats = sources.filter((source) => source === heading || source.startsWith(`${heading} #`)).length;
    sources.push(heading && repeats === 0 ? heading : squash(`${heading} #${heading ? repeats + 1 : column + 1}`));
  }
  const rows = grid
    .slice(own.length)
    // One cell across the whole table is a message or a group's title, not a record.
    .filter(({ row, cells }) => (width === 1 || new Set(cells).size > 1) && !isHeaderRow(row, cells))
    .map(({ cells }) => cells);
  return { sources, rows };
}

export function columnIndex({ sources }: Table, source: string): number {
  return sources.findIndex((candidate) => fold(candidate) === fold(source));
}

/** Old sites lay pages out with tables. */
export function isDataTable(table: Element): boolean {
  if (table.matches('[role=presentation], [role=none]')) return false;
  const { sources, rows } = readTable(table);
  if (sources.some((source) => !source.startsWith('#'))) return true;
  return rows.length > 1 && sources.length > 1 && !table.querySelector('table, form, h1, h2');
}

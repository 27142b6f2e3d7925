/** Reading tables by their headings, however they are built. */
import type { Column } from '../../../shared/reading';
import { fold, lineage, squash } from '../dom';
import { ariaLayout } from './aria-grid';
import { isMessage } from './emptiness';
import { htmlLayout } from './html-table';
import { isBold, type LayoutOptions, type TableRow } from './layout';
import type { ColumnSource, Suggested } from './list';
import { plainLayout } from './plain-grid';
import { attributeValue, BUTTONS, cellValue, shownText } from './text';
import { ROW_ACTION } from './vocabulary';

export const TABLES = 'table, [role=table], [role=grid], [role=treegrid]';
/** The source of the line that runs beneath each row, across all columns. */
const BENEATH = '#beneath';
const TOTAL_WORDS =
  /^((grand|sub|page|overall)[ -]?)?(totals?|sum|summe|gesamt(summe|betrag)?|zwischensumme|totale|totaal|sous-total|итого|всего|合计|总计|小计|合計|小計)( (for|of) .+| \(.*\))?\s*[:：]?$/i;
const TOTAL_CLASS = /(^|[\s_-])((sub|grand)?totals?|summary|footer|calcs?|aggregate)($|[\s_-])/i;
const SAMPLE_ROWS = 100;

export interface Table {
  /** One for each column: its heading, or `#3` for the third where it has none. */
  sources: string[];
  rows: (TableRow & { beneath?: Element })[];
}

function sourcesOf(headings: string[], width: number): string[] {
  const sources: string[] = [];
  for (let column = 0; column < width; column++) {
    const heading = headings[column] ?? '';
    const repeats = sources.filter((source) => source === heading || source.startsWith(`${heading} #`)).length;
    sources.push(heading && repeats === 0 ? heading : squash(`${heading} #${heading ? repeats + 1 : column + 1}`));
  }
  return sources;
}

/** A customer can be called Total, so the row must also stand out: merged, partly empty, bold or named so. */
function isTotal({ element, cells }: TableRow, first: TableRow, isLast: boolean): boolean {
  const own = [...new Set(cells)].filter((cell) => cell !== undefined);
  const filled = own.filter((cell) => /\S/.test(cell.textContent ?? ''));
  const isNamed = (row: Element): boolean => TOTAL_CLASS.test(row.getAttribute('class') ?? '');
  if (isNamed(element) && !isNamed(first.element)) return true;
  const [lead] = filled;
  if (!lead || (lead.textContent?.length ?? 0) > 200 || !TOTAL_WORDS.test(squash(lead.textContent))) return false;
  const standsOut = filled.length < cells.length || filled.every(isBold) || /[:：]\s*$/.test(lead.textContent ?? '');
  const isAllFigures = filled.slice(1).every((cell) => !/\p{L}{4}/u.test(cell.textContent ?? ''));
  return standsOut || isNamed(element) || (isLast && isAllFigures && element !== first.element);
}

function isFilterRow({ element }: TableRow, next: TableRow | undefined): boolean {
  const fields = 'input:not([type=checkbox], [type=hidden], [type=radio]), select';
  if (!element.querySelector(fields) || shownText(element)) return false;
  return next ? !next.element.querySelector(fields) : /filter|search/i.test(element.outerHTML);
}

export function readTable(element: Element, options: LayoutOptions = {}): Table {
  const { headings, body } =
    element instanceof HTMLTableElement
      ? htmlLayout(element, options)
      : (element.matches(TABLES) ? ariaLayout : plainLayout)(element, options);
  const width = body.reduce((widest, { cells }) => Math.max(widest, cells.length), headings.length);
  const rows: Table['rows'] = [];
  for (const [index, row] of body.entries()) {
    const [only, ...others] = new Set(row.cells.filter(Boolean));
    // One cell across the whole table is a message, a group's title or the details of the row above.
    if (others.length === 0 && width > 1) {
      const above = rows.at(-1);
      if (above && above.element === body[index - 1]?.element) above.beneath = only;
    } else if (body.length === 1 && isMessage(shownText(row.element))) continue;
    else if (index === 0 && !options.after && isFilterRow(row, body[1])) continue;
    else if (!isTotal(row, body[0] ?? row, index === body.length - 1)) rows.push(row);
  }
  return { sources: sourcesOf(headings, width), rows };
}

/** A heading can gain a count, a sort order's number or an icon's name. */
function loosely(heading: string): string {
  return fold(heading).replace(/\s*\(\d[\d,.]*\)|\b[a-z]+(_[a-z]+)+\b|[^\p{L}\d#%]+/gu, '');
}

/** Gives the cell of each row, or nothing if the table has no such column. */
export function columnIn(
  { sources }: Table,
  source: string,
): ((row: Table['rows'][number]) => Element | undefined) | undefined {
  if (source === BENEATH) return ({ beneath }) => beneath;
  const matching = (simplify: (text: string) => string): number[] =>
    sources.flatMap((each, at) => (simplify(each) === simplify(source) ? at : []));
  const [loose, rival] = matching(loosely);
  const place = /^#\d+$/.test(source) ? Number(source.slice(1)) - 1 : sources.length;
  const index = matching(fold)[0] ?? (rival === undefined ? loose : undefined) ?? place;
  return index < sources.length ? ({ cells }) => cells[index] : undefined;
}

export function valueOfCell(cell: Element | undefined, { attribute }: Pick<Column, 'attribute'>): string {
  if (!cell) return '';
  return attribute ? attributeValue(cell, attribute) : cellValue(cell);
}

/** Cells that hold only buttons, a box to tick the row with, or links such as "Edit". */
function isControls(cells: Element[], hasHeading: boolean): boolean {
  const texts = cells.map(shownText);
  const isBare = (cell: Element, at: number): boolean => {
    const controls = [...cell.querySelectorAll(`a, ${BUTTONS}`)];
    const rest = controls.reduce((text, control) => text.replace(shownText(control), ''), texts[at] ?? '');
    if (controls.length === 0)
      return (
        !hasHeading &&
        !texts[at] &&
        !cell.querySelector('input:not([type=checkbox], [type=radio]), select, img[alt], [title]')
      );
    const isSame = cells.length > 2 && texts.every((text) => text === texts[0]);
    const isAction = (control: Element): boolean =>
      !shownText(control) ||
      ROW_ACTION.test(shownText(control)) ||
      ((isSame || !hasHeading) && control.matches(BUTTONS));
    return !/[\p{L}\d]/u.test(rest) && controls.every(isAction) && !(hasHeading && cell.querySelector('input, select'));
  };
  return cells.length > 0 ? cells.every(isBare) : !hasHeading;
}

export function suggestTableColumns(element: Element): Suggested {
  const table = readTable(element);
  const rows = table.rows.slice(0, SAMPLE_ROWS);
  const isDetailed = rows.filter(({ beneath }) => beneath).length > rows.length * 0.7;
  const found = [...table.sources, ...(isDetailed ? [BENEATH] : [])].map((source, index) => {
    const cells = rows.flatMap((row) => columnIn(table, source)?.(row) ?? []);
    const hasHeading = !/^#\w+$/.test(source);
    const label = hasHeading ? source : source === BENEATH ? 'Details' : `Column ${index + 1}`;
    // Between groups of one row each, the lines are titles.
    const isTitles = source === BENEATH && !rows.at(-1)?.beneath;
    return { column: { source, label }, cells, isSpare: isTitles || isControls(cells, hasHeading) };
  });
  const addresses = found.flatMap(({ column, cells }): ColumnSource[] =>
    [
      { ...column, label: `${column.label} link`, attribute: 'href' },
      { ...column, label: `${column.label} picture`, attribute: 'src' },
    ].filter((each) => cells.some((cell) => valueOfCell(cell, each))),
  );
  const columns = found.filter(({ isSpare }) => !isSpare).map(({ column }) => column);
  const spare = found.filter(({ isSpare, cells }) => isSpare && cells.some(cellValue)).map(({ column }) => column);
  return columns.length > 0
    ? { columns, spare: [...spare, ...addresses] }
    : { columns: [{ source: '#1', label: 'Column 1' }], spare: addresses };
}

/** The table that the element is in, unless it is one with which an old site lays its page out. */
export function dataTableAround(element: Element): { element: Element; hasHeadings: boolean } | undefined {
  const isLayout = (at: Element): boolean => at.matches('[role=presentation], [role=none]');
  const table = lineage(element).find((at) => at.matches(TABLES) && !isLayout(at));
  if (!table) return undefined;
  const { sources, rows } = readTable(table);
  if (sources.some((source) => !source.startsWith('#'))) return { element: table, hasHeadings: true };
  const isData =
    rows.length > 0 && sources.length > 1 && !table.querySelector('table, form:has(input[type=text]), h1, h2');
  return isData && (rows.length > 1 || sources.length > 2) ? { element: table, hasHeadings: false } : undefined;
}

import writeXlsxFile, { type Cell } from 'write-excel-file/node';
import { dayOf, type Sheet, type SheetCell } from './sheet';

/** Excel calls a workbook with a longer cell damaged. */
const CELL_CHARS = 32_767;
const CELL_PIECES = new RegExp(`[^]{1,${CELL_CHARS - 1}}(?:(?<=[\\ud800-\\udbff])[\\udc00-\\udfff])?`, 'g');
/** Excel miscounts the days before this one. */
const FIRST_DAY = Date.UTC(1900, 2, 1);
const WIDTHS = { least: 10, most: 60, rowsLookedAt: 200 };

const escapeOf = (character: string): string =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

/** The format's own escape, for what XML cannot hold and for text that looks like such an escape. */
function escaped(text: string): string {
  // The library looks texts up in a plain object, so the word "constructor" would damage the workbook.
  if (text in Object.prototype) return text.replace(/./, escapeOf);
  return text.toWellFormed().replace(/_(?=x[\da-f]{4}_)|(?![\t\n])[\p{Cc}\ufffe\uffff]/giu, escapeOf);
}

function cellFor(value: SheetCell | undefined): Cell {
  if (value === undefined || value === '') return null;
  if (typeof value === 'number')
    return {
      type: Number,
      value,
      ...(Math.abs(value) >= 1e11 && { format: Number.isInteger(value) ? '0' : '0.00##' }),
    };
  // The text format keeps it text when someone edits the cell, too.
  if (typeof value === 'string') return { type: String, value: escaped(value), format: '@' };
  return value.getTime() < FIRST_DAY ? cellFor(dayOf(value)) : { type: Date, value, format: 'yyyy-mm-dd' };
}

const piecesOf = (value: SheetCell): SheetCell[] =>
  typeof value === 'string' && value.length > CELL_CHARS ? (value.match(CELL_PIECES) ?? []) : [value];

/** A text that is too long for a cell goes on in further columns. */
function spread({ headings, rows }: Sheet): SheetCell[][] {
  const spans = headings.map((_, at) => rows.reduce((most, row) => Math.max(most, piecesOf(row[at] ?? '').length), 1));
  const across = (pieces: (at: number) => SheetCell[], filler: (at: number) => string): SheetCell[] =>
    spans.flatMap((span, at) => {
      const cells = pieces(at);
      return Array.from({ length: span }, (_, index) => cells[index] ?? filler(at));
    });
  return [
    across(
      (at) => [headings[at] ?? ''],
      (at) => `${headings[at]} (continued)`,
    ),
    ...rows.map((row) =>
      across(
        (at) => piecesOf(row[at] ?? ''),
        () => '',
      ),
    ),
  ];
}

export function writeXlsx(sheet: Sheet): Promise<Buffer> {
  const [headings = [], ...rows] = spread(sheet);
  const columns = headings.map((heading, at) => {
    const cells = [heading, ...rows.slice(0, WIDTHS.rowsLookedAt).map((row) => row[at])];
    const widest = Math.max(WIDTHS.least, ...cells.map((cell) => (cell instanceof Date ? 0 : String(cell).length)));
    return { width: Math.min(WIDTHS.most, widest) + 2 };
  });
  const top = headings.map(
    (heading): Cell => ({ type: String, value: escaped(String(heading)), format: '@', fontWeight: 'bold' }),
  );
  // Excel keeps "History" for itself, and takes 31 characters of which none is one of these.
  const name = sheet.name.replace(/[\\/?*:[\]']|^history$/gi, '').slice(0, 31) || 'Results';
  return writeXlsxFile([top, ...rows.map((row) => row.map(cellFor))], {
    sheet: name,
    columns,
    stickyRowsCount: 1,
  }).toBuffer();
}

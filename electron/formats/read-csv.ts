import { CsvError, type Options, parse } from 'csv-parse/sync';
import { BATCH_LIMITS } from '../../shared/batch';
import { AppError } from '../../shared/problem';
import { cleanText, type Grid, type GridRow, isFilled, TOP_ROWS, tooLarge } from './grid';
import { withoutFence } from './text';

const DELIMITERS = [',', ';', '\t', '|'];
const LOOKED_AT = 200_000;

/** Exports write ="007" to keep Excel from dropping zeros, and '+49 to keep it from making a formula, as ours do. */
const unguarded = (text: string): string => text.replace(/^="([^"]*)"$|^'(?=[=+\-@＝＋－＠])/, '$1');

/** Parsed leniently, a cell whose closing mark is missing swallows the lines up to the next quoted cell, and keeps its opening mark. */
function refuseRunOn(record: string[], raw: string, delimiter: string): void {
  if (record.some((cell) => cell.startsWith('"') && cell.includes('\n')))
    parse(raw, { delimiter, record_delimiter: '\n', trim: true });
}

function split(text: string, delimiter: string, options: Options = {}): GridRow[] {
  const rows: GridRow[] = [];
  let line = 1;
  const keep = ({ record, raw }: { record: string[]; raw: string }): null => {
    if (!options.skip_records_with_error) refuseRunOn(record, raw, delimiter);
    const cells = record.map((cell) => ({ text: unguarded(cleanText(cell)) }));
    const lastLine = line + record.join('').split('\n').length - 1;
    if (cells.findLastIndex(isFilled) >= BATCH_LIMITS.columns) throw tooLarge('columns');
    if (cells.some(isFilled)) rows.push({ line, lastLine, cells: cells.slice(0, BATCH_LIMITS.columns) });
    if (rows.length > BATCH_LIMITS.rows + TOP_ROWS) throw tooLarge('rows');
    line = lastLine + 1;
    return null;
  };
  try {
    const lenient = { relax_quotes: true, relax_column_count: true, ltrim: true };
    parse(text, { delimiter, record_delimiter: '\n', raw: true, on_record: keep, ...lenient, ...options } as Options);
    return rows;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new AppError('usage', `Line ${line} has a quotation mark that is never closed.`, {
      advice: 'Close it or take it out, and save the file again.',
    });
  }
}

/** `rank` says how good a table some rows make. Its numbers are compared in order. */
export function readCsv(whole: string, rank: (rows: GridRow[]) => number[]): Grid {
  // Many sites' “Export to Excel” is such a page under the name of a workbook.
  if (/^\s*<(?:!doctype|\?xml|html|head|meta|table)\b/i.test(whole))
    throw new AppError('usage', 'The file is a web page or XML, whatever its name says.', {
      advice: 'Open it in Excel, and save it as .xlsx or .csv.',
    });
  const lines = withoutFence(whole.replace(/\r\n?/g, '\n'));
  const [hint = '', declared] = /^"?sep=(.)"?[,;\t]*$/im.exec(lines.slice(0, lines.indexOf('\n'))) ?? [];
  // Old programs end a file with Ctrl+Z.
  const text = lines.slice(hint.length, lines.endsWith('\x1a') ? -1 : undefined);
  const ranked = DELIMITERS.map((delimiter) => ({
    delimiter,
    marks: rank(split(text.slice(0, LOOKED_AT), delimiter, { skip_records_with_error: true, to: 1000 })),
  })).sort((one, other) => other.marks.map((mark, at) => mark - (one.marks[at] ?? 0)).find(Boolean) ?? 0);
  return { name: '', isText: true, rows: split(text, declared ?? ranked[0]?.delimiter ?? ',') };
}

import { format as formatted } from 'numfmt';
import readWorkbook from 'read-excel-file/node';
import { AppError, messageOf } from '../../shared/problem';
import { cleanText, type Grid, type GridCell, isFilled } from './grid';
import { placeOf, readLooks, type SheetLooks } from './xlsx-looks';

const SAVE_AGAIN = 'Open it and save it as .xlsx or .csv, without a password.';
/** Excel keeps this many digits, and shows no more. */
const DIGITS = 15;

function numberCell(stored: number, format: string): GridCell {
  const number = Number(stored.toPrecision(DIGITS));
  const marks = format.replace(/"[^"]*"|\\.|\[[^\]]*\]/g, '');
  // 15% may be meant as 15 or as 0.15, so it is no number.
  if (marks.includes('%')) return { text: `${Number((stored * 100).toPrecision(DIGITS))}%` };
  // A format such as 00000 makes it a code. Others only dress an amount.
  if (Number.isInteger(number) && /00/.test(marks) && !/[.,e]/i.test(marks))
    return { text: cleanText(formatted(format, number, { throws: false })), number };
  if (Math.abs(number) >= 10 ** DIGITS) return { text: number.toExponential().toUpperCase() };
  return { text: number.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: DIGITS }), number };
}

function dateCell(date: Date): GridCell {
  const [day = '', time = ''] = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString().split(/[T.]/);
  const clock = time.replace(/:00$/, '');
  // A time alone is stored on the day before the calendar starts.
  if (day < '1900' || day === '1904-01-01') return { text: clock };
  return { text: clock === '00:00' ? day : `${day} ${clock}`, day };
}

function gridOf(name: string, data: unknown[][], looks?: SheetLooks): Grid {
  // The library ends a sheet at its last value, which leaves out formulas that have none.
  const { lastLine = 0, width = 0 } = looks?.unworked ?? {};
  const lines = Array.from({ length: Math.max(data.length, lastLine) }, (_, row) =>
    Array.from({ length: Math.max(data[row]?.length ?? 0, width) }, (_, column): GridCell => {
      const value = data[row]?.[column];
      const { format = '', stored, error, isUnworked } = looks?.cells.get(placeOf(row + 1, column)) ?? {};
      // A length of time, such as 37:30 hours, which as a date would lose its whole days.
      if (typeof value !== 'string' && /\[(?:h+|m+|s+)\]/i.test(format) && Number.isFinite(stored))
        return { text: formatted(format, stored, { throws: false }) };
      if (typeof value === 'number') return numberCell(value, format);
      if (value instanceof Date) return dateCell(value);
      return { text: error ?? cleanText(String(value ?? '')), ...(isUnworked && { isUnworked }) };
    }),
  );
  const rows = lines.map((cells, row) => ({ line: row + 1, cells, isHidden: looks?.hiddenLines.has(row + 1) }));
  const filled = rows.filter(({ cells }) => cells.some(isFilled));
  for (const { column, from, to } of looks?.merges ?? []) {
    const first = lines[from - 1]?.[column];
    if (first) for (const cells of lines.slice(from, to)) cells[column] = first;
  }
  return { name, rows: filled, isHidden: looks?.isHidden };
}

/** Undefined if the bytes are no workbook of any kind, whatever the file is called. */
export async function readXlsx(bytes: Buffer): Promise<Grid[] | undefined> {
  const start = bytes.toString('hex', 0, 4);
  if (start === 'd0cf11e0')
    throw new AppError('usage', 'The file is an old Excel workbook (.xls), or has a password.', { advice: SAVE_AGAIN });
  if (start !== '504b0304') return undefined;
  // The format puts its name first, uncompressed.
  if (bytes.subarray(0, 200).includes('application/vnd.oasis.opendocument'))
    throw new AppError('usage', 'The file is in LibreOffice’s own format, such as .ods.', { advice: SAVE_AGAIN });
  try {
    const looks = readLooks(bytes);
    return (await readWorkbook(bytes)).map(({ sheet, data }) => gridOf(sheet, data, looks.get(sheet)));
  } catch (error) {
    if (error instanceof AppError) throw error;
    throw new AppError('usage', 'The file is damaged, or is not an Excel workbook (.xlsx).', {
      advice: SAVE_AGAIN,
      details: messageOf(error),
    });
  }
}

/** A spreadsheet on its way in, before anything is known about its columns. */
import { BATCH_LIMITS } from '../../shared/batch';
import { AppError } from '../../shared/problem';

export interface GridCell {
  text: string;
  /** A workbook knows these for sure. In a CSV file everything is text. */
  number?: number;
  day?: string;
  /** A formula that was saved without its value. */
  isUnworked?: boolean;
}

export interface GridRow {
  /** From 1, as an editor or Excel counts. */
  line: number;
  /** In a text file, where a cell can span lines. */
  lastLine?: number;
  cells: GridCell[];
  isHidden?: boolean;
}

/** Without its empty rows. */
export interface Grid {
  name: string;
  rows: GridRow[];
  isHidden?: boolean;
  /** It was split at a delimiter, so a cell beyond the headings is a sign of a wrong split. */
  isText?: boolean;
}

/** Headings are looked for in this many rows. */
export const TOP_ROWS = 50;

export const isFilled = ({ text, isUnworked }: GridCell): boolean => text !== '' || isUnworked === true;

/** Without the spaces and invisible marks that pasting leaves around a value. */
export function cleanText(text: string): string {
  const isBlank = (at: number): boolean => /[\s\u200b\u200e\u200f]/.test(text.charAt(at));
  let [from, to] = [0, text.length];
  while (isBlank(from)) from++;
  while (to > from && isBlank(to - 1)) to--;
  return text.slice(from, to).replace(/\r\n?/g, '\n').normalize();
}

export function tooLarge(what: keyof Omit<typeof BATCH_LIMITS, 'savedBytes'>): AppError {
  const messages = {
    fileBytes: `The file is larger than ${BATCH_LIMITS.fileBytes / 1e6} MB, the most that a batch reads.`,
    unpackedBytes: `The workbook unpacks to more than ${BATCH_LIMITS.unpackedBytes / 1e6} MB, the most that a batch reads.`,
    rows: `The file has more than ${BATCH_LIMITS.rows} rows, the most that a batch takes.`,
    columns: `The file has more than ${BATCH_LIMITS.columns} columns, the most that a batch takes.`,
  };
  return new AppError('usage', messages[what], { advice: 'Split it into smaller files.' });
}

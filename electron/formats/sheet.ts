/** A table on its way into a spreadsheet file. */
import { nameToWords } from '../../shared/names';
import { cellOf, headingOf, type ShownResult } from '../../shared/shown-results';

/** A date is midnight UTC of its day. A string stays text, whatever it looks like. */
export type SheetCell = string | number | Date;

export interface Sheet {
  name: string;
  headings: string[];
  rows: SheetCell[][];
}

export const dayOf = (date: Date): string => date.toISOString().slice(0, 10);

export function sheetOf({ name, columns, rows }: ShownResult): Sheet {
  return {
    name: nameToWords(name),
    headings: columns.map(headingOf),
    rows: rows.map((row) =>
      columns.map((column) => {
        const { value, typed } = cellOf(row, column);
        return typed && column.type?.is === 'date' ? new Date(value) : value;
      }),
    ),
  };
}

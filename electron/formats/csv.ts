import { stringify } from 'csv-stringify/sync';
import { decimalMarkOf } from '../../shared/written-numbers';
import { dayOf, type Sheet } from './sheet';

/** Spreadsheets run what starts like this, in quotes too. A lone dash or a negative number is safe. */
const LIKE_A_FORMULA = /^(?!-[\d.,]*$)(\s*[=+\-@＝＋－＠]|[\t\r])/;

/**
 * UTF-8 with a byte order mark, without which Excel reads the system's old encoding. Where `locale` has a decimal comma,
 * Excel expects that, and semicolons between cells.
 */
export function writeCsv({ headings, rows }: Sheet, locale = 'en'): string {
  const decimal = decimalMarkOf(locale) ?? '.';
  return stringify([headings, ...rows], {
    bom: true,
    delimiter: decimal === ',' ? ';' : ',',
    record_delimiter: 'windows',
    quoted_string: true,
    cast: {
      // The library's own guard against formulas would also turn negative numbers into text.
      string: (text) => (LIKE_A_FORMULA.test(text) ? `'${text}` : text),
      number: (number) => String(number).replace('.', decimal),
      date: dayOf,
    },
  });
}

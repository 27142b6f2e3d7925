/** A batch's rows with their results, for the window and for saving. */
import { BATCH_LIMITS, type BatchRowView, ROW_STATES } from '../../shared/batch';
import { valueText } from '../../shared/inputs';
import { translate } from '../../shared/language/translate';
import { nameToWords } from '../../shared/names';
import { AppError, problemText } from '../../shared/problem';
import { type ShownResult, shownResults } from '../../shared/shown-results';
import { writeCsv } from '../formats/csv';
import { dayOf, type Sheet, type SheetCell, sheetOf } from '../formats/sheet';
import { writeXlsx } from '../formats/xlsx';
import type { RowOutcome, StoredBatch, StoredRow } from '../library/batches';

const EXCEL_ROWS = 1_048_575;
const BRIEF_CHARS = 200;

/** Where the file is one that `batchSheet` made, the place of the last `Status` that it added. Otherwise -1. */
export function statusColumnIn(headings: string[]): number {
  return headings.findLastIndex(
    (heading, at) => /^Status( \(\d+\))?$/.test(heading) && /^Error/.test(headings[at + 1] ?? ''),
  );
}

/** What went wrong, or what a row that ended well left undone. */
function remarksOf({ problem, omissions = [], partial = [] }: RowOutcome = {}): string[] {
  if (problem) return [problemText(problem)];
  return [
    ...omissions.flatMap(({ matters, text }) => (matters ? text : [])),
    ...partial.map((name) => `The site has more rows of “${nameToWords(name)}” than were read.`),
  ];
}

/** A file is given by its path. */
function tableOf(result: ShownResult): Sheet {
  const isFile = result.kind === 'files' || result.kind === 'pictures';
  return sheetOf(isFile ? { ...result, columns: [{ name: 'path', label: nameToWords(result.name) }] } : result);
}

export function rowView({ line, values, state, outcome = {} }: StoredRow): BatchRowView {
  const brief = (result: ShownResult): string => {
    const { name, rows } = tableOf(result);
    if (result.kind === 'rows') return translate(`${name}: ${rows.length} found`);
    return rows
      .flat()
      .map((cell) => (cell instanceof Date ? dayOf(cell) : cell))
      .join(', ');
  };
  const results = shownResults(outcome).map(brief).join(' · ');
  const given = Object.values(values).map(valueText).join(', ');
  // A done row's text may be the site's own, so whoever shows it cannot translate it.
  const remark = remarksOf(outcome)
    .map((text) => (state === 'done' ? translate(text) : text))
    .join(' ');
  return { line, state, values: given.slice(0, BRIEF_CHARS), text: remark || results.slice(0, BRIEF_CHARS) };
}

/** Each item of a list gets a line, which repeats the row's own cells. Two lists follow each other, as their items are unrelated. */
export function batchSheet({ headings: own }: StoredBatch, rows: StoredRow[]): Sheet {
  const headings = [...own];
  const places = new Map<string, number>();
  const placeOf = (owner: string, heading: string, at = 0): number => {
    const key = JSON.stringify([owner, heading, at]);
    const known = places.get(key);
    if (known !== undefined) return known;
    const isTaken = (words: string): boolean => headings.some((each) => each.toLowerCase() === words.toLowerCase());
    let free = heading;
    for (let number = 2; isTaken(free); number++) free = `${heading} (${number})`;
    places.set(key, headings.length);
    return headings.push(free) - 1;
  };
  const [status, error] = [placeOf('', 'Status'), placeOf('', 'Error')];
  const lines = rows.flatMap(({ cells, state, outcome = {} }) => {
    const base: SheetCell[] = [...cells];
    base[status] = ROW_STATES[state];
    base[error] = remarksOf(outcome).join(' ');
    const items = shownResults(outcome).flatMap((result) => {
      const table = tableOf(result);
      const columns = table.headings.map((heading, at, all) =>
        placeOf(result.name, heading, at - all.indexOf(heading)),
      );
      const placed = table.rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]])));
      if (result.kind === 'rows' || placed.length > 1) return placed;
      Object.assign(base, placed[0]);
      return [];
    });
    return items.length > 0 ? items.map((item) => Object.assign([...base], item)) : [base];
  });
  return { name: 'Results', headings, rows: lines.map((line) => headings.map((_, at) => line[at] ?? '')) };
}

export async function batchFile(sheet: Sheet, format: 'csv' | 'xlsx', locale?: string): Promise<Buffer> {
  if (format === 'xlsx' && sheet.rows.length > EXCEL_ROWS)
    throw new AppError('usage', 'The results have more lines than an Excel sheet holds.', {
      advice: 'Save them as CSV.',
    });
  const bytes = format === 'csv' ? Buffer.from(writeCsv(sheet, locale)) : await writeXlsx(sheet);
  if (bytes.length <= BATCH_LIMITS.savedBytes) return bytes;
  throw new AppError(
    'usage',
    `The results are larger than ${BATCH_LIMITS.savedBytes / 1e6} MB, the most that is saved in one file.`,
    {
      advice: 'An Excel workbook is smaller than a CSV file. The results stay in the library.',
    },
  );
}

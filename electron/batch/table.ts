/** Finds the table in a file: its sheet, its headings, and the column of each input. */
import { BATCH_LIMITS, type BatchChoices, type BatchQuestion } from '../../shared/batch';
import { type Input, quoteList } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import { decodeCsv } from '../formats/csv-encoding';
import { type Grid, type GridRow, isFilled, TOP_ROWS, tooLarge } from '../formats/grid';
import { readCsv } from '../formats/read-csv';
import { readXlsx } from '../formats/read-xlsx';

export interface Table {
  grid: Grid;
  header?: GridRow;
  /** It names no input and nobody chose it, so it may be the first row of data. */
  isHeaderGuessed: boolean;
  headings: string[];
  rows: GridRow[];
  questions: BatchQuestion[];
}

const HEADING_CHARS = 300;
const TOTAL =
  /^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt(?:summe)?|totale|totaal|итого|合计|总计|小计|合計)\s*[:：]?$/i;

const plain = (text: string): string =>
  text
    .slice(0, HEADING_CHARS)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]/gu, '');
const withoutUnit = (text: string): string => plain(text.slice(0, HEADING_CHARS).replace(/[([（].*[)\]）]\W*$/, ''));
const filledIn = ({ cells }: GridRow): number => cells.filter(isFilled).length;
const textsOf = ({ cells }: GridRow): string[] => cells.map(({ text }) => text);

/** The places of the headings that are the same words, whatever their case, accents and marks. */
export function placesOf(headings: string[], words: string, essence = plain): number[] {
  const wanted = essence(words);
  return headings.flatMap((heading, at) => (wanted && essence(heading) === wanted ? at : []));
}

/** For each input, the columns that could be its own. Names go before labels, and no column is claimed in two rounds. */
export function candidatesOf(inputs: Input[], headings: string[]): number[][] {
  let found: number[][] = inputs.map(() => []);
  for (const essence of [plain, withoutUnit]) {
    for (const field of ['name', 'label'] as const) {
      const taken = new Set(found.flat());
      const free = (input: Input): number[] => placesOf(headings, input[field], essence).filter((at) => !taken.has(at));
      found = inputs.map((input, at) => (found[at]?.length ? found[at] : free(input)));
    }
  }
  return found;
}

/** The row that names most inputs. Where none does, the first that is as full as rows usually are. */
function findHeader(rows: GridRow[], inputs: Input[], named: string[]): { header?: GridRow; matches: number } {
  const top = rows.slice(0, TOP_ROWS);
  const [best] = top
    .map((header) => {
      const texts = textsOf(header);
      const places = [...candidatesOf(inputs, texts), ...named.map((words) => placesOf(texts, words))];
      return { header, matches: places.filter(({ length }) => length > 0).length };
    })
    .sort((one, other) => other.matches - one.matches || filledIn(other.header) - filledIn(one.header));
  if (best?.matches) return best;
  const usual = top.map(filledIn).sort((one, other) => one - other)[Math.floor(top.length / 2)] ?? 0;
  return { header: top.find((row) => filledIn(row) >= usual), matches: 0 };
}

function letterOf(at: number): string {
  return (at >= 26 ? letterOf(Math.floor(at / 26) - 1) : '') + String.fromCharCode(65 + (at % 26));
}

function chooseSheet(grids: Grid[], matchesIn: (grid: Grid) => number, chosen?: string): [Grid?, BatchQuestion?] {
  const filled = grids.filter(({ rows }) => rows.length > 0);
  const named = filled.find(({ name }) => name.toLowerCase() === chosen?.toLowerCase());
  const names = quoteList(filled.map(({ name }) => name));
  if (chosen !== undefined && !named && filled.length > 0)
    throw new AppError('usage', `The workbook has no sheet “${chosen}” with rows in it. It has ${names}.`);
  const shown = filled.filter((grid) => !grid.isHidden || grid === named);
  if (shown.length < 2) return [shown[0] ?? filled[0]];
  const most = Math.max(...shown.map(matchesIn));
  const fitting = named ? [named] : shown.filter((grid) => matchesIn(grid) === most);
  const answers = shown.map(({ name }) => ({ value: name, words: name }));
  const answer = fitting.length === 1 ? fitting[0]?.name : undefined;
  return [fitting[0], { about: 'sheet', text: 'Which sheet holds the rows to run?', answers, answer }];
}

/** Lone cells below a wider table, after an empty line: “Printed on 1 May”, or a sum with no word before it. */
function footOf(rows: GridRow[]): Set<GridRow> {
  const lastWide = rows.findLastIndex((row) => filledIn(row) > 1);
  const isApart = ({ line }: GridRow, at: number): boolean => {
    const above = rows[at - 1];
    return at > lastWide && above !== undefined && line > (above.lastLine ?? above.line) + 1;
  };
  const start = lastWide < 0 ? -1 : rows.findIndex(isApart);
  return new Set(start < 0 ? [] : rows.slice(start));
}

/** Every column gets a heading by which it can be chosen. */
function headingsOf(header: GridRow | undefined, width: number): string[] {
  const texts = header ? textsOf(header) : [];
  return Array.from({ length: width }, (_, at) => {
    const text = texts[at];
    if (!text) return `Column ${letterOf(at)}`;
    return placesOf(texts, text).length > 1 ? `${text} (${letterOf(at)})` : text;
  });
}

/** Rows that may not be meant as work: those that a filter hides, sums and notes. */
function withoutDoubtful(all: GridRow[], choices: BatchChoices, questions: BatchQuestion[]): GridRow[] {
  let rows = all;
  const answers = [
    { value: 'skip', words: 'Leave them out' },
    { value: 'run', words: 'Run them too' },
  ];
  const doubt = (about: 'hidden' | 'totals', applies: (row: GridRow) => unknown, ask: (row: GridRow) => string) => {
    const first = rows.find(applies);
    if (first) questions.push({ about, text: ask(first), answers, answer: choices[about] });
    if (choices[about] !== 'run') rows = rows.filter((row) => !applies(row));
  };
  const firstText = (row: GridRow): string => row.cells.find(isFilled)?.text ?? '';
  doubt(
    'hidden',
    ({ isHidden }) => isHidden,
    ({ line }) => `Line ${line} is hidden or filtered out. What about such lines?`,
  );
  const foot = footOf(all);
  const isSum = (row: GridRow): boolean => TOTAL.test(firstText(row));
  doubt(
    'totals',
    (row) => isSum(row) || foot.has(row),
    (row) =>
      isSum(row)
        ? `Line ${row.line} starts with “${firstText(row)}”, so it may be a sum. What about such lines?`
        : `Line ${row.line} holds only ${quoteList([firstText(row)])}, so it may be a note below the table. What about such lines?`,
  );
  return rows;
}

export async function readTable(bytes: Buffer, inputs: Input[], choices: BatchChoices): Promise<Table> {
  if (bytes.length > BATCH_LIMITS.fileBytes) throw tooLarge('fileBytes');
  const named = Object.values(choices.columns ?? {}).filter((column) => typeof column === 'string');
  const rank = (rows: GridRow[]): number[] => {
    const { header, matches } = findHeader(rows, inputs, named);
    const width = header?.cells.length ?? 0;
    return [matches, width, -rows.filter(({ cells }) => cells.length > width).length];
  };
  const fromText = (): [Grid, BatchQuestion?] => {
    const { text, question } = decodeCsv(bytes, choices.encoding);
    return [readCsv(text, rank), question];
  };
  const sheets = await readXlsx(bytes);
  const matchesIn = ({ rows }: Grid): number => findHeader(rows, inputs, named).matches;
  const [grid, question] = sheets ? chooseSheet(sheets, matchesIn, choices.sheet) : fromText();
  if (!grid?.rows.length) throw new AppError('usage', 'The file is empty.');

  const found = findHeader(grid.rows, inputs, named);
  const header = choices.header === undefined ? found.header : grid.rows.find(({ line }) => line === choices.header);
  const isHeaderGuessed = choices.header === undefined && found.matches === 0;
  if (choices.header && !header) throw new AppError('usage', `Line ${choices.header} holds no headings.`);
  // Exports that are printed in pages, and files that were joined, repeat their headings.
  const repeatsHeader = (row: GridRow): boolean =>
    header !== undefined && filledIn(header) > 1 && header.cells.every(({ text }, at) => row.cells[at]?.text === text);
  const below = grid.rows.filter((row) => row.line > (header?.line ?? 0) && !repeatsHeader(row));
  if (below.length > BATCH_LIMITS.rows) throw tooLarge('rows');
  const width = [header ?? [], below]
    .flat()
    .reduce((most, row) => Math.max(most, row.cells.findLastIndex(isFilled) + 1), 0);
  const headings = headingsOf(header, width);
  const questions = question ? [question] : [];
  return { grid, header, isHeaderGuessed, headings, rows: withoutDoubtful(below, choices, questions), questions };
}

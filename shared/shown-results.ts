/** A run's results as people get them: in the window, in the terminal and in saved files. */
import { nameToWords } from './names';
import { type Field, PAGE_CONTENT_RESULT, type ResultSpec } from './results';
import type { Cell, Run, TypedResult, TypedRow } from './run';

type Finished = Pick<Run, 'result' | 'columns' | 'resultFacts'>;

export interface ShownColumn extends Field {
  label: string;
}

/** A single value is one row of one column. */
export interface ShownResult {
  name: string;
  kind: ResultSpec['kind'];
  columns: ShownColumn[];
  rows: TypedRow[];
}

/** A file that a run saved. `result` and `row` name it, so that nobody asks for a file by its path. */
export interface RunFile {
  result: string;
  row: number;
  name: string;
  path: string;
  /** As the reply has it, without secrets. Empty unless it is a small text file. */
  text: string;
  isPicture: boolean;
}

/** A column may be named `constructor`. */
function own<T>(object: Record<string, T>, name: string | undefined): T | undefined {
  return name !== undefined && Object.hasOwn(object, name) ? object[name] : undefined;
}

/** The typed value, or the page's own words where they did not fit. */
export function cellOf(row: TypedRow, { name, type, textName }: Field): { value: Cell; typed: boolean } {
  const value = own(row, name);
  return { value: value ?? own(row, textName) ?? '', typed: type !== undefined && value !== undefined };
}

export function headingOf({ name, label, type }: ShownColumn): string {
  const words = label || nameToWords(name);
  return type?.is === 'money' && !words.includes(type.currency) ? `${words} (${type.currency})` : words;
}

/** Older runs hold only texts and rows, with the columns' labels. */
function plainSpec(name: string, value: TypedResult[string], labels?: Record<string, string>): ResultSpec {
  if (!Array.isArray(value)) return { name, kind: name === PAGE_CONTENT_RESULT ? 'markdown' : 'value' };
  const columns = Object.keys(labels ?? value[0] ?? {}).map((column) => ({
    name: column,
    label: own(labels ?? {}, column) ?? '',
    source: '',
  }));
  return { name, kind: 'rows', columns };
}

export function shownResults({ result = {}, columns, resultFacts }: Finished): ShownResult[] {
  const specs = resultFacts?.specs ?? [];
  return Object.entries(result).flatMap(([key, value]): ShownResult[] => {
    if (specs.some(({ currencyName }) => currencyName === key)) return [];
    const spec =
      specs.find(({ name, textName }) => name === key || textName === key) ?? plainSpec(key, value, columns?.[key]);
    const { name, kind } = spec;
    if (typeof value === 'object') return [{ name, kind, columns: spec.columns ?? [], rows: [value].flat() }];
    return [{ name, kind, columns: [{ ...spec, label: '' }], rows: [{ [key]: value }] }];
  });
}

/** Only downloads and pictures count, since a site's own table can have a column named `path`. */
export function filesOf(run: Finished): RunFile[] {
  return shownResults(run)
    .filter(({ kind }) => kind === 'files' || kind === 'pictures')
    .flatMap(({ name: result, kind, rows }) =>
      rows.map(({ name, path, text = '' }, row) => ({
        result,
        row,
        name: String(name),
        path: String(path),
        text: String(text),
        isPicture: kind === 'pictures',
      })),
    );
}

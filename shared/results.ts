/** What a flow returns. */
import type { Flow } from './flow';
import { nameToWords } from './names';
import { type Column, columnsOf, givesRows, type Reading } from './reading';
import type { Row } from './run';
import type { Step, StepOf } from './steps';
import type { ValueType } from './value-types';

/** The result that a flow returns when none was picked: the last page's main content as Markdown. */
export const PAGE_CONTENT_RESULT = 'content';

/**
 * A single value or a column. A typed one has companions beside it, since a schema that every client accepts cannot
 * give one property two types.
 */
export interface Field {
  name: string;
  type?: ValueType;
  /** Holds the page's own words in place of a value that does not fit the type. */
  textName?: string;
  /** Holds the currency of an amount. */
  currencyName?: string;
}

export type ResultColumn = Column & Field;

/** One property of a run's result. `rows`, `files` and `pictures` are lists, and a `panel` is one object. */
export interface ResultSpec extends Field {
  kind: 'value' | 'markdown' | 'panel' | 'rows' | 'files' | 'pictures';
  columns?: ResultColumn[];
}

const plainColumn = (name: string, label = nameToWords(name)): Column => ({ name, label, source: '' });
const PICTURE_COLUMNS = ['name', 'path'].map((name) => plainColumn(name));
/** `text` is filled for small text files. */
const FILE_COLUMNS = [...PICTURE_COLUMNS, plainColumn('text')];

function singleColumn(name: string, reading: Reading, label?: string): Column {
  return { ...plainColumn(name, label), ...(reading.as === 'text' && reading.type && { type: reading.type }) };
}

/** A read's own columns, then those from each row's page, where a panel gives one for each of its labels. */
function readColumns({ reading, each }: StepOf<'read'>): Column[] {
  const further = (givesRows(reading) && each?.fields) || [];
  return [
    ...columnsOf(reading),
    ...further.flatMap((field) =>
      field.reading.as === 'panel' ? field.reading.columns : singleColumn(field.name, field.reading, field.label),
    ),
  ];
}

/** What the step gives each time that it runs. */
function singleResult(step: Step): ResultSpec | undefined {
  if (step.download) return { name: step.download, kind: 'files', columns: FILE_COLUMNS };
  if (step.kind !== 'read') return undefined;
  const { name, reading } = step;
  if (reading.as === 'text') return { name, kind: 'value', ...(reading.type && { type: reading.type }) };
  if (reading.as === 'markdown') return { name, kind: 'markdown' };
  if (reading.as === 'picture') return { name, kind: 'pictures', columns: PICTURE_COLUMNS };
  return { name, kind: reading.as === 'panel' ? 'panel' : 'rows', columns: readColumns(step) };
}

/** Never cut short as `freeName` does, so that a companion keeps the ending that explains it. */
function claim(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}_${number}`;
  taken.add(name);
  return name;
}

function resultOfStep(step: Step): ResultSpec | undefined {
  const single = singleResult(step);
  if (!single || !step.forEach) return single;
  const { name, kind, type } = single;
  const columns = single.columns ?? [{ ...plainColumn(name), ...(type && { type }) }];
  const item = plainColumn(claim(step.forEach, new Set(columns.map((column) => column.name))));
  return { name, kind: kind === 'files' || kind === 'pictures' ? kind : 'rows', columns: [item, ...columns] };
}

/** The rows that one item of a repeat adds to the step's result. The item's column gives way to one of the same name. */
export function repeatedRows(step: Step, item: string, value: string | Row[]): Row[] {
  const { name = '', columns = [] } = resultOfStep(step) ?? {};
  const rows = typeof value === 'string' ? [{ [name]: value }] : value;
  return rows.map((row) => ({ [columns[0]?.name ?? '']: item, ...row }));
}

function withCompanions<F extends Field>(fields: F[]): F[] {
  const taken = new Set(fields.map(({ name }) => name));
  return fields.map((field) => ({
    ...field,
    ...(field.type && { textName: claim(`${field.name}_text`, taken) }),
    ...(field.type?.is === 'money' && { currencyName: claim(`${field.name}_currency`, taken) }),
  }));
}

export function resultsOf(flow: Pick<Flow, 'steps'>): ResultSpec[] {
  const results = flow.steps.flatMap((step) => (!step.off && resultOfStep(step)) || []);
  if (results.length === 0) return [{ name: PAGE_CONTENT_RESULT, kind: 'markdown' }];
  return withCompanions(results).map((result) =>
    result.columns ? { ...result, columns: withCompanions(result.columns) } : result,
  );
}

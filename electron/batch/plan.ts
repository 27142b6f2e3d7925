/** Turns a file into the values of each run, or says what stands in the way. */
import type { BatchChoices, BatchPreview, BatchQuestion } from '../../shared/batch';
import { callerInputs, type Flow } from '../../shared/flow';
import { type Input, isRequired, quoteList, resolveValues, type Values, valueText } from '../../shared/inputs';
import { nameToWords } from '../../shared/names';
import { AppError, messageOf } from '../../shared/problem';
import { ROW_LIMIT_ARGUMENT, splitRowLimit, takesRowLimit } from '../../shared/row-limit';
import type { Cell } from '../../shared/run';
import { type GridRow, isFilled } from '../formats/grid';
import { aboutOf, questionOf, readColumn } from './cells';
import { candidatesOf, placesOf, readTable, type Table } from './table';

export interface PlannedRow {
  line: number;
  /** As the file has them, for saving beside the results. */
  cells: Cell[];
  values: Values;
}

export interface Plan {
  preview: Omit<BatchPreview, 'toRun' | 'changes'>;
  rows: PlannedRow[];
}

const FAULTS_SHOWN = 50;
const TOP_SHOWN = 10;

const labelOf = ({ label, name }: Input): string => label || nameToWords(name);

function matchColumns(inputs: Input[], { headings }: Table, chosen: BatchChoices['columns'] = {}) {
  const strangers = Object.keys(chosen).filter((name) => !inputs.some((input) => input.name === name));
  if (strangers.length > 0) throw new AppError('usage', `There is no input named ${quoteList(strangers, 5)}.`);
  const candidates = candidatesOf(inputs, headings);
  const faults: string[] = [];
  const columns = inputs.map((input, at): number | null => {
    const wanted = Object.hasOwn(chosen, input.name) ? chosen[input.name] : undefined;
    if (typeof wanted === 'number' && wanted < headings.length) return wanted;
    const found =
      typeof wanted === 'string' ? placesOf(headings, wanted) : wanted === null ? [] : (candidates[at] ?? []);
    const isShared = wanted === undefined && candidates.filter(([first]) => first === found[0]).length > 1;
    if (found.length === 1 && !isShared) return found[0] ?? null;
    if (found.length > 0) faults.push(`It is not clear which column is meant for “${labelOf(input)}”.`);
    else if (typeof wanted === 'string') faults.push(`The file has no column “${wanted}”.`);
    else if (isRequired(input)) faults.push(`No column was found for “${labelOf(input)}”.`);
    return null;
  });
  if (faults.length === 0 && columns.every((column) => column === null))
    faults.push('No column was found for any of the flow’s inputs.');
  return { columns, faults };
}

function readRows(flow: Flow, table: Table, columns: (number | null)[], choices: BatchChoices) {
  const { grid, header, headings, rows } = table;
  const questions: BatchQuestion[] = [];
  const checked = rows.map((row) => ({ row, values: {} as Values, faults: [] as string[] }));
  callerInputs(flow).forEach((input, at) => {
    const column = columns[at] ?? null;
    if (column === null) return;
    const heading = headings[column] ?? '';
    const cells = rows.map((row) => row.cells[column]);
    const readWith = (given: BatchChoices) => readColumn(input, heading, cells, given, flow.browser.locale);
    const reads = readWith(choices);
    const about = aboutOf(input);
    if (about && !questions.some((question) => question.about === about)) {
      // An answered question stays, so that the answer can be changed.
      const unaided = choices[about] ? readWith({}) : reads;
      const place = unaided.findIndex((read) => read && 'open' in read);
      const read = unaided[place];
      if (read && 'open' in read)
        questions.push({
          ...questionOf(about, rows[place]?.line ?? 0, cells[place]?.text ?? '', read.open),
          answer: choices[about],
        });
    }
    checked.forEach(({ values, faults }, row) => {
      const read = reads[row];
      if (!read && isRequired(input)) faults.push(`“${heading}” is empty.`);
      if (read && 'fault' in read) faults.push(read.fault);
      if (!read || !('value' in read)) return;
      try {
        Object.assign(values, resolveValues([input], { [input.name]: read.value }));
      } catch (error) {
        faults.push(messageOf(error));
      }
    });
  });
  for (const { row, faults } of grid.isText && header ? checked : []) {
    const beyond = row.cells.slice(header?.cells.length).find(isFilled);
    if (!beyond) continue;
    const shown = quoteList([beyond.text]);
    faults.splice(
      0,
      Infinity,
      `${shown} is beyond the last heading. A value with a separator in it needs quotation marks.`,
    );
  }
  return { checked, questions };
}

function notesOf(
  inputs: Input[],
  { header, isHeaderGuessed, headings, rows }: Table,
  columns: (number | null)[],
): string[] {
  const unfilled = inputs.filter((input, at) => columns[at] === null && !isRequired(input)).map(labelOf);
  const unused = headings.filter((_, at) => !columns.includes(at) && rows.some(({ cells }) => cells[at]?.text));
  return [
    isHeaderGuessed && `Line ${header?.line} is taken for the headings, so it is not run.`,
    unfilled.length > 0 &&
      `These inputs have no column, and keep their usual value or are left out: ${quoteList(unfilled)}.`,
    unused.length > 0 && `These columns are not used, and are only saved with the results: ${quoteList(unused)}.`,
  ].filter((note) => note !== false);
}

function cellsOf({ cells }: GridRow, width: number): Cell[] {
  return Array.from({ length: width }, (_, at) => {
    const { text = '', number } = cells[at] ?? {};
    return String(number) === text ? Number(text) : text;
  });
}

export interface PlanOptions {
  sampleSize?: number;
  /** Throws if a run could not upload it. */
  checkFile?(path: string): Promise<unknown>;
}

export async function planBatch(
  flow: Flow,
  bytes: Buffer,
  choices: BatchChoices,
  options: PlanOptions = {},
): Promise<Plan> {
  const { sampleSize = 0, checkFile } = options;
  const inputs = callerInputs(flow);
  if (inputs.length === 0) throw new AppError('usage', 'This flow takes no inputs, so every row would do the same.');
  if (takesRowLimit(flow)) splitRowLimit(flow, { [ROW_LIMIT_ARGUMENT]: choices.maxRows });
  const table = await readTable(bytes, inputs, choices);
  const { grid, header, headings } = table;
  const { columns, faults: columnFaults } = matchColumns(inputs, table, choices.columns);
  if (table.rows.length === 0) columnFaults.push('The file has no rows to run under its headings.');
  const { checked, questions } = readRows(flow, table, columns, choices);
  for (const { name } of inputs.filter(({ type }) => type === 'file')) {
    for (const { values, faults } of checked.filter(({ values }) => Object.hasOwn(values, name)))
      await checkFile?.(String(values[name])).catch((error: unknown) => faults.push(messageOf(error)));
  }
  const faults = checked.flatMap(({ row, faults }) => faults.map((fault) => `Line ${row.line}: ${fault}`));
  const rows = checked.map(({ row, values }) => ({ line: row.line, cells: cellsOf(row, headings.length), values }));
  const top = grid.rows.filter((row, at) => at < TOP_SHOWN || row === header);
  const shown = ({ row, values }: (typeof checked)[number]): string[] =>
    inputs.map(({ name }, at) =>
      Object.hasOwn(values, name) ? valueText(values[name]) : (row.cells[columns[at] ?? -1]?.text ?? ''),
    );
  const preview: Plan['preview'] = {
    top: top.map(({ line, cells }) => ({
      line,
      text: cells
        .flatMap(({ text }) => text || [])
        .join(', ')
        .slice(0, 60),
    })),
    header: header?.line ?? 0,
    headings,
    inputs: inputs.map((input, at) => ({
      name: input.name,
      label: labelOf(input),
      isRequired: isRequired(input),
      column: columns[at] ?? null,
    })),
    questions: [...table.questions, ...questions],
    columnFaults,
    faults: faults.slice(0, FAULTS_SHOWN),
    faultCount: faults.length,
    notes: columnFaults.length > 0 ? [] : notesOf(inputs, table, columns),
    total: rows.length,
    sample: checked.slice(0, sampleSize).map((each) => ({ line: each.row.line, values: shown(each) })),
  };
  return { preview, rows };
}

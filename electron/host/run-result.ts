/** From what the page showed to what a caller gets. */
import { type Flow, isReadOnly } from '../../shared/flow';
import { LIMITS } from '../../shared/limits';
import { type Field, type ResultSpec, resultsOf } from '../../shared/results';
import { takesRowLimit } from '../../shared/row-limit';
import type { Cell, Row, Run, RunResult, TypedResult, TypedRow } from '../../shared/run';
import { typedValues } from '../../shared/typed-values';

type Entry = [name: string, value: Cell];

/** For each text, the properties that stand for it. */
function entriesOf(texts: string[], { name, type, textName = name, currencyName }: Field): Entry[][] {
  const values = type ? typedValues(texts, type) : texts;
  const currency: Entry[] = currencyName && type?.is === 'money' ? [[currencyName, type.currency]] : [];
  return texts.map((text, index) => {
    const value = values[index];
    return value === undefined ? [[textName, text]] : [[name, value], ...currency];
  });
}

function typedRows(rows: Row[], columns: Field[]): TypedRow[] {
  const typed = new Map<string, Entry[][]>();
  for (const column of columns.filter(({ type }) => type)) {
    const texts = rows.map((row) => (Object.hasOwn(row, column.name) && row[column.name]) || '');
    typed.set(column.name, entriesOf(texts, column));
  }
  if (typed.size === 0) return rows;
  return rows.map((row, index) =>
    Object.fromEntries(
      Object.entries(row).flatMap(([name, text]): Entry[] => {
        const entries = typed.get(name)?.[index];
        // An empty cell has no value, and no words to keep.
        return entries ? (text.trim() ? entries : []) : [[name, text]];
      }),
    ),
  );
}

function typedResult(result: RunResult, specs: ResultSpec[]): TypedResult {
  return Object.fromEntries(
    Object.entries(result).flatMap(([name, value]): [string, TypedResult[string]][] => {
      const spec = specs.find((each) => each.name === name);
      if (typeof value === 'string') return entriesOf([value], spec ?? { name }).flat();
      const rows = typedRows(value, spec?.columns ?? []);
      return [[name, spec?.kind === 'panel' ? (rows[0] ?? {}) : rows]];
    }),
  );
}

function columnLabels(specs: ResultSpec[]): Run['columns'] {
  return Object.fromEntries(
    specs.flatMap(({ name, columns }) =>
      columns ? [[name, Object.fromEntries(columns.map((column) => [column.name, column.label]))]] : [],
    ),
  );
}

/** A list that is shorter than `rowLimit` ended for another reason, so a higher limit would not help it. */
export function presentResult(
  flow: Flow,
  result: RunResult,
  rowLimit = 0,
): Pick<Run, 'result' | 'columns' | 'resultFacts'> {
  const specs = resultsOf(flow);
  const limited = Object.entries(takesRowLimit(flow) ? result : {})
    .filter(([, rows]) => Array.isArray(rows) && rows.length >= rowLimit && rowLimit < LIMITS.rows)
    .map(([name]) => name);
  return {
    result: typedResult(result, specs),
    columns: columnLabels(specs),
    resultFacts: { specs, limited, changes: !isReadOnly(flow) },
  };
}

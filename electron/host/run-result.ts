/** From what the page showed to what a caller gets. */
import type { Flow } from '../../shared/flow';
import { resultsOf } from '../../shared/results';
import type { Run, RunResult } from '../../shared/run';

function columnLabels(flow: Flow): Run['columns'] {
  return Object.fromEntries(
    resultsOf(flow).flatMap(({ name, columns }) =>
      columns ? [[name, Object.fromEntries(columns.map((column) => [column.name, column.label]))]] : [],
    ),
  );
}

export function presentResult(flow: Flow, result: RunResult): Pick<Run, 'result' | 'columns'> {
  return { result, columns: columnLabels(flow) };
}

/** A run's results as the terminal shows them. */

import { translate } from '../../shared/language/translate';
import type { Run, TypedRow } from '../../shared/run';
import { cellOf, type ShownColumn, type ShownResult, shownResults } from '../../shared/shown-results';
import { table } from './terminal';

function cellText(row: TypedRow, column: ShownColumn): string {
  const { value, typed } = cellOf(row, column);
  return typed && column.type?.is === 'money' ? `${value} ${column.type.currency}` : String(value);
}

function shownText({ kind, columns, rows }: ShownResult): string {
  const cells = rows.map((row) => columns.map((column) => cellText(row, column)));
  const labels = columns.map(({ name, label }) => label || name);
  if (kind === 'value' || kind === 'markdown') return cells.join();
  if (kind === 'panel') return labels.map((label, index) => `${label}: ${cells[0]?.[index] ?? ''}`).join('\n');
  return rows.length === 0 ? translate('(no rows)') : table(labels, cells);
}

export function resultText(run: Pick<Run, 'result' | 'columns' | 'resultFacts'>): string {
  const results = shownResults(run);
  return results.map((result) => `${results.length > 1 ? `${result.name}:\n` : ''}${shownText(result)}`).join('\n\n');
}

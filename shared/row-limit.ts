/** How many rows a caller gets. */
import type { Flow } from './flow';
import { LIMITS } from './limits';
import { AppError } from './problem';
import { givesRows } from './reading';

export const ROW_LIMIT_ARGUMENT = 'max_rows';
export const DEFAULT_ROW_LIMIT = 200;

/**
 * A list without `more` was recorded before there was a limit. Its tool keeps its arguments, and gives every row that
 * shows. An input of the same name is the flow's own.
 */
export function takesRowLimit({ steps, inputs }: Flow): boolean {
  return (
    steps.some((step) => step.kind === 'read' && !step.off && step.more && givesRows(step.reading)) &&
    !inputs.some(({ name }) => name === ROW_LIMIT_ARGUMENT)
  );
}

/** Parts a caller's arguments into the flow's inputs and the limit. */
export function splitRowLimit(
  flow: Flow,
  given: Record<string, unknown>,
): { inputs: Record<string, unknown>; rowLimit: number } {
  if (!takesRowLimit(flow)) return { inputs: given, rowLimit: LIMITS.rows };
  const { [ROW_LIMIT_ARGUMENT]: asked, ...inputs } = given;
  const rowLimit =
    typeof asked === 'string' && /^\s*\d+\s*$/.test(asked) ? Number(asked) : (asked ?? DEFAULT_ROW_LIMIT);
  if (typeof rowLimit === 'number' && Number.isInteger(rowLimit) && rowLimit >= 1 && rowLimit <= LIMITS.rows)
    return { inputs, rowLimit };
  throw new AppError('usage', `“${ROW_LIMIT_ARGUMENT}” must be a whole number from 1 to ${LIMITS.rows}.`);
}

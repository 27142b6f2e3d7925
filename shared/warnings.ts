import type { Input } from './inputs';
import { type Step, targetOf, templatesOf } from './steps';
import { inputsIn } from './template';

/** Says so where a step would make a run ignore the values that it is given. */
export function warningFor(step: Step, steps: readonly Step[], inputs: readonly Input[]): string | undefined {
  const varies = (each: Step): boolean =>
    templatesOf(each)
      .flatMap(inputsIn)
      .some((name) => inputs.some((input) => input.name === name && input.fixed === undefined));
  const before = steps.slice(0, steps.indexOf(step));
  // A value that has been read back or saved has done its work.
  const pending = before.slice(before.findLastIndex((each) => each.kind === 'read' || each.changes) + 1);
  if (varies(step) || !pending.some(varies)) return undefined;
  if (step.kind === 'open') return 'Every run opens this same address, whatever was typed before it.';
  const target = targetOf(step);
  return target?.entry && !target.place ? 'Every run uses this same entry, whatever is searched for.' : undefined;
}

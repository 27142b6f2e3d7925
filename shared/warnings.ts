import { answersCaptcha } from './captcha-steps';
import type { Input } from './inputs';
import { isCheck, namesUsed, type Step, targetOf } from './steps';

/** Says so where a step would make a run ignore the values that it is given, or is one that no run does. */
export function warningFor(step: Step, steps: readonly Step[], inputs: readonly Input[]): string | undefined {
  if (!step.off && answersCaptcha(step))
    return 'ShowOnce never answers a check for robots. A run that meets this one asks you to step in.';
  // A name that is no input's is a value read earlier.
  const varies = (each: Step): boolean =>
    namesUsed({ ...each, forEach: undefined, onlyIf: undefined }).some(
      (name) => inputs.find((input) => input.name === name)?.fixed === undefined,
    );
  const before = steps.slice(0, steps.indexOf(step)).filter((each) => !each.off && !isCheck(each));
  // A value that has been read back or saved has done its work.
  const pending = before.slice(before.findLastIndex((each) => each.kind === 'read' || each.changes) + 1);
  if (step.off || varies(step) || !pending.some(varies)) return undefined;
  if (step.kind === 'open') return 'Every run opens this same address, whatever was typed before it.';
  const target = targetOf(step);
  return target?.entry && !target.place ? 'Every run uses this same entry, whatever is searched for.' : undefined;
}

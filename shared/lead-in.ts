/** The steps that take a browser to a place in a flow, so that a person can go on from there. */
import type { Flow } from './flow';
import { AppError } from './problem';
import type { Step } from './steps';

export function stepsThrough(flow: Flow, stepId: string): Step[] {
  const index = flow.steps.findIndex(({ id }) => id === stepId);
  if (index < 0) throw new AppError('not_found', 'That step is no longer in the flow.');
  return flow.steps.slice(0, index + 1);
}

export function mayChange({ readOnly, steps }: Flow, step: Step): boolean {
  if (readOnly === true || step.off || !steps.includes(step)) return false;
  // The user says that it writes and no step was seen to, so any of these may.
  const isUnknownWhich = readOnly === false && !steps.some((each) => each.changes && !each.off);
  return isUnknownWhich ? step.kind === 'click' || step.kind === 'press' : step.changes === true;
}

/** Those on the way that change something on the site, which nobody expects of opening an editor. */
export function changesThrough(flow: Flow, stepId: string): Step[] {
  return stepsThrough(flow, stepId).filter((step) => mayChange(flow, step));
}

/** How many tabs a run has had after these steps, and the number of the one that it is in. */
export function tabsAfter(steps: readonly Step[]): { count: number; current: number } {
  const done = steps.filter((step) => !step.off);
  return {
    count: 1 + done.filter((step) => step.effects?.page === 'tab').length,
    current: done.findLast((step) => step.kind === 'tab')?.index ?? 0,
  };
}

/** What a flow's steps say about the shortcuts that it can have. */
import { callerInputs, type Flow, isReadOnly } from '../../shared/flow';
import { isCheck, namesTaken, type Step } from '../../shared/steps';
import { intentOf } from '../changes/labels';

const isPassive = (step: Step): boolean => isCheck(step) || ['read', 'wait', 'scroll'].includes(step.kind);
const judges = (step: Step): boolean => step.kind === 'expect' || step.kind === 'stop' || step.onlyIf !== undefined;

/** Old sites save through a plain address, which a recording does not take for a change. */
const maySave = (step: Step): boolean =>
  step.kind === 'click' &&
  step.target.fingerprint.role === 'button' &&
  /writes|destroys/.test(intentOf(step.kind, step.target.label) ?? '');

/** The steps that lead to the result's page, and those that only look at it. */
export function partsOf(flow: Flow): { way: Step[]; looks: Step[] } {
  const steps = flow.steps.filter(({ off }) => !off);
  const end = steps.findLastIndex((step) => !isPassive(step)) + 1;
  return { way: steps.slice(0, end), looks: steps.slice(end) };
}

/** A sentence for people, if it can have none. */
export function whyNoShortcut(flow: Flow): string | undefined {
  if (!isReadOnly(flow)) return 'This flow changes something, so it always goes step by step.';
  const { way, looks } = partsOf(flow);
  const steps = [...way, ...looks];
  if (flow.readOnly === undefined && way.some(maySave)) return 'This flow presses a button that may save something.';
  if (steps.some((step) => step.download || step.kind === 'upload')) return 'This flow downloads or uploads a file.';
  if (steps.some((step) => step.kind === 'read' && step.reading.as === 'picture'))
    return 'This flow returns a picture.';
  if (!steps.some(({ kind }) => kind === 'read')) return 'This flow returns the whole page, not a chosen result.';
  if (callerInputs(flow).length === 0)
    return 'A shortcut has to be proven with two different inputs, and this flow takes none.';
  if (steps.some((step) => step.forEach)) return 'This flow repeats steps for each item of a list.';
  if (way.some(({ kind }) => kind === 'read')) return 'This flow does more on the site after it has read a result.';
  if (way.some(judges)) return 'This flow has a check or a condition on its way, which a shortcut would skip.';
  if (way.some(({ kind }) => kind === 'secret')) return 'This flow types a password on its way.';
  if (flow.browser.visible) return 'This flow runs in a browser window.';
  return undefined;
}

/** Checks, elements that are found by a value, and rows that are opened one by one need the page itself. */
export function needsPage(flow: Flow): boolean {
  return partsOf(flow).looks.some(
    (step) => judges(step) || namesTaken(step).length > 0 || (step.kind === 'read' && step.each !== undefined),
  );
}

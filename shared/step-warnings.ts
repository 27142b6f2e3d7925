/** Steps with which a run ends well and its answer is wrong. Shown at the step, and again before publishing. */
import { allSteps, callerInputs, type Flow } from './flow';
import { repeatStartWarning } from './repeat-range';
import { changesPage, mayTakeIn, sends, unsent } from './sending';
import { blocksOf } from './step-order';
import { isCheck, namesTaken, type Step } from './steps';
import { warningFor } from './warnings';

export interface StepWarning {
  stepId: string;
  text: string;
}

function* unsentValues({ steps }: Flow): Generator<StepWarning> {
  for (const [at, step] of steps.entries()) {
    const fault = unsent(step, steps);
    if (!fault) continue;
    const { before } = fault;
    const number = before && steps.indexOf(before) + 1;
    const harm = !before
      ? 'No later step sends this to the site.'
      : before.kind === 'read'
        ? `Nothing sends this to the site before step ${number} reads the page, so the result may ignore it.`
        : `Nothing sends this to the site before step ${number} leaves the page.`;
    const later = steps.slice(at + 1);
    const sender = later.find((each) => sends(each) || changesPage(each));
    const cure =
      !sender || !sends(sender)
        ? 'Record the step that sends it, such as a click on the form’s button.'
        : sender.off
          ? `Switch step ${steps.indexOf(sender) + 1} back on.`
          : `If step ${steps.indexOf(sender) + 1} sends it, move that above step ${number}.`;
    yield { stepId: step.id, text: `${harm} ${cure}` };
  }
}

function* ignoredInputs(flow: Flow): Generator<StepWarning> {
  const used = new Set(allSteps(flow).flatMap((step) => (step.off ? [] : namesTaken(step))));
  const given = new Set(flow.steps.flatMap((step) => (step.off || isCheck(step) ? [] : namesTaken(step))));
  for (const { name } of callerInputs(flow)) {
    const step = flow.steps.find((each) => each.off && namesTaken(each).includes(name));
    if (!step || given.has(name) || (used.has(name) && isCheck(step))) continue;
    const harm = used.has(name) ? 'its value never reaches the site' : 'its value is ignored';
    yield {
      stepId: step.id,
      text: `AI apps are still offered the input “${name}”, but with this step off ${harm}. Switch the step on, or delete it.`,
    };
  }
}

function* repeatFaults(steps: readonly Step[], list: string, block: Step[]): Generator<StepWarning> {
  const on = block.filter((step) => !step.off);
  const [head] = on;
  if (!head) return;
  const first = steps.indexOf(block[0] as Step);
  const last = first + block.length - 1;
  const start = repeatStartWarning(steps, first, last);
  if (start) yield { stepId: head.id, text: start };

  const user = on.find((step) => namesTaken(step).includes(list) && (!isCheck(step) || on.every(isCheck)));
  if (!user) {
    const text = `No repeated step uses the item of “${list}”, so the same is done for every item, and results are labelled with items that were never used. Use “${list}” in one of these steps, or end the repeat.`;
    yield { stepId: head.id, text };
    return;
  }
  const fromUser = on.slice(on.indexOf(user));
  if (user.kind !== 'read' && !fromUser.some(({ kind, changes, download }) => kind === 'read' || changes || download)) {
    for (const { id } of on.filter(({ kind }) => kind === 'read')) {
      const text = `This is read before step ${steps.indexOf(user) + 1} uses the item, so it is labelled with the wrong item. Move it down.`;
      yield { stepId: id, text };
    }
  }
  const replaces = (user.kind === 'type' && !user.append) || user.kind === 'date';
  if (replaces && !fromUser.some(mayTakeIn)) {
    const text =
      'Each item replaces the one before it, so only the last is sent. Extend the repeat to the step that sends it.';
    yield { stepId: user.id, text };
    return;
  }
  // Ticking a box for each item, or adding each to a basket in place, adds up to what is then read once.
  const writes = on.some(({ changes }) => changes);
  if (!on.some(changesPage) && (writes || !replaces)) return;
  for (const step of steps.slice(last + 1).filter(({ off }) => !off)) {
    if (step.forEach || sends(step) || changesPage(step)) return;
    if (step.kind !== 'read') continue;
    const text = `This is read only once, after the last item of “${list}”. To get it for every item, make step ${steps.indexOf(step) + 1} part of the repeat.`;
    yield { stepId: step.id, text };
  }
}

const known = new WeakMap<Flow, StepWarning[]>();

/** In the steps' order. Each step of a list asks, so the answer is kept. */
export function stepWarnings(flow: Flow): StepWarning[] {
  const kept = known.get(flow);
  if (kept) return kept;
  const { steps, inputs } = flow;
  const all = [
    ...steps.flatMap((step) => {
      const text = warningFor(step, steps, inputs);
      return text ? { stepId: step.id, text } : [];
    }),
    ...unsentValues(flow),
    ...ignoredInputs(flow),
    ...blocksOf(steps).flatMap((block) => (block.forEach ? [...repeatFaults(steps, block.forEach, block.steps)] : [])),
  ];
  const warnings = steps.flatMap(({ id }) => all.filter(({ stepId }) => stepId === id));
  known.set(flow, warnings);
  return warnings;
}

/** The same, for a place where the steps are not in view. */
export function stepFaults(flow: Flow): string[] {
  return stepWarnings(flow).map(
    ({ stepId, text }) => `Step ${flow.steps.findIndex(({ id }) => id === stepId) + 1}: ${text}`,
  );
}

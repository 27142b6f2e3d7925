import { allSteps, type Flow, removeStep, removeUnusedInputs, resultNameOf } from '../../../shared/flow';
import { type Input, valueText } from '../../../shared/inputs';
import { moveFault } from '../../../shared/move-faults';
import { namesUsed, type Step, targetOf } from '../../../shared/steps';
import { inputsIn, placeholder, soleInput } from '../../../shared/template';
import { type Change, type Move, moved, refuse } from './change';
import { retypeInput } from './input-types';
import { followInput } from './targets';

export function newStepId(): string {
  return crypto.randomUUID().slice(0, 13);
}

export function placeOf(flow: Flow, stepId: string): number {
  const at = flow.steps.findIndex(({ id }) => id === stepId);
  return at >= 0 ? at : refuse('That step is no longer in the flow.');
}

/** A caller is never asked for a value that no step uses. */
function withSteps(flow: Flow, steps: Step[]): Flow {
  return removeUnusedInputs({ ...flow, steps });
}

/** What the step gives to the site. */
function given(step: Step): string {
  return 'value' in step ? step.value : step.kind === 'open' ? step.url : '';
}

/** Steps that looked for a field's value, or handed it in, go on doing so when the field gets another. */
function followValue(flow: Flow, old: Step, step: Step): Step[] {
  const [name] = inputsIn(given(old));
  if (!name || !('value' in step) || allSteps(flow).some((each) => inputsIn(given(each)).includes(name)))
    return flow.steps;
  const [successor] = inputsIn(step.value);
  const text = step.value.trim();
  return flow.steps.map((each) => {
    const target = targetOf(each);
    if (each.serves === placeholder(name)) return { ...each, serves: successor && placeholder(successor) };
    if (!text || !('target' in each) || target?.holds?.text !== placeholder(name)) return each;
    return { ...each, target: { ...target, holds: { ...target.holds, text } } };
  });
}

export function changeStep(stepId: string, change: (step: Step, flow: Flow) => Step): Change {
  return (flow) => {
    const at = placeOf(flow, stepId);
    const old = flow.steps[at] as Step;
    const step = change(old, flow);
    return withSteps(flow, followValue({ ...flow, steps: flow.steps.with(at, step) }, old, step));
  };
}

export function deleteStep(stepId: string): Change {
  return (flow) => {
    const step = flow.steps[placeOf(flow, stepId)] as Step;
    const name = resultNameOf(step);
    const isResult = name !== undefined && !flow.inputs.some((input) => input.name === name);
    const user = isResult ? flow.steps.findIndex((each) => each !== step && namesUsed(each).includes(name)) : -1;
    if (user >= 0)
      refuse(
        `This step was not deleted, because step ${user + 1} uses what it reads. Change or delete that step first.`,
      );
    return releaseList(removeStep(flow, stepId), step.forEach);
  };
}

export function switchStep(stepId: string, on: boolean): Change {
  return changeStep(stepId, (step) => ({ ...step, off: !on || undefined }));
}

export function markChanging(stepId: string, changes: boolean): Change {
  return (flow) => ({
    ...changeStep(stepId, (step) => ({ ...step, changes: changes || undefined }))(flow),
    // "It only looks" would overrule the mark.
    readOnly: changes && flow.readOnly ? undefined : flow.readOnly,
  });
}

/** The new step is on the same page, and in the same repeat, as the one before it. */
export function addStep(afterId: string, make: (flow: Flow) => Step): Change {
  return (flow) => {
    const at = placeOf(flow, afterId);
    return withSteps(flow, flow.steps.toSpliced(at + 1, 0, { ...make(flow), forEach: flow.steps[at]?.forEach }));
  };
}

/** Adds the inputs that `change` is about to use. Later steps that name such a value follow it from now on. */
export function withInputs(inputs: Input[], change: Change): Change {
  return (before) => {
    const flow = change({ ...before, inputs: [...before.inputs, ...inputs] });
    let { steps } = flow;
    for (const { name, example } of inputs) {
      const at = steps.findIndex((step) => step.kind === 'type' && soleInput(step.value) === name);
      steps = steps.map((step, index) => (at >= 0 && index > at ? followInput(step, name, valueText(example)) : step));
    }
    return { ...flow, steps };
  };
}

/** A step that lands inside a repeat joins it, and one that lands away from its own leaves it. */
export function moveStep(stepId: string, move: Move): Change {
  return (flow) => {
    const from = placeOf(flow, stepId);
    const steps = moved(flow.steps, from, move, 1);
    const fault = moveFault(flow.steps, steps);
    if (fault) refuse(`Not moved. ${fault}`);
    const to = placeOf({ ...flow, steps }, stepId);
    const around = (all: Step[], at: number) => [all[at - 1]?.forEach, all[at + 1]?.forEach];
    const own = flow.steps[from]?.forEach;
    const [above, below] = around(steps, to);
    const stays = above === own || below === own || !around(flow.steps, from).includes(own);
    const forEach = above && above === below ? above : stays ? own : undefined;
    return changeStep(stepId, (step) => ({ ...step, forEach }))({ ...flow, steps });
  };
}

/** The steps that are repeated together with this one. Empty if it is not repeated. */
export function repeatAround({ steps }: Flow, stepId: string): Step[] {
  const at = steps.findIndex(({ id }) => id === stepId);
  const list = steps[at]?.forEach;
  if (!list) return [];
  const start = steps.findLastIndex((step, index) => index < at && step.forEach !== list) + 1;
  const end = steps.findIndex((step, index) => index > at && step.forEach !== list);
  return steps.slice(start, end < 0 ? undefined : end);
}

function withoutRepeat(flow: Flow, stepId: string): Flow {
  const repeated = repeatAround(flow, stepId);
  return {
    ...flow,
    steps: flow.steps.map((step) => (repeated.includes(step) ? { ...step, forEach: undefined } : step)),
  };
}

/** The steps took one item at a time, so a list that nothing goes through any more becomes one text. */
function releaseList(flow: Flow, list: string | undefined): Flow {
  const isIdle = list && !flow.steps.some((step) => step.forEach === list);
  return withSteps(isIdle ? retypeInput(flow, list, 'text').flow : flow, flow.steps);
}

export function endRepeat(stepId: string): Change {
  return (flow) => releaseList(withoutRepeat(flow, stepId), flow.steps[placeOf(flow, stepId)]?.forEach);
}

/** Takes the place of the repeat that `stepId` is in, if any. A text input becomes a list. */
export function setRepeat(stepId: string, repeat: { list: string; firstId: string; lastId: string }): Change {
  return (before) => {
    const { flow } = retypeInput(withoutRepeat(before, stepId), repeat.list, 'list');
    const [first, last] = [placeOf(flow, repeat.firstId), placeOf(flow, repeat.lastId)];
    if (last < first) refuse('The last step comes before the first.');
    const steps = flow.steps.map((step, at) => {
      if (at < first || at > last) return step;
      if (step.forEach) refuse(`Some of these steps are already repeated for each item of “${step.forEach}”.`);
      return { ...step, forEach: repeat.list };
    });
    return releaseList({ ...flow, steps }, before.steps[placeOf(before, stepId)]?.forEach);
  };
}

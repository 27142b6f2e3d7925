import type { Flow } from '../../shared/flow';
import { type Input, type Values, valueText } from '../../shared/inputs';
import type { RunResult } from '../../shared/run';
import { resultsUsableAt } from '../../shared/step-order';
import { type Step, templatesOf } from '../../shared/steps';
import { inputsIn } from '../../shared/template';
import type { PickedValue } from './picked-values';

/** What a recording that begins in the middle of a flow builds on. */
export interface Prior {
  flow: Flow;
  /** Those before the place. */
  steps: Step[];
  /** What the inputs were on the way there. */
  values: Values;
  /** The single values that were read on the way, in order. */
  picked: PickedValue[];
  url: string;
  /** The recording's number for each of the tabs that a run has by then, and for the one that it is in. */
  tabs: number[];
  tab: number;
}

/** `result` is what replaying `steps` has read. */
export function pickedOnTheWay(flow: Flow, steps: Step[], result: RunResult): PickedValue[] {
  const usable = resultsUsableAt(flow, steps.length);
  return steps.flatMap((step) => {
    const text = step.kind === 'read' && !step.forEach && usable.includes(step.name) && result[step.name];
    return step.kind === 'read' && typeof text === 'string' ? { name: step.name, text, reading: step.reading } : [];
  });
}

/** The inputs that a step has used most recently come first, and those that none has used yet last. */
function byRecency({ flow, steps }: Prior): Input[] {
  const used = steps.flatMap(templatesOf).flatMap(inputsIn);
  return flow.inputs.toSorted((a, b) => used.lastIndexOf(b.name) - used.lastIndexOf(a.name));
}

/** The values that a row or a link may repeat. */
export function typedBefore(prior: Prior): { name: string; value: string }[] {
  return byRecency(prior)
    .filter(({ type, choices }) => type === 'list' || (/^(text|number)$/.test(type) && !choices))
    .map(({ name }) => ({ name, value: valueText(prior.values[name]).trim() }))
    .filter(({ value }) => value.length > 1 && value.length <= 200);
}

/** The flow's input that a value entered in this field stands for, if any. */
export function inputFor(prior: Prior, label: string, entered: Pick<Input, 'type' | 'example'>): Input | undefined {
  const text = valueText(entered.example);
  const fits = (input: Input): boolean => {
    // Any two ticked boxes are equal, which says nothing.
    if (entered.type === 'boolean') return input.type === 'boolean' && input.label === label;
    if (entered.type !== 'text')
      return input.type === entered.type || (entered.type === 'number' && input.type === 'text');
    return /^(text|number|date)$/.test(input.type) || prior.steps.at(-1)?.forEach === input.name;
  };
  const equal = byRecency(prior).filter(
    (input) => fits(input) && [prior.values[input.name], input.example].some((value) => valueText(value) === text),
  );
  return text === '' ? undefined : (equal.find((input) => input.label === label) ?? equal[0]);
}

/** Changing an input's type, with the values that it holds and the steps that use it. */
import { formatDate, recogniseDate, relativeDate, todayIn } from '../../../shared/dates';
import type { Flow } from '../../../shared/flow';
import {
  hasRelativeDefault,
  INPUT_TYPE_WORDS,
  type Input,
  quoteList,
  resolveValues,
  type Value,
  valueText,
} from '../../../shared/inputs';
import { sentenceText } from '../../../shared/sentences';
import type { Step } from '../../../shared/steps';
import { soleInput } from '../../../shared/template';
import { refuse } from './change';

type Type = Input['type'];

const TYPES_NEEDED: Partial<Record<Step['kind'], Type>> = { check: 'boolean', date: 'date', upload: 'file' };

/** The only type of value that a step can work with, if it is particular. */
export function typeNeededBy(step: Step): Type | undefined {
  return step.kind === 'type' && step.format ? 'date' : TYPES_NEEDED[step.kind];
}

export function someValueOf(type: Type): Value {
  return { text: '', number: 1, boolean: true, date: todayIn(), list: [], file: 'file.pdf' }[type];
}

/** Undefined where the new type would not say the same. */
export function convertValue(value: Value, type: Type): Value | undefined {
  if (Array.isArray(value) && type !== 'list' && value.length !== 1) return undefined;
  const text = valueText(value);
  if (type === 'text') return text;
  // Not split at commas, since "Smith, J." was one value.
  if (type === 'list') return Array.isArray(value) ? value : [text].filter(Boolean);
  if (type === 'date') return recogniseDate(text)?.iso;
  if (type === 'number' && /^\s*0\d/.test(text)) return undefined;
  try {
    return resolveValues([{ name: 'value', label: '', description: '', type, example: '' }], { value: text }).value;
  } catch {
    return undefined;
  }
}

/** A field that took a date as text goes on getting it as the site writes it. */
function adaptStep(step: Step, input: Input, type: Type): Step {
  if (!('value' in step) || soleInput(step.value) !== input.name) return step;
  if (step.kind === 'type') {
    const format = type === 'date' ? recogniseDate(valueText(input.example))?.format : undefined;
    return { ...step, format: format === 'YYYY-MM-DD' ? undefined : format };
  }
  const needed = typeNeededBy(step);
  if (needed && needed !== type) refuse(`This step needs ${INPUT_TYPE_WORDS[needed]}: ${sentenceText(step)}`);
  return step;
}

/** `lost` has a sentence for each thing that could not be carried over. */
export function retypeInput(flow: Flow, name: string, type: Type): { flow: Flow; lost: string[] } {
  const old = flow.inputs.find((input) => input.name === name);
  if (!old || old.type === type) return { flow, lost: [] };
  if (old.type === 'list' && flow.steps.some((step) => step.forEach === name)) {
    refuse(`Steps are repeated for each item of “${name}”, so it must stay a list. End the repeat first.`);
  }
  const lost: string[] = [];
  const [written] = flow.steps.flatMap((step) =>
    step.kind === 'type' && soleInput(step.value) === name ? (step.format ?? []) : [],
  );
  const convert = (value: Value): Value | undefined =>
    convertValue(written && old.type === 'date' ? formatDate(String(value), written) : value, type);
  const misfit = (what: string, value: Value): string =>
    `The ${what} ${quoteList([valueText(value)])} cannot be read as ${INPUT_TYPE_WORDS[type]}`;

  const replaced = (what: string, value: Value): Value => {
    const converted = convert(value);
    if (converted !== undefined) return converted;
    const other = (Array.isArray(value) ? convert(value.slice(0, 1)) : undefined) ?? someValueOf(type);
    lost.push(`${misfit(what, value)}, so it is now “${valueText(other)}”.`);
    return other;
  };
  const input: Input = { ...old, type, example: replaced('example', old.example) };
  if (old.fixed !== undefined) input.fixed = replaced('value', old.fixed);
  if (old.default !== undefined) {
    const staysWorded = type === 'date' && relativeDate(valueText(old.default), todayIn());
    input.default = staysWorded ? valueText(old.default) : hasRelativeDefault(old) ? undefined : convert(old.default);
    if (input.default === undefined) lost.push(`${misfit('default', old.default)}, so the input is now required.`);
  }
  if (old.choices && type !== 'text' && type !== 'list') {
    input.choices = undefined;
    lost.push('Only text can be limited to choices, so they are gone.');
  }
  const inputs = flow.inputs.map((each) => (each === old ? input : each));
  return { flow: { ...flow, inputs, steps: flow.steps.map((step) => adaptStep(step, old, type)) }, lost };
}

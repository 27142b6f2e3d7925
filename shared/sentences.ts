import { shortAddress } from './address';
import type { Condition } from './conditions';
import { type Input, type Values, valueText } from './inputs';
import { nameToWords } from './names';
import { byKind, type PerKind, type Step } from './steps';
import type { Target } from './target';
import { parseTemplate, soleInput, type TemplatePart } from './template';

/** A piece of a step's sentence. Inputs and results are shown as chips. */
export type SentencePart = TemplatePart | { result: string };

type Piece = string | SentencePart[];

function say(...pieces: Piece[]): SentencePart[] {
  return pieces.flatMap((piece) => (typeof piece === 'string' ? [{ text: piece }] : piece));
}

function quoted(template: string): SentencePart[] {
  return soleInput(template) ? parseTemplate(template) : say('“', parseTemplate(template), '”');
}

function named({ label, holds, place, entry }: Target): SentencePart[] {
  const which = place ? say(`the ${place} entry`) : holds && say('the entry with ', quoted(holds.text));
  if (!which) return quoted(label);
  return entry?.nameIsData || holds?.in === 'name' ? which : say(quoted(label), ' in ', which);
}

const KEY_WORDS: Record<string, string> = { Control: 'Ctrl', Meta: 'Cmd', Escape: 'Esc' };

function keyWords(key: string): string {
  return key
    .split(/\+(?=.)/)
    .map((part) => KEY_WORDS[part] ?? (part.length === 1 ? part.toUpperCase() : part.replace(/^Arrow(.*)/, '$1 arrow')))
    .join('+');
}

function holding(condition: Condition): SentencePart[] {
  if (condition.is === 'text') return say('the text ', quoted(condition.text), ' is there');
  if (condition.is === 'value') return say(named(condition.target), ' holds ', quoted(condition.value));
  return say(named(condition.target), condition.is === 'list' ? ' has rows' : ' is there');
}

const SENTENCES: PerKind<SentencePart[]> = {
  open: ({ url }) => say('Open ', parseTemplate(shortAddress(url))),
  history: ({ go }) => say(go === 'reload' ? 'Reload the page' : `Go ${go}`),
  tab: ({ index }) => say(index === 0 ? 'Go back to the first tab' : `Go to tab ${index + 1}`),
  click({ target, button, count, modifiers }) {
    const verb = count ? 'Double-click' : button ? `${nameToWords(button)}-click` : 'Click';
    return say(`${verb} `, named(target), modifiers ? ` holding ${keyWords(modifiers.join('+'))}` : '');
  },
  type({ target, value, append }) {
    if (target.fingerprint.role === 'slider') return say('Set ', named(target), ' to ', quoted(value));
    if (value === '') return say('Clear ', named(target));
    return append
      ? say('Add ', quoted(value), ' to ', named(target))
      : say('Type ', quoted(value), ' into ', named(target));
  },
  secret: ({ target, secret }) => say(`Type the saved ${secret.replace(/_/g, ' ')} into `, named(target)),
  press: ({ key }) => say(`Press ${keyWords(key)}`),
  choose: ({ target, value }) => say('Choose ', quoted(value), ' in ', named(target)),
  pick: ({ target, value }) => say('Choose ', quoted(value), ' in ', named(target)),
  date: ({ target, value }) => say('Pick the date ', quoted(value), ' in ', target ? named(target) : 'the calendar'),
  hover: ({ target }) => say('Point at ', named(target)),
  drag: ({ target, to }) => say('Drag ', named(target), ' to ', named(to)),
  upload: ({ target, value }) => say('Upload ', quoted(value), ' with ', named(target)),
  check({ target, value }) {
    if (soleInput(value)) return say('Set ', named(target), ' to ', quoted(value));
    return say(value === 'true' ? 'Tick ' : 'Untick ', named(target));
  },
  scroll: ({ target, toEnd }) => say('Scroll ', target ? named(target) : 'the page', toEnd ? ' to the end' : ''),
  wait: ({ target }) => say('Wait for ', named(target)),
  read: ({ name, reading }) => say(`Return the ${reading.as} as `, [{ result: name }]),
  expect: ({ condition }) => say('Check that ', holding(condition)),
  until: ({ condition, it }) => say(it === 'appears' ? 'Wait until ' : 'Wait while ', holding(condition)),
  stop: ({ condition, message }) => say('If ', holding(condition), ', stop and say ', quoted(message)),
};

/** The step as a sentence. A fixed input shows as its value, since no caller can change it. */
export function sentenceParts(step: Step, inputs: readonly Input[] = []): SentencePart[] {
  const parts = say(
    byKind(SENTENCES, step),
    step.optional && step.kind !== 'hover' ? ' if it is there' : '',
    step.download ? say(' and return the file as ', [{ result: step.download }]) : '',
  );
  return parts.map((part) => {
    const fixed = 'input' in part ? inputs.find((input) => input.name === part.input)?.fixed : undefined;
    return fixed === undefined ? part : { text: step.kind === 'open' ? valueText(fixed) : `“${valueText(fixed)}”` };
  });
}

/** The sentence as plain text, with a run's values in place of its inputs where they are given. */
export function sentenceText(step: Step, values: Values = {}): string {
  const inQuotes = (before: string): boolean => before.lastIndexOf('“') > before.lastIndexOf('”');
  const ticked = step.kind === 'check' ? values[soleInput(step.value) ?? ''] : undefined;
  const known = step.kind === 'check' && typeof ticked === 'boolean' ? { ...step, value: String(ticked) } : step;
  return sentenceParts(known).reduce((text, part) => {
    if ('text' in part) return text + part.text;
    if ('result' in part) return `${text}“${part.result}”`;
    if (!Object.hasOwn(values, part.input)) return `${text}[${part.input}]`;
    const value = valueText(values[part.input]).replace(/\s+/g, ' ');
    const short = value.length > 80 ? `${value.slice(0, 80)}…` : value;
    return text + (step.kind === 'open' || inQuotes(text) ? short : `“${short}”`);
  }, '');
}

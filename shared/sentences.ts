import { shortAddress } from './address';
import type { Condition } from './conditions';
import { type Input, quoteList, type Values, valueText } from './inputs';
import { nameToWords } from './names';
import type { Reading } from './reading';
import type { MoreRows } from './rows';
import { ONE_TIME_CODE } from './secret-names';
import { byKind, type PerKind, type Step, type StepOf } from './steps';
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

function named({ label, holds, place, entry, background, fingerprint }: Target): SentencePart[] {
  if (background) return say(label);
  const which = place ? say(`the ${place} entry`) : holds && say('the entry with ', quoted(holds.text));
  if (!which) return quoted(label);
  if (holds?.in === 'row' && /^(grid)?cell$/.test(fingerprint.role) && fingerprint.column)
    return say(`“${fingerprint.column}” in `, which);
  return entry?.nameIsData || holds?.in === 'name' ? which : say(quoted(label), ' in ', which);
}

const KEY_WORDS: Record<string, string> = { Control: 'Ctrl', Meta: 'Cmd', Escape: 'Esc' };

function keyWords(key: string): string {
  return key
    .split(/\+(?=.)/)
    .map((part) => KEY_WORDS[part] ?? (part.length === 1 ? part.toUpperCase() : part.replace(/^Arrow(.*)/, '$1 arrow')))
    .join('+');
}

function holding(condition: Condition, hasEnded = false): SentencePart[] {
  const isThere = hasEnded ? ' is gone' : ' is there';
  if (condition.is === 'text') return say('the text ', quoted(condition.text), isThere);
  const subject = named(condition.target);
  if (condition.is === 'element') return say(subject, isThere);
  if (condition.is === 'list') return say('the list ', subject, hasEnded ? ' has no rows' : ' has rows');
  if (condition.value === '') return say(subject, hasEnded ? ' is no longer empty' : ' is empty');
  return say(subject, hasEnded ? ' no longer holds ' : ' holds ', quoted(condition.value));
}

const ATTRIBUTE_WORDS = new Map([
  ['href', 'link'],
  ['src', 'picture’s address'],
  ['alt', 'picture’s description'],
  ['title', 'tooltip'],
  ['datetime', 'date'],
]);

function readingWords(reading: Reading): string {
  if (reading.as === 'text' && reading.attribute)
    return `the ${ATTRIBUTE_WORDS.get(reading.attribute) ?? `“${reading.attribute}” detail`}`;
  if (reading.as === 'picture') return reading.wholePage ? 'a picture of the page' : 'the picture';
  if (reading.as === 'markdown') return 'the formatted text';
  return reading.as === 'panel' ? 'the details' : `the ${reading.as}`;
}

const MORE_WORDS: Record<MoreRows['by'], string> = {
  auto: '',
  next: ', page after page',
  numbers: ', page after page',
  button: ', loading more rows',
  scroll: ', scrolling for more rows',
  virtual: ', scrolling for more rows',
  never: ', only the rows that show',
};

function returning({ name, reading, more, each }: StepOf<'read'>): SentencePart[] {
  const fields = (each?.fields ?? []).map((field) => field.label || nameToWords(field.name));
  return say(
    `Return ${readingWords(reading)} as `,
    [{ result: name }],
    more ? MORE_WORDS[more.by] : '',
    each ? `, and open each row to read ${quoteList(fields, 4, 40)}` : '',
  );
}

const SENTENCES: PerKind<SentencePart[]> = {
  open: ({ url }) => say('Open ', parseTemplate(shortAddress(url))),
  history: ({ go }) => say(go === 'reload' ? 'Reload the page' : `Go ${go}`),
  tab: ({ index }) => say(index === 0 ? 'Go back to the first tab' : `Go to tab ${index + 1}`),
  click({ target, button, count, modifiers }) {
    const verb = count ? 'Double-click' : button ? `${nameToWords(button)}-click` : 'Click';
    return say(`${verb} `, named(target), modifiers ? ` holding ${keyWords(modifiers.join('+'))}` : '');
  },
  type({ target, value, append, spot }) {
    if (target.fingerprint.role === 'slider') return say('Set ', named(target), ' to ', quoted(value));
    if (value === '') return say('Clear ', named(target));
    if (!append) return say('Type ', quoted(value), ' into ', named(target));
    const where =
      spot === 'start' ? ' at the start of ' : spot ? ` after ${quoteList([spot.after.trim()], 1, 40)} in ` : ' to ';
    return say('Add ', quoted(value.trim() || value), where, named(target));
  },
  secret: ({ target, secret }) =>
    say(
      `Type ${secret === ONE_TIME_CODE ? 'a one-time code' : `the saved ${secret.replace(/_/g, ' ')}`} into `,
      named(target),
    ),
  press: ({ key }) => say(`Press ${keyWords(key)}`),
  choose: ({ target, value }) => say('Choose ', quoted(value), ' in ', named(target)),
  pick: ({ target, value, remove }) =>
    remove
      ? say('Take ', quoted(value), ' out of ', named(target))
      : say('Choose ', quoted(value), ' in ', named(target)),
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
  read: returning,
  expect: ({ condition }) => say('Check that ', holding(condition)),
  until: ({ condition, it }) => say('Wait until ', holding(condition, it === 'goes')),
  stop: ({ condition, message }) => say('If ', holding(condition), ', stop and say ', quoted(message)),
};

/** An alert has only one answer, so it is not mentioned. */
function answering({ effects }: Step): SentencePart[] {
  return (effects?.dialogs ?? []).flatMap(({ type, message, accept, text }) => {
    if (type !== 'confirm' && type !== 'prompt') return [];
    const answer = !accept ? 'Cancel' : text ? quoted(text) : 'OK';
    return say(' and answer ', answer, ` to ${quoteList([message.replace(/\s+/g, ' ')], 1, 60)}`);
  });
}

/** A fixed input shows as its value, since no caller can change it. A name that is no input's is an earlier result's. */
function withInputs(parts: SentencePart[], inputs: readonly Input[] | undefined, isAddress = false): SentencePart[] {
  return parts.map((part) => {
    if (!inputs || !('input' in part)) return part;
    const input = inputs.find(({ name }) => name === part.input);
    if (!input) return { result: part.input };
    if (input.fixed === undefined) return part;
    return { text: isAddress ? valueText(input.fixed) : `“${valueText(input.fixed)}”` };
  });
}

/** What follows “Only if”: the text “Saved” is there. */
export function conditionParts(condition: Condition, inputs?: readonly Input[]): SentencePart[] {
  return withInputs(holding(condition), inputs);
}

/** The step as a sentence, without its “only if” and “for each”, which lists show on lines of their own. */
export function sentenceParts(step: Step, inputs?: readonly Input[]): SentencePart[] {
  const parts = say(
    byKind(SENTENCES, step),
    step.optional && step.kind !== 'hover' ? ' if it is there' : '',
    answering(step),
    step.download ? say(' and return the file as ', [{ result: step.download }]) : '',
  );
  return withInputs(parts, inputs, step.kind === 'open');
}

function plain(parts: SentencePart[], values: Values, isAddress = false): string {
  const inQuotes = (before: string): boolean => before.lastIndexOf('“') > before.lastIndexOf('”');
  return parts.reduce((text, part) => {
    if ('text' in part) return text + part.text;
    if ('result' in part) return `${text}“${part.result}”`;
    if (!Object.hasOwn(values, part.input)) return `${text}[${part.input}]`;
    const value = valueText(values[part.input]).replace(/\s+/g, ' ');
    const short = value.length > 80 ? `${value.slice(0, 80)}…` : value;
    return text + (isAddress || inQuotes(text) ? short : `“${short}”`);
  }, '');
}

/** With `hasEnded`, it says that the condition no longer holds. */
export function conditionText(condition: Condition, values: Values, hasEnded = false): string {
  return plain(holding(condition, hasEnded), values);
}

/** The sentence and its “only if” as plain text, with a run's values in place of names where they are given. */
export function sentenceText(step: Step, values: Values = {}): string {
  const ticked = step.kind === 'check' ? values[soleInput(step.value) ?? ''] : undefined;
  const known = step.kind === 'check' && typeof ticked === 'boolean' ? { ...step, value: String(ticked) } : step;
  const text = plain(sentenceParts(known), values, step.kind === 'open');
  return step.onlyIf ? `${text}, only if ${conditionText(step.onlyIf, values)}` : text;
}

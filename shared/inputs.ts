import { z } from 'zod';
import { relativeDate, todayIn } from './dates';
import { LIMITS } from './limits';
import { AppError } from './problem';
import { Name } from './schema';

export const Value = z.union([
  z.string().max(LIMITS.valueChars),
  z.number(),
  z.boolean(),
  z.array(z.string().max(2000)).max(1000),
]);
export type Value = z.infer<typeof Value>;
export type Values = Record<string, Value>;

export const Input = z.strictObject({
  name: Name,
  /** The field's label on the site. */
  label: z.string().max(LIMITS.titleChars),
  description: z.string().max(LIMITS.descriptionChars),
  /** `date` is text written YYYY-MM-DD. `list` is several texts, for a select that takes more than one. `file` is a path. */
  type: z.enum(['text', 'number', 'boolean', 'date', 'list', 'file']),
  /** Shown to models. The recorded value until the user edits it. */
  example: Value,
  /** The only values that a `text` or `list` input takes. */
  choices: z.array(z.string().max(2000)).min(1).max(LIMITS.choices).optional(),
  /** Used when a caller leaves the input out. A date's may be relative, such as "first day of last month". */
  default: Value.optional(),
  /** When it is left out, the steps that use it are skipped. An input with neither this nor a default is required. */
  optional: z.boolean().optional(),
  /** Set when the user turned the offer down: every run uses this value, and callers never see the input. */
  fixed: Value.optional(),
});
export type Input = z.infer<typeof Input>;

export const INPUT_TYPE_WORDS: Record<Input['type'], string> = {
  text: 'text',
  number: 'a number',
  boolean: 'yes or no',
  date: 'a date',
  list: 'a list',
  file: 'a file',
};

type Checked = { value: Value } | { wanted: string };

const BOOLEAN_WORDS = new Map([
  ['true', true],
  ['yes', true],
  ['false', false],
  ['no', false],
]);

export function quoteList(texts: readonly string[], most = 20, longest = 80): string {
  const shown = texts.slice(0, most).map((text) => `“${text.length > longest ? `${text.slice(0, longest)}…` : text}”`);
  return shown.join(', ') + (texts.length > most ? ` and ${texts.length - most} more` : '');
}

function pick(choices: string[] | undefined, text: string): string | undefined {
  if (!choices || choices.includes(text)) return text;
  const alike = choices.filter((choice) => choice.toLowerCase() === text.trim().toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}

/** Clients send an order number as a number. Undefined for one that may have lost digits on its way. */
function exactText(number: number): string | undefined {
  const text = String(number);
  return /^-?[\d.]+$/.test(text) && text.replace(/\D/g, '').length <= 15 ? text : undefined;
}

/** Text is accepted for every type, because the command line has nothing else. */
const CHECKS: Record<Input['type'], (given: unknown, input: Input) => Checked> = {
  text(given, { choices }) {
    const text = typeof given === 'number' ? exactText(given) : given;
    if (typeof text !== 'string') return { wanted: 'text' };
    const value = pick(choices, text);
    return value === undefined ? { wanted: `one of ${quoteList(choices ?? [])}` } : { value };
  },
  number(given) {
    const value = typeof given === 'string' && /^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(given) ? Number(given) : given;
    const exact = typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
    return exact ? { value } : { wanted: 'a number such as 12 or 12.5, of at most 15 digits' };
  },
  boolean(given) {
    const value = typeof given === 'string' ? BOOLEAN_WORDS.get(given.trim().toLowerCase()) : given;
    return typeof value === 'boolean' ? { value } : { wanted: 'true or false' };
  },
  date(given) {
    const date = z.iso.date().safeParse(given);
    return date.success ? { value: date.data } : { wanted: 'a date written YYYY-MM-DD' };
  },
  file: (given) =>
    typeof given === 'string' && given.trim() && !given.includes('\0')
      ? { value: given }
      : { wanted: 'the name or path of a file' },
  list(given, { choices }) {
    const wanted = choices ? `a list drawn from ${quoteList(choices)}` : 'a list of texts';
    let items = given;
    if (typeof given === 'string') {
      items = choices?.includes(given) ? [given] : given.split(',').flatMap((item) => item.trim() || []);
    }
    if (!Array.isArray(items)) return { wanted };
    const value = items.map((item) => (typeof item === 'string' ? pick(choices, item) : undefined));
    return value.every((item) => item !== undefined) ? { value } : { wanted };
  },
};

function check(input: Input, given: unknown): Checked {
  const checked = CHECKS[input.type](given, input);
  if ('wanted' in checked || Value.safeParse(checked.value).success) return checked;
  return { wanted: `at most ${LIMITS.valueChars} characters long` };
}

function show(given: unknown): string {
  if (typeof given === 'string') return quoteList([given]);
  if (Array.isArray(given)) return 'this list';
  return typeof given === 'object' ? 'an object' : `the ${typeof given} ${String(given)}`;
}

function defaultOf(input: Input, timeZone?: string): Value | undefined {
  const isWorded = input.type === 'date' && typeof input.default === 'string';
  return (isWorded && relativeDate(String(input.default), todayIn(timeZone))) || input.default;
}

/** Its default is in words, such as "yesterday". */
export function hasRelativeDefault(input: Input): boolean {
  return input.type === 'date' && /[a-z]/i.test(valueText(input.default));
}

export function isRequired(input: Input): boolean {
  return input.default === undefined && !input.optional;
}

/** What is wrong with the values stored in an input, if anything. */
export function inputFault(input: Input): string | undefined {
  const stored = { example: input.example, default: defaultOf(input), 'fixed value': input.fixed };
  for (const [what, value] of Object.entries(stored)) {
    const checked = value === undefined ? undefined : check(input, value);
    if (checked && 'wanted' in checked) return `The ${what} of “${input.name}” must be ${checked.wanted}.`;
  }
  return undefined;
}

/** Checks a caller's arguments and adds defaults and fixed values. The error names every fault at once. */
export function resolveValues(inputs: readonly Input[], given: Record<string, unknown>, timeZone?: string): Values {
  const open = inputs.filter((input) => input.fixed === undefined).map((input) => input.name);
  const extra = Object.keys(given).filter((name) => !open.includes(name));
  const faults = extra.length > 0 ? [`There is no input named ${quoteList(extra, 5)}.`] : [];
  const values: Values = {};
  for (const input of inputs) {
    const raw =
      input.fixed ?? (Object.hasOwn(given, input.name) ? given[input.name] : undefined) ?? defaultOf(input, timeZone);
    if (raw === undefined && input.optional) continue;
    const checked = raw === undefined ? undefined : check(input, raw);
    if (!checked) faults.push(`The input “${input.name}” is missing.`);
    else if ('wanted' in checked) faults.push(`The input “${input.name}” must be ${checked.wanted}, not ${show(raw)}.`);
    else values[input.name] = checked.value;
  }
  if (faults.length === 0) return values;
  const advice = open.length > 0 ? `This flow takes ${quoteList(open, LIMITS.inputs)}.` : 'This flow takes no inputs.';
  throw new AppError('usage', faults.join(' '), { advice });
}

export function valueText(value: Value | undefined): string {
  return Array.isArray(value) ? value.join(', ') : String(value ?? '');
}

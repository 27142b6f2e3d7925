/** Finds the action in a model's reply: a function call, or JSON in any of the forms that models write. */
import { jsonrepair } from 'jsonrepair';
import { z } from 'zod';

/** A reply is one action. This leaves room for a long value, and bounds the search. */
const MAX_SEARCHED_CHARS = 200_000;
const MAX_CANDIDATES = 30;
const MAX_DEPTH = 20;
const NAME_KEYS = ['action', 'tool', 'function', 'tool_name', 'name'];
const ARGUMENT_KEYS = ['arguments', 'parameters', 'args', 'params', 'input', 'action_input'];

type Fields = Record<string, unknown>;

export interface Call {
  name: string;
  args: Fields;
}

export type Choice = (Call & { isFunctionCall: boolean }) | { fault: 'cut_off' | 'no_action'; said: string };

export const Completion = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        message: z.object({
          content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
          refusal: z.string().nullish(),
          tool_calls: z.array(z.unknown()).nullish(),
          function_call: z.unknown().optional(),
        }),
      }),
    )
    .min(1),
});

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The index after the brace that closes the one at `start`. */
function endOf(text: string, start: number): number | undefined {
  let depth = 0;
  let quote = '';
  for (let at = start; at < text.length && depth <= MAX_DEPTH; at++) {
    const character = text[at] ?? '';
    if (quote) {
      if (character === '\\') at++;
      else if (character === quote) quote = '';
    } else if (character === '"' || (character === "'" && !/\w/.test(text[at - 1] ?? ''))) quote = character;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  return undefined;
}

function readJson(text: string): unknown {
  for (const mend of [String, jsonrepair]) {
    try {
      return JSON.parse(mend(text));
    } catch {}
  }
  return undefined;
}

/** Only closed objects count: mending one that was cut off would act on half a value. */
function* objectsIn(text: string): Generator<Fields> {
  let start = text.indexOf('{');
  for (let tries = 0; start >= 0 && tries < MAX_CANDIDATES; tries++) {
    const end = endOf(text, start);
    if (end === undefined && /^\{\s*["']/.test(text.slice(start))) return;
    const value = end === undefined ? undefined : readJson(text.slice(start, end));
    if (isFields(value)) yield value;
    start = text.indexOf('{', end ?? start + 1);
  }
}

function argumentsIn(given: unknown): Fields | undefined {
  if (typeof given !== 'string') return given === null ? {} : isFields(given) ? given : undefined;
  if (!given.trim()) return {};
  const inner = given.startsWith('"') ? readJson(given) : given;
  return typeof inner === 'string' ? objectsIn(inner).next().value : undefined;
}

function callIn(value: unknown): Call | undefined {
  if (Array.isArray(value)) return callIn(value[0]);
  if (!isFields(value)) return undefined;
  const nameKey = NAME_KEYS.find((key) => typeof value[key] === 'string');
  if (!nameKey) return callIn(value.function ?? value.action ?? value.tool_call ?? value.tool_calls);
  const { [nameKey]: name, ...beside } = value;
  const nested = ARGUMENT_KEYS.find((key) => key in beside);
  const args = nested ? argumentsIn(beside[nested]) : beside;
  if (!args) return undefined;
  // Models write null for what they mean to leave out.
  const given = Object.entries({ intent: beside.intent, ...args }).filter(([, each]) => each != null);
  return { name: String(name).replace(/^functions\./, ''), args: Object.fromEntries(given) };
}

export function callInText(text: string): Call | undefined {
  // What a model only considered, while thinking aloud, is not its answer. Some servers drop the opening tag.
  const answer = text.replace(/^\s*<think(ing)?>.*?(<\/think(ing)?>|$)|^.*?(^|\n)<\/think(ing)?>/s, '');
  for (const object of objectsIn(answer.slice(0, MAX_SEARCHED_CHARS))) {
    const call = callIn(object);
    if (call) return call;
  }
  return undefined;
}

/** Of several calls only the first is taken: the others were chosen without sight of its outcome. */
export function choiceIn({ choices: [first] }: z.infer<typeof Completion>): Choice {
  const { content, refusal, tool_calls, function_call } = first?.message ?? {};
  const said = (Array.isArray(content) ? content.map(({ text }) => text ?? '').join('') : content) || refusal || '';
  if (first?.finish_reason === 'length') return { fault: 'cut_off', said };
  const called = callIn(tool_calls?.[0] ?? function_call);
  const call = called ?? callInText(said);
  return call ? { ...call, isFunctionCall: called !== undefined } : { fault: 'no_action', said };
}

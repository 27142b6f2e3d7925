/** Reading the data with which a site answers a change. */
import { type Fields, isFields } from '../../shared/fields';
import type { ReplyShape } from '../../shared/receipt';
import { toneOf } from './tone';

export interface Reply {
  shape: ReplyShape;
  /** It says in so many words that the change was not made. */
  refuses: boolean;
  message?: string;
}

const FLAGS = /^(ok|(is_?)?success(ful)?|succeeded|saved|accepted|result|status)$/i;
const ERRORS = /^(errors?|err|user_?errors|validation_?errors|error_?(message|msg)|fault|exception)$/i;
const STATES = /^(status|result|outcome)$/i;
const CODES = /^(code|err_?(code|no)|error_?code|ret|ret_?code|status|status_?code)$/i;
const MESSAGES = /^(message|msg|errmsg|reason|detail|description|error_description)$/i;
/** Envelopes of GraphQL, JSON-RPC and ASP.NET. */
const WRAPPERS = /^(data|result|d|response)$/;
const MESSAGE_CHARS = 300;

function textsIn(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return value.trim() ? [value.trim()] : [];
  if (typeof value !== 'object' || value === null || depth > 3) return [];
  const entries = Object.entries(value);
  const stated = entries.filter(([key]) => MESSAGES.test(key));
  return (stated.length > 0 ? stated : entries).flatMap(([, inner]) => textsIn(inner, depth + 1));
}

function isError(value: unknown): boolean {
  if (isFields(value) && value.code === 0) return false;
  return value === true || textsIn(value).some((text) => !/^(0|ok|none|null|false|success)$/i.test(text));
}

/** The reply's own fields, and those in its envelope. A saved record's fields are the user's, and say nothing of the saving. */
function layersOf(fields: Fields): Fields[] {
  const inner = Object.entries(fields).flatMap(([key, value]) =>
    WRAPPERS.test(key) && isFields(value) ? [value] : [],
  );
  const payloads = isFields(fields.data) ? Object.values(fields.data).filter(isFields) : [];
  return [fields, ...[...inner, ...payloads].filter((layer) => !('id' in layer))];
}

function refusesIn(layer: Fields): boolean {
  const isRecord = 'id' in layer && !('jsonrpc' in layer);
  return Object.entries(layer).some(([key, value]) => {
    if (ERRORS.test(key)) return isError(value);
    if (isRecord && STATES.test(key)) return false;
    return (
      (FLAGS.test(key) && value === false) ||
      (STATES.test(key) && /^(error|fail(ed|ure)?|invalid|denied|refused|nok)$/i.test(String(value)))
    );
  });
}

function parse(body: string): unknown {
  try {
    return JSON.parse(body.replace(/^\)\]\}',?/, ''));
  } catch {
    return /^[^<{[]{1,300}$/.test(body) ? body : undefined;
  }
}

/** Nothing for a page, or for anything else that is neither JSON nor a short text. */
export function readReply(body: string): Reply | undefined {
  const value = parse(body);
  if (typeof value === 'string') {
    const refuses = toneOf(value) === 'bad';
    return { shape: { keys: [], complains: refuses || undefined }, refuses, message: value.trim() };
  }
  const tops = [value].flat().slice(0, 20).filter(isFields);
  const [first] = tops;
  if (!first) return undefined;
  const layers = tops.flatMap(layersOf);
  const entries = layers.flatMap((layer) => Object.entries(layer));
  const complains = layers.some(refusesIn);
  // GraphQL can give errors beside a result, and one call of a batch can fail alone.
  const hasResult = (top: Fields): boolean =>
    !layersOf(top).some(refusesIn) ||
    top.ok === true ||
    top.success === true ||
    (isError(top.errors) && isFields(top.data) && Object.values(top.data).some((result) => result !== null));
  const said = [ERRORS, MESSAGES].flatMap((keys) =>
    entries.flatMap(([key, text]) => (keys.test(key) ? textsIn(text) : [])),
  );
  const code = Object.entries(first).find(([key, each]) => CODES.test(key) && /^-?\d{1,6}$/.test(String(each)));
  return {
    shape: {
      keys: Object.keys(first)
        .filter((key) => /^[A-Za-z_]{1,30}$/.test(key))
        .slice(0, 20),
      code: code && !('id' in first) && /^(0|1|200|10+|20+)$/.test(String(code[1])) ? Number(code[1]) : undefined,
      complains: complains || undefined,
    },
    refuses: !tops.some(hasResult),
    message: [...new Set(said)].slice(0, 3).join(' ').slice(0, MESSAGE_CHARS).toWellFormed() || undefined,
  };
}

/** `recorded`: the shape of the reply to a change that went well. */
export function judgeReply(
  { shape, refuses, message = '' }: Reply,
  recorded?: ReplyShape,
): 'refused' | 'unclear' | undefined {
  if (shape.complains && !recorded?.complains) return refuses ? 'refused' : 'unclear';
  if (!recorded) return toneOf(message) === 'bad' && !shape.keys.includes('id') ? 'unclear' : undefined;
  if (toneOf(message) === 'good') return undefined;
  const isOtherCode = recorded.code !== undefined && shape.code !== recorded.code;
  const isOtherShape = recorded.keys.length > 0 && !recorded.keys.some((key) => shape.keys.includes(key));
  const isOnlyWords = shape.keys.every((key) => MESSAGES.test(key)) && !recorded.complains;
  if (toneOf(message) === 'bad' && (isOtherCode || isOtherShape || isOnlyWords)) return 'refused';
  return isOtherCode || isOtherShape ? 'unclear' : undefined;
}

/** From a response's bytes to something that can be read. */
import type { Flow } from '../../../shared/flow';
import { htmlSource } from './html-source';
import { jsonSource, parseJson } from './json-source';
import { beyondJson, isObject, type Json, surveyJson } from './json-survey';
import { MOST, type Setting, type Source, Surprise } from './source';

export interface Answer {
  /** Bytes are decoded as a browser would. */
  body: string | Uint8Array;
  contentType: string;
  url: string;
  /** The call's values, to tell where the answer only repeats them. */
  inputs?: string[];
  /** When it came, for times such as "3 days ago". Now, if absent. */
  at?: number;
}

export type Region = Pick<Flow['browser'], 'locale' | 'timeZone'>;

export interface Opened {
  source: Source;
  /** What sort of answer it is. */
  sort: string;
  inputs: string[];
}

const CHARSET = /charset\s*=\s*["']?([\w-]+)/i;

function encodingOf(bytes: Uint8Array, contentType: string): string | undefined {
  const head = Buffer.from(bytes.subarray(0, 1024)).toString('latin1');
  if (head.startsWith('\xef\xbb\xbf') || /json/i.test(contentType)) return 'utf-8';
  if (head.startsWith('\xff\xfe')) return 'utf-16le';
  if (head.startsWith('\xfe\xff')) return 'utf-16be';
  return CHARSET.exec(contentType)?.[1] ?? CHARSET.exec(head.match(/<meta[^>]+>/gi)?.join() ?? '')?.[1];
}

function decode({ body, contentType }: Answer): { text: string; isGuess: boolean } {
  if (typeof body === 'string') return { text: body.replace(/^\ufeff/, ''), isGuess: false };
  const encoding = encodingOf(body, contentType);
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(body);
    return { text, isGuess: !encoding && text.length !== body.length };
  } catch {
    throw new Surprise('The letters of the site’s answer cannot be read safely.');
  }
}

/** JSON may be only the wrapping of a fragment of HTML. */
function dataSource(root: Json, setting: Setting): Source {
  const fields = isObject(root) ? Object.entries(root) : [];
  const [name, html] = fields.find(([key]) => /^(results?|rows|items|list)?_?(html|markup)$/i.test(key)) ?? [];
  if (typeof html !== 'string') return jsonSource(root, setting);
  const inner = htmlSource(html, setting);
  const wrapping = Object.fromEntries(fields.filter(([key]) => key !== name));
  return {
    ...inner,
    survey(uses, notes) {
      inner.survey(uses, notes);
      surveyJson(wrapping, new Set(), new Set(), notes);
    },
    beyond: (list) => (inner.beyond(list) === 'more' ? 'more' : beyondJson(wrapping, inner.items(list).length)),
  };
}

export function open(answer: Answer, region: Region): Opened {
  const { body, contentType, url, inputs = [], at = Date.now() } = answer;
  const setting = { ...region, url, at };
  if (body.length > MOST.bytes) throw new Surprise(`The site’s answer is larger than ${MOST.bytes / 1e6} MB.`);
  const { text, isGuess } = decode(answer);
  // Many sites send JSON under another type.
  const isJson = /json/i.test(contentType) || /^\s*[[{]/.test(text);
  if (!isJson && !/html/i.test(contentType) && !/^\s*</.test(text))
    throw new Surprise('The site’s answer is neither a page nor data.');
  return {
    source: isJson ? dataSource(parseJson(text), setting) : htmlSource(text, setting),
    sort: `${isJson} ${contentType.split(';')[0]?.trim().toLowerCase()} ${isGuess}`,
    inputs,
  };
}

/** A request as a template of the inputs, found by comparing what a page sent for two calls. */
import { fillAddress, isAddressTemplate } from '../../shared/address';
import { type Values, valueText } from '../../shared/inputs';
import { fillTemplate, inputsIn, type TemplatePart, toTemplate } from '../../shared/template';

export interface PlainRequest {
  url: string;
  /** With a body it is a POST. */
  body?: string;
}
export type RequestTemplate = PlainRequest;

type Encode = (text: string) => string;

/** Parameters that only get past caches. Any other that varies by itself rules a template out. */
const CACHE_BUSTER = /^(_|_?(t|ts|dc|cb|rnd|rand|random|nocache|cachebust(er)?|timestamp))=[\d.]{8,}$/i;
const MOST_CHOICES = 10_000;

const inAddress: Encode = (text) => encodeURIComponent(text.toWellFormed());
const inJson: Encode = (text) => JSON.stringify(text).slice(1, -1);
const isJson = (body: string): boolean => /^\s*[[{]/.test(body);

/** Spells as `encodeURIComponent` does what forms and browsers spell otherwise. */
function respell(text: string): string {
  return text.replace(/%(21|27|28|29|2A|7E)/gi, (escaped) => decodeURIComponent(escaped));
}

function tidyForm(form: string): string {
  const fields = form.split('&').filter((field) => !CACHE_BUSTER.test(field));
  return respell(fields.join('&').replaceAll('+', '%20'));
}

function tidy({ url, body }: PlainRequest): PlainRequest {
  const [, path = '', query = '', fragment = ''] = /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(url) ?? [];
  const form = tidyForm(query);
  return {
    url: `${respell(path)}${form && `?${form}`}${respell(fragment)}`,
    body: body === undefined || isJson(body) ? body : tidyForm(body),
  };
}

/** The template that gives `a` for the first value of each input, and `b` for the second. */
function align(a: string, b: string, holes: [name: string, inA: string, inB: string][]): string | undefined {
  let choices = MOST_CHOICES;
  const from = (startA: number, startB: number): TemplatePart[] | undefined => {
    for (let [i, j] = [startA, startB]; ; i++, j++) {
      for (const [input, inA, inB] of holes) {
        if (!a.startsWith(inA, i) || !b.startsWith(inB, j) || choices-- < 0) continue;
        const rest = from(i + inA.length, j + inB.length);
        if (rest) return [{ text: a.slice(startA, i) }, { input }, ...rest];
      }
      if (a[i] !== b[j]) return undefined;
      if (i >= a.length) return [{ text: a.slice(startA) }];
    }
  };
  const parts = from(0, 0);
  return parts && toTemplate(parts);
}

/** Undefined unless the two requests differ by exactly the inputs in `variable`, each of which must be in them. */
export function templateOf(
  first: [PlainRequest, Values],
  second: [PlainRequest, Values],
  variable: string[],
): RequestTemplate | undefined {
  const [a, b] = [tidy(first[0]), tidy(second[0])];
  const holes = (encode: Encode): [string, string, string][] =>
    variable.map((name) => [name, encode(valueText(first[1][name])), encode(valueText(second[1][name]))]);
  const url = align(a.url, b.url, holes(inAddress));
  if (url === undefined || !isAddressTemplate(url) || typeof a.body !== typeof b.body) return undefined;
  const body = a.body && align(a.body, b.body ?? '', holes(isJson(a.body) ? inJson : inAddress));
  if (typeof body !== typeof a.body) return undefined;
  const used = inputsIn(url).concat(inputsIn(body ?? ''));
  return variable.every((name) => used.includes(name)) ? { url, body } : undefined;
}

/** Undefined for a value that cannot go into an address. */
export function fillRequest({ url, body }: RequestTemplate, values: Values): PlainRequest | undefined {
  const textOf = (name: string): string => valueText(values[name]);
  const encode = /^\s*(\[|\{(?!\{[a-z]))/.test(body ?? '') ? inJson : inAddress;
  try {
    return { url: fillAddress(url, textOf), body: body && fillTemplate(body, (name) => encode(textOf(name))) };
  } catch {
    return undefined;
  }
}

/** Libraries differ in which of these they escape, and servers read both spellings alike. */
function loosely(text: string): string {
  return text.replace(/%(40|3A|24|2C|5B|5D|2F)/gi, (escaped) => decodeURIComponent(escaped));
}

export function isSameRequest(one: PlainRequest, other: PlainRequest | undefined): boolean {
  const spelled = (request: PlainRequest): string => {
    const { url, body } = tidy(request);
    const [path, ...rest] = url.split('?');
    return JSON.stringify([path, loosely(rest.join('?')), body && (isJson(body) ? body : loosely(body))]);
  };
  return other !== undefined && spelled(one) === spelled(other);
}

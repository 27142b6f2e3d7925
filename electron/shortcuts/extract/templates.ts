/** How one column's text is made from an item's values. Every way that fits the samples is kept. */
import { addTo, type Item, type Source } from './source';

/** The value of any of `keys`, which have always agreed, without the words before and after it. */
export interface Blank {
  keys: string[];
  before?: string;
  after?: string;
}
export type Template = (string | Blank)[];

export interface Example {
  item: Item;
  text: string;
}

const MOST_TEMPLATES = 12;
const MOST_TRIES = 20_000;
const MOST_WORDS = 24;
const MOST_ADDRESS = 200;

function fillBlank({ before = '', after = '' }: Blank, value: string | undefined): string | undefined {
  if (!value) return value;
  const fits = value.startsWith(before) && value.endsWith(after) && value.length > before.length + after.length;
  return fits ? value.slice(before.length, value.length - after.length) : undefined;
}

/** Undefined if its keys disagree, or it cannot be applied. */
export function fill(template: Template, item: Item): string | undefined {
  let text = '';
  for (const part of template) {
    if (typeof part === 'string') text += part;
    else {
      const value = item.value(part.keys[0] ?? '');
      const filled = fillBlank(part, value);
      if (filled === undefined || (!filled && template.length > 1)) return undefined;
      if (part.keys.some((key, at) => at > 0 && item.value(key) !== value)) return undefined;
      text += filled;
    }
  }
  return text;
}

function fits(template: Template, examples: Example[]): boolean {
  const plain = template.map((part) => (typeof part === 'string' ? part : { ...part, keys: part.keys.slice(0, 1) }));
  return examples.every(({ item, text }) => fill(plain, item) === text);
}

/** Keys by the values that they give for the examples. */
function alike(keys: string[], examples: Example[]): string[][] {
  const groups = new Map<string, string[]>();
  for (const key of keys) addTo(groups, JSON.stringify(examples.map(({ item }) => item.value(key))), key);
  return [...groups.values()];
}

/** What is left of the templates after more examples. */
export function narrow(templates: Template[], examples: Example[]): Template[] {
  const split = ([part, ...rest]: Template): Template[] => {
    if (part === undefined) return [[]];
    const heads = typeof part === 'string' ? [part] : alike(part.keys, examples).map((keys) => ({ ...part, keys }));
    return split(rest).flatMap((tail) => heads.map((head) => [head, ...tail]));
  };
  return templates.flatMap(split).filter((template) => fits(template, examples));
}

/** Constants are stored, so they must be too short and plain to be a value, a token or somebody's address. */
function isConstant(text: string, isAddress: boolean): boolean {
  if (!isAddress) return text.length <= MOST_WORDS && !/\d|\S@\S|\b(ago|now|today|yesterday)\b/i.test(text);
  const path = text.replace(/^\w+:\/\/[^/@]*\//, '/');
  return (
    text.length <= MOST_ADDRESS &&
    !/\d{3}|(?=[a-z]*\d)[a-z\d]{8}|[\w-]{25}|@|%40|(token|key|sig\w*|sess\w*|sid|auth\w*|secret)=[^&]/i.test(path)
  );
}

function sentences(
  groups: string[][],
  lead: Example,
  examples: Example[],
  mostParts: number,
  isAddress: boolean,
): Template[] {
  const found: Template[] = [];
  let tries = 0;
  const extend = (template: Template, rest: string, left: number): void => {
    if (++tries > MOST_TRIES) return;
    if (left === 0) {
      const whole = rest ? [...template, rest] : template;
      if (isConstant(rest, isAddress) && fits(whole, examples)) found.push(whole);
      return;
    }
    for (const keys of groups) {
      const value = lead.item.value(keys[0] ?? '') ?? '';
      for (let at = rest.indexOf(value); at >= 0 && at <= MOST_ADDRESS; at = rest.indexOf(value, at + 1)) {
        const words = rest.slice(0, at);
        if (isConstant(words, isAddress))
          extend([...template, ...(words ? [words] : []), { keys }], rest.slice(at + value.length), left - 1);
      }
    }
  };
  for (let parts = 1; parts <= mostParts && found.length === 0; parts++) extend([], lead.text, parts);
  return tries > MOST_TRIES ? [] : found;
}

/** Empty if the column cannot be had. A text is never taken for a constant, which would be a cache. */
export function induce(examples: Example[], attribute: string | undefined, { likely, mostParts }: Source): Template[] {
  const lead = examples.find(({ text }) => text);
  if (!lead) return [[]];
  const keys = lead.item.keys(attribute, lead.text);
  const where = (test: (value: string) => boolean): string[] => keys.filter((key) => test(lead.item.value(key) ?? ''));
  const exact = where((value) => value === lead.text).filter((key) =>
    examples.every(({ item, text }) => item.value(key) === text),
  );
  if (exact.length > 0) return [[{ keys: likely(exact) }]];
  // Only values that differ show which words are constant.
  if (examples.every(({ text }) => !text || text === lead.text)) return [];
  const cut = alike(
    where((value) => value.length <= lead.text.length + 2 * MOST_WORDS && value.includes(lead.text)),
    examples,
  ).flatMap((group) => {
    const value = lead.item.value(group[0] ?? '') ?? '';
    const at = value.indexOf(lead.text);
    const [before, after] = [value.slice(0, at), value.slice(at + lead.text.length)];
    const template = [{ keys: likely(group), before, after }];
    return isConstant(before, false) && isConstant(after, false) && fits(template, examples) ? [template] : [];
  });
  const inside = where((value) => value !== '' && lead.text.includes(value)).filter((key) =>
    examples.every(({ item, text }) => text.includes(item.value(key) || '\0')),
  );
  const isAddress = attribute === 'href' || attribute === 'src';
  const all =
    cut.length > 0 ? cut : sentences(alike(inside, examples).map(likely), lead, examples, mostParts, isAddress);
  return all.length > MOST_TEMPLATES ? [] : all;
}

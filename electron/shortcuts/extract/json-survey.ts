/** What in JSON could change what a page shows of it. */
import type { Notes } from './knowledge';
import { looksLikeState, soundsLikeNotice, withoutNumbers } from './wording';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

const NEW_FIELD = 'The site’s answer has a field, or a kind of value, not seen before.';
const NEW_STATE = 'A field that the page may go by has a value not seen before.';

export const isObject = (value: Json | undefined): value is { [key: string]: Json } =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function kindOf(value: Json): string {
  if (Array.isArray(value)) return value.length > 0 ? 'list' : 'empty list';
  if (isObject(value)) return `{${[...new Set(Object.keys(value).map(nameOf))].sort()}}`;
  if (typeof value === 'number') return `number ${Math.sign(value)}`;
  if (typeof value !== 'string') return `${value}`;
  // A page may hide what has run out, or is yet to come.
  if (/^\d{4}-\d\d-\d\d/.test(value)) return Date.parse(value) > Date.now() ? 'future' : 'past';
  return value.trim() ? 'text' : 'blank';
}

/** Keys such as ids and versions are data. */
const nameOf = (key: string): string => (/^\d|\d{3}|@.*\./.test(key) ? '*' : key);

/** What a page may treat in its own way when it shows a value. */
export function noteShown(place: string, value: Json, isInSentence: boolean, notes: Notes): void {
  const traits =
    typeof value === 'number'
      ? [
          Math.abs(value) >= 1000 && 'thousands',
          Math.abs(value) >= 1e6 && 'millions',
          !Number.isInteger(value) && 'fraction',
          isInSentence && value === 1 && 'one',
        ]
      : typeof value === 'string'
        ? [
            /<[a-z/!]|&#?\w+;/i.test(value) && 'markup',
            /[*`]|\]\(|\b_|~~|:\w+:/.test(value) && 'markdown',
            /^\s|\s$/.test(value) && 'padded',
          ]
        : [];
  for (const trait of traits) if (trait) notes.fact(`${place} ${trait}`, NEW_FIELD);
  // Pages shorten long texts, to a round length, and long runs of tags.
  const steps =
    typeof value === 'string' ? Math.ceil(value.length / 10) - 2 : Array.isArray(value) ? value.length - 1 : 0;
  for (let step = 1; step <= Math.min(steps, 100); step++)
    notes.fact(`${place} long ${step}`, 'A value is longer than any seen before, and the page may shorten it.');
}

/** `rows` are the lists that are read, and `shown` the texts and numbers that are read in them. */
export function surveyJson(root: Json, rows: Set<Json>, shown: Set<Json>, notes: Notes): void {
  const counts = [...rows].map((list) => (Array.isArray(list) ? list.length : -1));
  const isFlag = (place: string, value: string | number): boolean => {
    if (/(status|state|type|kind|stage|visibility)(_?id)?$/i.test(place)) return true;
    if (shown.has(value)) return false;
    return typeof value === 'string'
      ? looksLikeState(value)
      : place.includes('[]') && /^\d$/.test(`${value}`) && !place.endsWith('.id');
  };
  const enter = (value: Json, place: string, fields?: Map<string, (string | number)[]>): void => {
    notes.fact(`${place} ${kindOf(value)}`, NEW_FIELD);
    if (Array.isArray(value)) {
      const own = rows.has(value) ? new Map<string, (string | number)[]>() : undefined;
      for (const each of value) {
        if (!own || !Array.isArray(each)) enter(each, `${place}[]`, own ?? (fields && new Map()));
        else {
          notes.fact(`${place} cells ${each.length}`, NEW_FIELD);
          for (const [at, cell] of each.entries()) enter(cell, `${place}[${at}]`, own);
        }
      }
      for (const [field, values] of own ?? []) notes.order(field, values);
    } else if (isObject(value)) {
      for (const [key, each] of Object.entries(value)) enter(each, `${place}.${nameOf(key)}`, fields);
    } else if (value !== null) {
      if (fields && !fields.has(place)) fields.set(place, []);
      fields?.get(place)?.push(typeof value === 'boolean' ? Number(value) : value);
      if (typeof value === 'number')
        notes.value(
          place,
          !fields && counts.includes(value) ? 'count' : `${value}`,
          NEW_STATE,
          isFlag(place, value),
          `${value}`,
        );
      if (typeof value !== 'string') return;
      notes.value(place, notes.unasked(value), NEW_STATE, isFlag(place, value), value);
      if (!fields && soundsLikeNotice(value))
        notes.fact(`${place} says ${withoutNumbers(notes.unasked(value))}`, 'The site’s answer has a notice.');
    }
  };
  enter(root, '');
}

const NEXT =
  /^(has|is)?(next|more)(page|cursor|token|url|link|results|pagetoken|pageurl|offset)?$|^(is)?(truncated|incomplete(results)?)$|^continuation/;
const TOTAL =
  /^(total(count|results|items|hits|rows|records|elements|entries)?|count|numfound|nbhits|recordsfiltered)$/;
const PAGES = /^((total|num|nb)?pages|pagecount|lastpage)$/;

/** Whether the fields around the lists tell of rows beyond `count`. */
export function beyondJson(root: Json, count: number): 'more' | 'none' | undefined {
  const fields = (value: Json): [string, Json][] =>
    isObject(value)
      ? Object.entries(value).flatMap(([key, each]) => [
          [key.toLowerCase().replace(/[^a-z]/g, ''), each] as [string, Json],
          ...fields(each),
        ])
      : [];
  const says = fields(root).flatMap(([name, value]) => {
    if (NEXT.test(name)) return Boolean(value);
    if (TOTAL.test(name) && Number.isInteger(Number(value ?? Number.NaN))) return Number(value) > count;
    return PAGES.test(name) && typeof value === 'number' ? value > 1 : [];
  });
  return says.includes(true) ? 'more' : says.length > 0 ? 'none' : undefined;
}

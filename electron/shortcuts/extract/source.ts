/** What HTML and JSON have in common: lists of items, whose values are known by keys. */
import { hash } from 'node:crypto';
import type { Notes } from './knowledge';

/** Reading and learning hold up the host, so larger answers are left to the steps. */
export const MOST = { bytes: 5_000_000, depth: 200, nodes: 40_000, rows: 1000, facts: 20_000 } as const;

/** The list whose only item is the whole answer. Single values and panels are read from it. */
export const WHOLE = '';

/** The browser's settings, and where and when the answer came from. */
export interface Setting {
  locale: string;
  timeZone: string;
  url: string;
  at: number;
}

export interface Item {
  /** The ways to get a value out of it that may lead to `text`, for a column that reads this attribute, or words. */
  keys(attribute: string | undefined, text: string): string[];
  /** Undefined if the key cannot be applied. */
  value(key: string): string | undefined;
}

/** A list that is read, and the keys that are read in its items. */
export interface Use {
  list: string;
  keys: string[];
  /** Those that words follow, which may have a singular. */
  inSentences: string[];
}

export interface Source {
  /** A script may sort, cut or extend the rows before they show. */
  isScripted: boolean;
  /** The most values that one cell may be put together from. */
  mostParts: number;
  /** The keys of the lists that have this many items, the plainest first. */
  lists(count: number): string[];
  items(list: string): Item[];
  /** Whether a list's items are only parts of another's. */
  isWithin(list: string, outer: string): boolean;
  /** Of keys that gave the same values, those that the page may really be using. */
  likely(keys: string[]): string[];
  /** Notes all that could change how the answer shows. */
  survey(uses: Use[], notes: Notes): void;
  /** What the answer says of rows beyond those of this list. */
  beyond(list: string): 'more' | 'none' | undefined;
}

/** Why an answer cannot be read, in plain words. */
export class Surprise extends Error {}

/** What is stored in place of a site's words. */
export const digest = (text: string): string => hash('sha1', text, 'base64url').slice(0, 10);

export function cached<K, V>(cache: Map<K, V>, key: K, make: () => V): V {
  let value = cache.get(key);
  if (value === undefined) {
    value = make();
    cache.set(key, value);
  }
  return value;
}

export function addTo<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/**
 * What a task leaves in the browser is of two kinds. Credentials must be kept, since sites renew them and refuse the old
 * ones. Drafts and filters must not be, or the next run would meet them.
 */
import { isFields } from '../../shared/fields';
import { holds, isUpkeep, looksOpaque, namesCredential, namesView } from './credentials';
import type { Session } from './session';

type Item = { name: string; value: string };
type Cookie = Session['cookies'][number];

interface Task {
  values: readonly string[];
  /** Signing in stores things of every look, so then only what is plainly a view is put back. */
  hasSignedIn: boolean;
}

const DEEPEST = 12;

function parsed(text: unknown): unknown {
  if (typeof text !== 'string' || !/^[{["]/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function hasCredential(name: string, held: unknown, task: Task, depth = 0): boolean {
  const value = parsed(held);
  if (value === undefined || (namesView(name) && !namesCredential(name))) return false;
  if (typeof value !== 'object' || value === null) {
    const text = String(value);
    return looksOpaque(text, task.values) || (namesCredential(name) && !namesView(name) && !isUpkeep(name, text));
  }
  return depth < DEEPEST && Object.entries(value).some(([key, part]) => hasCredential(key, part, task, depth + 1));
}

/** The value to keep under this name: the new one, the old one, or for an object a part of each. */
function sifted(name: string, before: unknown, now: unknown, task: Task, depth = 0): unknown {
  if (before === now) return now;
  const [old, fresh] = [parsed(before), parsed(now)];
  // A site expects its objects whole, so a part is put back only where there is one to put.
  if (isFields(old) && isFields(fresh) && depth < DEEPEST && (!namesView(name) || namesCredential(name))) {
    const keys = [...new Set([...Object.keys(fresh), ...Object.keys(old)])];
    const merged = Object.fromEntries(keys.map((key) => [key, sifted(key, old[key], fresh[key], task, depth + 1)]));
    if (keys.every((key) => merged[key] === fresh[key])) return now;
    if (keys.every((key) => merged[key] === old[key])) return before;
    return typeof now === 'string' ? JSON.stringify(merged) : merged;
  }
  const text = typeof now === 'string' ? now : (JSON.stringify(now) ?? '');
  const isView = namesView(name) || holds(text, task.values);
  // A credential that the site has removed stays removed.
  if (hasCredential(name, now, task) || (!isView && hasCredential(name, before, task))) return now;
  return !isView && (task.hasSignedIn || isUpkeep(name, text)) ? now : before;
}

function siftItems(before: Item[] = [], now: Item[], task: Task): Item[] {
  const [old, fresh] = [before, now].map((items) => new Map(items.map(({ name, value }) => [name, value])));
  return [...new Set([...before, ...now].map(({ name }) => name))].flatMap((name) => {
    const kept = sifted(name, old?.get(name), fresh?.get(name), task);
    return typeof kept === 'string' ? [{ name, value: kept }] : [];
  });
}

export function cookieKey({ domain, path, name }: Cookie): string {
  return JSON.stringify([domain, path, name]);
}

/** A new session comes with cookies of every look, such as the one that picks its server. Those are kept with it. */
function siftCookies(before: Cookie[] = [], now: Cookie[], { values, hasSignedIn }: Task): Cookie[] {
  const old = new Map(before.map((cookie) => [cookieKey(cookie), cookie]));
  const isNew = (cookie: Cookie): boolean => old.get(cookieKey(cookie))?.value !== cookie.value;
  const isCredential = ({ name, value }: Cookie): boolean =>
    namesCredential(name) || (!namesView(name) && looksOpaque(value, values));
  const isRenewed = hasSignedIn || now.some((each) => isNew(each) && (each.httpOnly || namesCredential(each.name)));
  return now.flatMap((cookie) => {
    const { name, value, httpOnly } = cookie;
    if (!isNew(cookie) || isCredential(cookie)) return cookie;
    const isView = namesView(name) || holds(value, values) || !(isRenewed || httpOnly || isUpkeep(name, value));
    return isView ? (old.get(cookieKey(cookie)) ?? []) : cookie;
  });
}

/** The session to save after a task that was given these values: the saved one, with the credentials as they are now. */
export function withoutLeftovers(
  saved: Session | undefined,
  now: Session,
  typed: readonly string[],
  hasSignedIn: boolean,
): Session {
  const task = { values: typed.filter((value) => value.trim() !== ''), hasSignedIn };
  const local = new Map(saved?.origins.map(({ origin, localStorage }) => [origin, localStorage]));
  return {
    cookies: siftCookies(saved?.cookies, now.cookies, task),
    origins: now.origins.map((entry) => ({
      ...entry,
      localStorage: siftItems(local.get(entry.origin), entry.localStorage, task),
    })),
    sessionStorage: Object.fromEntries(
      Object.entries(now.sessionStorage).map(([origin, items]) => [
        origin,
        siftItems(saved?.sessionStorage[origin], items, task),
      ]),
    ),
  };
}

/** Whether the session has a credential that it did not have before, as after signing in without a password. */
export function hasNewCredential(saved: Session | undefined, now: Session, typed: readonly string[]): boolean {
  const task = { values: typed, hasSignedIn: false };
  const credentialsOf = (session?: Session): string[] =>
    [
      ...(session?.cookies ?? []),
      ...(session?.origins.flatMap(({ localStorage }) => localStorage) ?? []),
      ...Object.values(session?.sessionStorage ?? {}).flat(),
    ].flatMap(({ name, value }) => (hasCredential(name, value, task) ? name : []));
  const known = credentialsOf(saved);
  return credentialsOf(now).some((name) => !known.includes(name));
}

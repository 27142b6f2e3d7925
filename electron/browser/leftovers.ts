/**
 * What a task leaves in the browser is of two kinds. Credentials must be kept, since sites renew them and refuse the old
 * ones. Drafts and filters must not be, or the next run would meet them.
 */
import type { Session } from './session';

type Item = { name: string; value: string };
type Cookie = Session['cookies'][number];

const CREDENTIAL_NAME =
  /token|jwt|auth(?!or)|credential|session|secret|csrf|xsrf|expir|\bsid\b|log(ged)?_?in|oidc|msal/i;
const VIEW_NAME = /draft|filter|search|query|sort|autosave|unsaved|recent/i;
const OPAQUE = /^(?=.*\d)(?=.*[a-z])(Bearer )?[\w.~+/=%:|-]{20,}$/i;
/** A shorter value turns up by chance inside other texts. */
const SHORTEST_PART = 4;
const DEEPEST = 12;

function parsed(text: unknown): unknown {
  if (typeof text !== 'string' || !/^[{["]/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function credentialsIn(name: string, held: unknown, depth = 0): string[] {
  const value = parsed(held);
  if (typeof value === 'object' && value !== null)
    return depth < DEEPEST ? Object.entries(value).flatMap(([key, part]) => credentialsIn(key, part, depth + 1)) : [];
  const text = String(value);
  return OPAQUE.test(text) || (CREDENTIAL_NAME.test(name) && !VIEW_NAME.test(name)) ? [`${name}=${text}`] : [];
}

function credentialsOf(session: Session | undefined): string {
  const items = [
    ...(session?.origins.flatMap(({ localStorage }) => localStorage) ?? []),
    ...Object.values(session?.sessionStorage ?? {}).flat(),
  ];
  return JSON.stringify(items.flatMap(({ name, value }) => credentialsIn(name, value)).sort());
}

function holds(held: unknown, values: readonly string[]): boolean {
  const text = (typeof held === 'string' ? held : (JSON.stringify(held) ?? '')).toLowerCase();
  return values.some((value) =>
    [value, JSON.stringify(value).slice(1, -1), new URLSearchParams({ '': value }).toString().slice(1)]
      .flatMap((form) => [form, form.replaceAll('+', '%20')])
      .some((form) => (value.length < SHORTEST_PART ? text === form.toLowerCase() : text.includes(form.toLowerCase()))),
  );
}

/** The value to keep under this name: the new one, the old one, or for an object a part of each. */
function sifted(name: string, before: unknown, now: unknown, values: readonly string[], depth = 0): unknown {
  if (before === now) return now;
  const hasCredential = credentialsIn(name, now).length > 0;
  if (!VIEW_NAME.test(name) && !holds(now, values)) {
    if (!isRecord(parsed(now))) return now;
  } else if (!hasCredential) return before;
  const [old, fresh] = [parsed(before), parsed(now)];
  if (!isRecord(fresh) || depth >= DEEPEST) return VIEW_NAME.test(name) ? before : now;
  // A site expects its objects whole, so a part is put back only where there is one to put.
  if (!isRecord(old)) return VIEW_NAME.test(name) ? before : now;
  const parts = Object.entries(fresh).map(([key, part]) => [key, sifted(key, old[key], part, values, depth + 1)]);
  if (parts.every(([key, part]) => part === fresh[key as string])) return now;
  const merged = Object.fromEntries(parts);
  return typeof now === 'string' ? JSON.stringify(merged) : merged;
}

function siftItems(before: Item[] = [], now: Item[], values: readonly string[]): Item[] {
  const old = new Map(before.map(({ name, value }) => [name, value]));
  return now.flatMap(({ name, value }) => {
    const kept = sifted(name, old.get(name), value, values);
    return typeof kept === 'string' ? [{ name, value: kept }] : [];
  });
}

export function cookieKey({ domain, path, name }: Cookie): string {
  return JSON.stringify([domain, path, name]);
}

/** Servers depend on cookies of every look, so only those that plainly hold a view are put back. */
function siftCookies(before: Cookie[] = [], now: Cookie[], values: readonly string[]): Cookie[] {
  const old = new Map(before.map((cookie) => [cookieKey(cookie), cookie]));
  return now.flatMap((cookie) => {
    const { name, value } = cookie;
    const isView = !CREDENTIAL_NAME.test(name) && (VIEW_NAME.test(name) || holds(value, values));
    const earlier = old.get(cookieKey(cookie));
    return isView && earlier?.value !== value ? (earlier ?? []) : cookie;
  });
}

/**
 * The session to save after a task that was given these values. The saved storage stands unless the task signed in or
 * a credential in it was renewed. Then the new storage is taken, without what looks like a draft or a filter.
 */
export function withoutLeftovers(
  saved: Session | undefined,
  now: Session,
  typed: readonly string[],
  hasSignedIn: boolean,
): Session {
  const values = typed.filter((value) => value.trim() !== '');
  const cookies = siftCookies(saved?.cookies, now.cookies, values);
  const isRenewed = hasSignedIn || credentialsOf(saved) !== credentialsOf(now);
  const keep = (before: Item[] | undefined, items: Item[]): Item[] =>
    isRenewed ? siftItems(before, items, values) : (before ?? []);
  const local = new Map(saved?.origins.map(({ origin, localStorage }) => [origin, localStorage]));
  return {
    cookies,
    origins: now.origins.map((entry) => ({
      ...entry,
      localStorage: keep(local.get(entry.origin), entry.localStorage),
    })),
    sessionStorage: Object.fromEntries(
      Object.entries(now.sessionStorage).map(([origin, items]) => [origin, keep(saved?.sessionStorage[origin], items)]),
    ),
  };
}

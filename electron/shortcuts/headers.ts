/** The headers of a shortcut's request. One that carries a token is stored as the place where the site keeps it. */
import type { Session } from '../browser/session';

export type HeaderSource = string | { before: string; place: string };

/** The sender sets these itself. */
const MANAGED = /^(:|cookie$|host$|content-length$|connection$|accept-encoding$|if-|range$|proxy-|sec-ch-|referer$)/;
const TRACING = /trace|request-id|correlation|baggage|newrelic|datadog|current-url/;
const SHORTEST_TOKEN = 8;
const DEEPEST = 6;

function* textsIn(place: string, value: unknown, depth = 0): Generator<[string, string]> {
  if (depth > DEEPEST) return;
  if (typeof value === 'object' && value) {
    for (const [key, each] of Object.entries(value)) yield* textsIn(`${place}\n${key}`, each, depth + 1);
  }
  if (typeof value !== 'string' || value.length < SHORTEST_TOKEN) return;
  yield [place, value];
  try {
    const inner: unknown = /^[[{"]/.test(value) ? JSON.parse(value) : decodeURIComponent(value);
    if (inner !== value) yield* textsIn(`${place}\n`, inner, depth + 1);
  } catch {
    // It is plain text.
  }
}

function placesIn(session: Session | undefined): Map<string, string> {
  const stores = [
    ...(session?.origins ?? []).map(({ origin, localStorage }) => [`local ${origin}`, localStorage] as const),
    ...Object.entries(session?.sessionStorage ?? {}).map(([origin, items]) => [`tab ${origin}`, items] as const),
    ...(session?.cookies ?? []).map((cookie) => [`cookie ${cookie.domain}`, [cookie]] as const),
  ];
  return new Map(
    stores.flatMap(([store, items]) => items.flatMap(({ name, value }) => [...textsIn(`${store}\n${name}`, value)])),
  );
}

/** From the headers of two like requests. Undefined if one cannot be made again, as a signature cannot. */
export function headerSources(
  earlier: Record<string, string>,
  latest: Record<string, string>,
  session: Session | undefined,
): Record<string, HeaderSource> | undefined {
  const places = [...placesIn(session)];
  const sources: Record<string, HeaderSource> = {};
  for (const [name, value] of Object.entries(latest)) {
    if (MANAGED.test(name) || TRACING.test(name)) continue;
    const before = /^\w+ /.exec(value)?.[0] ?? '';
    const mayBeToken = /auth|token|[cx]srf|key|session|^x-/.test(name);
    const place = mayBeToken && places.find(([, text]) => before + text === value)?.[0];
    if (!place && (earlier[name] !== value || name === 'authorization')) return undefined;
    sources[name] = place ? { before, place } : value;
  }
  return sources;
}

/** Without a session, the headers that carry tokens are left out. */
export function fillHeaders(sources: Record<string, HeaderSource>, session?: Session): Record<string, string> {
  let places: Map<string, string> | undefined;
  return Object.fromEntries(
    Object.entries(sources).flatMap(([name, source]) => {
      if (typeof source === 'string') return [[name, source]];
      places ??= placesIn(session);
      const token = places.get(source.place);
      return token === undefined ? [] : [[name, source.before + token]];
    }),
  );
}

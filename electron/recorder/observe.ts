/** Working out what each action caused. */
import type { Effects, ExpectedRequest } from '../../shared/steps';
import { carries, decoded, isTelemetry } from '../browser/exchanges';
import { type Exchange, isSameSite } from '../browser/traffic';
import { type Hearing, hearingOf } from './hearing';
import type { Entry, Happening, Journal } from './journal';

export { carries };

/** After a silence this long, a mere change is no longer an answer, and after the second not even new content is. */
const LONGEST_PAUSE_MS = { change: 1500, content: 10_000 };
/** A request that is open for this long, while the person has moved on, is a long poll. */
const LONG_POLL_MS = 3000;
/** A message that gets no answer belongs to an action for this long, which covers the usual debounce. */
const UNANSWERED_MS = 1500;

/** An entry with what it caused. */
export interface Observed {
  entry: Entry;
  effects: Effects;
  /** Its page and data requests. */
  exchanges: Exchange[];
  /** The exchange behind each of `effects.requests`. */
  expected: Exchange[];
  /** The page changed within a moment. */
  reacted: boolean;
  openedChooser?: boolean;
  downloaded?: boolean;
  /** What it sent that replay does not wait for: the forms of frames, and what looks like analytics. */
  asides?: Exchange[];
  /** What it sent over sockets. */
  messages?: string[];
  heard?(): Hearing;
}

/** Ids and typed values vary, so a path segment that holds either stands for any. */
export function patternOf({ method, url }: Exchange, values: readonly string[]): ExpectedRequest {
  const { origin, pathname } = new URL(url);
  const varies = (segment: string): boolean =>
    (/\d/.test(segment) && !/^v\d$/.test(segment)) ||
    segment.length > 40 ||
    values.some((value) => value.length > 1 && decoded(segment).includes(value.toLowerCase()));
  return {
    method,
    address:
      origin +
      pathname
        .split('/')
        .map((segment) => (varies(segment) ? '*' : segment))
        .join('/'),
  };
}

/** Follows the chain of reactions from the action until it breaks. Time spent waiting for the network is no pause. */
function followChain(from: number, exchanges: Exchange[], happenings: Happening[]): { lagMs?: number; until: number } {
  const links = [
    ...exchanges.map(({ startedAt, endedAt, answeredAt, kind }) => ({
      at: startedAt,
      end: endedAt ?? answeredAt ?? startedAt,
      isContent: kind !== 'asset',
    })),
    ...happenings.map((happening) => ({
      at: happening.at,
      end: happening.at,
      isContent: happening.kind !== 'reaction' || happening.added,
    })),
  ].sort((a, b) => a.at - b.at);
  let until = from;
  let lagMs: number | undefined;
  for (const { at, end, isContent } of links) {
    const pause = Math.max(0, at - until);
    if (pause > (isContent ? LONGEST_PAUSE_MS.content : LONGEST_PAUSE_MS.change)) continue;
    lagMs = Math.round(Math.max(lagMs ?? 0, pause));
    until = Math.max(until, end);
  }
  return { lagMs, until };
}

function pageEffect(entry: Entry, happenings: Happening[]): Effects['page'] {
  const own = happenings.filter(({ tab }) => tab === entry.tab);
  if (own.some(({ kind }) => kind === 'close')) return 'close';
  if (happenings.some(({ kind }) => kind === 'tab')) return 'tab';
  if (entry.deed.kind === 'open' || entry.deed.kind === 'history') return undefined;
  if (own.some(({ kind }) => kind === 'load')) return 'load';
  return own.some((happening) => happening.kind === 'route' && happening.url !== entry.url) ? 'route' : undefined;
}

/** Leaving the page cancels a body that was never read. */
function isUnread({ endedAt, failure }: Exchange): boolean {
  return endedAt === undefined || failure !== undefined;
}

function unique(patterns: ExpectedRequest[]): ExpectedRequest[] {
  return [...new Map(patterns.map((pattern) => [JSON.stringify(pattern), pattern])).values()].slice(0, 20);
}

function observeOne(
  entry: Entry,
  end: number,
  journal: Journal,
  sites: string[],
  values: string[],
  now: number,
): Observed {
  const inWindow = (at: number): boolean => at >= entry.at && at < end;
  const key = (exchange: Exchange): string =>
    `${exchange.method} ${exchange.url.replace(/\d{6,}/g, '')} ${exchange.body}`;
  const all = journal.exchanges.filter((exchange) => inWindow(exchange.startedAt) && !isTelemetry(exchange));
  const counts = Map.groupBy(all, key);
  const isBackground = (exchange: Exchange): boolean => {
    // The answer to a worker's script is never reported.
    if (exchange.kind === 'asset') return exchange.answeredAt === undefined && exchange.failure === undefined;
    if (exchange.kind !== 'data' || values.some((value) => value.length > 2 && carries(exchange, value))) return false;
    const answeredAt = exchange.answeredAt ?? exchange.endedAt ?? now;
    return (
      (counts.get(key(exchange))?.length ?? 0) >= 3 ||
      (answeredAt > Math.min(end, now - 1) && answeredAt - exchange.startedAt > LONG_POLL_MS)
    );
  };
  const happenings = journal.happenings.filter(({ at }) => inWindow(at));
  const foreground = all.filter((exchange) => !isBackground(exchange));
  const { lagMs, until } = followChain(
    entry.at,
    foreground,
    happenings.filter(({ kind }) => kind !== 'download'),
  );
  const chained = happenings.filter(({ at }) => at <= until);
  const reactions = chained.filter((happening) => happening.kind === 'reaction');
  const exchanges = foreground.filter(({ startedAt, kind }) => startedAt <= until && kind !== 'asset');
  // Another company's server matters when it is given a value, or when the page changes on its answer.
  const matters = (exchange: Exchange): boolean =>
    isSameSite(exchange.url, sites) ||
    (exchange.status === 200 &&
      reactions.some(({ at, added }) => added && Math.abs(at - (exchange.endedAt ?? 0)) < 100));
  const answered = exchanges.filter(
    (exchange) => exchange.kind === 'data' && (exchange.status ?? 500) < 400 && matters(exchange),
  );
  const expected = [
    ...new Map(answered.map((exchange) => [JSON.stringify(patternOf(exchange, values)), exchange])).values(),
  ].slice(0, 20);
  const background = unique(all.filter(isBackground).map((exchange) => patternOf(exchange, values)));
  const messages = journal.socketMessages.filter(({ at }) => inWindow(at) && at <= until + 100);
  const dialogs = chained.flatMap((happening) => (happening.kind === 'dialog' ? [happening.dialog] : [])).slice(0, 20);
  const status = exchanges.findLast(({ kind }) => kind === 'page')?.status ?? 0;
  const downloaded = happenings.some(({ kind }) => kind === 'download') || exchanges.some(({ isPdf }) => isPdf);
  // A click on a file field is no entry, so its chooser must not go to the click that led to its page.
  const first = chained.find(({ kind, tab }) => tab === entry.tab && (kind === 'chooser' || kind === 'load'));
  const openedChooser = entry.deed.kind === 'click' && first?.kind === 'chooser';
  const effects: Effects = {
    // Whether a file opens a tab on its way differs between browsers.
    page: downloaded ? undefined : pageEffect(entry, chained),
    status: status >= 400 && status < 600 ? status : undefined,
    requests:
      expected.length > 0
        ? expected.map((exchange) => ({ ...patternOf(exchange, values), unread: isUnread(exchange) || undefined }))
        : undefined,
    background: background.length > 0 ? background : undefined,
    busy: (reactions.some(({ busy }) => busy) && reactions.at(-1)?.busy === false) || undefined,
    socket: (messages.some(({ sent }) => sent) && messages.at(-1)?.sent === false) || undefined,
    // The time that a person takes over a question is theirs, not the page's.
    lagMs: dialogs.length > 0 ? 0 : lagMs,
    dialogs: dialogs.length > 0 ? dialogs : undefined,
  };
  const observed: Observed = {
    entry,
    effects,
    exchanges,
    expected,
    downloaded,
    openedChooser,
    reacted: entry.isAnswered === true || reactions.some(({ at }) => at - entry.at < 700),
    asides: journal.exchanges.filter(
      (each) => inWindow(each.startedAt) && each.method !== 'GET' && (each.kind === 'asset' || isTelemetry(each)),
    ),
    messages: journal.socketMessages.flatMap(({ at, text }) =>
      text !== undefined && inWindow(at) && at <= until + UNANSWERED_MS ? text : [],
    ),
    heard: () => hearingOf(observed, Math.min(end, now), journal, sites),
  };
  return observed;
}

/** Pointing at something does nothing to the page, so whatever follows it still answers the action before. */
function acts({ deed }: Entry): boolean {
  return deed.kind !== 'read' && deed.kind !== 'wait' && deed.kind !== 'expect';
}

export function observe(journal: Journal, sites: string[], now: number): Observed[] {
  const values = journal.entries.flatMap(({ deed }) =>
    (deed.kind === 'type' || deed.kind === 'choose') && typeof deed.value === 'string' ? [deed.value] : [],
  );
  return journal.entries.flatMap((entry, index) => {
    if (entry.void) return [];
    if (!acts(entry)) return [{ entry, effects: {}, exchanges: [], expected: [], reacted: false }];
    const end = journal.entries.slice(index + 1).find(acts)?.at ?? Infinity;
    return [observeOne(entry, end, journal, sites, values, now)];
  });
}

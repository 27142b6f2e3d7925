/** When a route may answer a call. */
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Flow } from '../../shared/flow';
import type { Values } from '../../shared/inputs';
import type { RunResult } from '../../shared/run';
import type { Sample } from './evidence';
import type { Pair } from './finding';
import type { Route, Way } from './learned';
import { covers, join, kindOfResult, kindOfValues, listsIn, type Proven } from './proven';
import { fillRequest, isSameRequest } from './template';

const HOUR_MS = 3_600_000;
/** Before the first recheck, the second, and so on. */
const CALLS_BETWEEN = [3, 10, 25, 50, 100, 200];
const HOURS_BETWEEN = [6, 12, 24, 48, 96, 168];
/** A year, or seconds since 1970: the page may have worked it out from the clock. */
const DATED = /(?<!\d)(20\d\d|[12]\d{9}(\d{3})?|20\d{6})(?!\d)/;

const pinnedOf = (variable: string[], values: Values): Values =>
  Object.fromEntries(Object.entries(values).filter(([name]) => !variable.includes(name)));

export function kindOfSample(flow: Flow, { way, variable }: Pick<Route, 'way' | 'variable'>, sample: Sample): Proven {
  const ofValues = kindOfValues(flow, variable, sample.values);
  return way.kind === 'request' ? join(ofValues, kindOfResult(variable, sample.values, sample.result)) : ofValues;
}

export function newRoute(flow: Flow, way: Way, { samples, variable }: Pair, revision: number): Route {
  const [, { values, taken }] = samples;
  return {
    id: randomUUID(),
    way,
    variable,
    pinned: pinnedOf(variable, values),
    proven: join(...samples.map((sample) => kindOfSample(flow, { way, variable }, sample))),
    taken,
    revision,
    checkedAt: Date.now(),
    rechecks: 0,
    servedSinceCheck: 0,
    misses: 0,
  };
}

export function fits({ variable, pinned }: Route, values: Values): boolean {
  return variable.every((name) => name in values) && isDeepStrictEqual(pinnedOf(variable, values), pinned);
}

export function knowsValues(flow: Flow, route: Route, values: Values): boolean {
  return covers(route.proven, kindOfValues(flow, route.variable, values));
}

/** The page itself did what the route would do for these values. */
export function wasTaken({ way }: Route, { values, address, requests }: Sample): boolean {
  const filled = fillRequest(way.template, values);
  return (way.kind === 'address' ? [{ url: address }] : requests).some((each) => isSameRequest(each, filled));
}

export function isDue(flow: Flow, route: Route, revision: number, now = Date.now()): boolean {
  const { rechecks, servedSinceCheck, checkedAt, way } = route;
  const stage = Math.min(rechecks, CALLS_BETWEEN.length - 1);
  const dayOf = (at: number): string => new Date(at).toLocaleDateString('en', { timeZone: flow.browser.timeZone });
  return (
    route.isDoubted === true ||
    route.revision !== revision ||
    servedSinceCheck >= (CALLS_BETWEEN[stage] ?? 0) ||
    Math.abs(now - checkedAt) >= (HOURS_BETWEEN[stage] ?? 0) * HOUR_MS ||
    (DATED.test(way.template.url.replace(/^\w+:\/\/[^/]*/, '') + way.template.body) && dayOf(now) !== dayOf(checkedAt))
  );
}

/** A sentence for people, if only the steps can be trusted with this result. */
export function doubtOf(
  route: Route,
  { values, rowLimit }: Pick<Sample, 'values' | 'rowLimit'>,
  result: RunResult,
): string | undefined {
  const { way, proven, variable, pageRows } = route;
  if (way.kind === 'address') return undefined;
  for (const [name, { length }] of listsIn(result)) {
    if (length > rowLimit) return 'There are more rows than were asked for.';
    if (length >= (pageRows?.[name] ?? Infinity)) return 'The list may go on over further pages.';
  }
  if (covers(proven, kindOfResult(variable, values, result))) return undefined;
  return 'The shortcut had not yet been proven with rows like these.';
}

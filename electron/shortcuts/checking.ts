/** Compares a route with a run by steps. */
import { isDeepStrictEqual } from 'node:util';
import type { Sample } from './evidence';
import { widenExtraction } from './extract';
import { agrees } from './finding';
import type { Route } from './learned';
import { isEmpty, join, listsIn } from './proven';
import { doubtOf, isDue, kindOfSample, knowsValues, wasTaken } from './routes';
import type { Found, Trip } from './trip';

/** `stale`: it no longer works, and another may be learned. `wrong`: it gave another result than the steps. */
export type Verdict = Partial<Route> | 'stale' | 'wrong';

const MOST_MISSES = 5;

/** The rows of the lists of which the shortcut gave only the start. Undefined if it differs in another way. */
function firstPages({ result }: Found, sample: Sample): Record<string, number> | undefined {
  const short = listsIn(result).filter(
    ([name, rows]) => sample.partial.includes(name) || rows.length < (sample.result[name]?.length ?? 0),
  );
  const starts = Object.fromEntries(short.map(([name, rows]) => [name, sample.result[name]?.slice(0, rows.length)]));
  if (!isDeepStrictEqual(result, { ...sample.result, ...starts })) return undefined;
  return Object.fromEntries(short.map(([name, rows]) => [name, rows.length]));
}

export async function check(trip: Trip, route: Route, sample: Sample, revision: number): Promise<Verdict> {
  const { flow } = trip;
  const isKnown = knowsValues(flow, route, sample.values);
  const miss = (): Verdict => {
    if (isEmpty(sample.result)) return {};
    return route.misses + 1 >= MOST_MISSES ? 'stale' : { misses: route.misses + 1 };
  };
  const isAsThePage = wasTaken(route, sample);
  // A new kind of value is never sent in a way in which the page did not send it.
  if (!isAsThePage && !isKnown) return {};
  let { way } = route;
  let arrival = await trip.take(way, sample);
  if (way.kind === 'request' && arrival.answer && sample.partial.length === 0 && !isEmpty(sample.result)) {
    const extraction = widenExtraction(way.extraction, { ...arrival.answer, result: sample.result });
    if (!extraction) return miss();
    way = { ...way, extraction };
    arrival = await trip.take(way, sample);
    if (!agrees(arrival, sample)) return miss();
  }
  if ('surprise' in arrival) return miss();
  if (!agrees(arrival, sample)) {
    if (way.kind === 'address') return 'wrong';
    if (listsIn(arrival.result).some(([, rows]) => rows.length > sample.rowLimit)) return {};
    const wouldHaveAnswered = isKnown && !doubtOf(route, sample, arrival.result);
    const pages = !wouldHaveAnswered && firstPages(arrival, sample);
    return pages ? { pageRows: { ...route.pageRows, ...pages } } : 'wrong';
  }
  if (!isAsThePage) return 'stale';
  const wasDue = isDue(flow, { ...route, isDoubted: false }, revision);
  return {
    way,
    proven: join(route.proven, kindOfSample(flow, route, sample)),
    revision,
    checkedAt: Date.now(),
    rechecks: route.rechecks + Number(wasDue),
    misses: 0,
    isDoubted: false,
    ...(wasDue && { servedSinceCheck: 0 }),
  };
}

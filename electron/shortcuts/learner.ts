/** What is done with a run by steps, after its caller has the answer. */

import { check } from './checking';
import type { Sample } from './evidence';
import { findAddress, findRequest, pairsOf } from './finding';
import { type Learned, MOST_TRIES, type Route } from './learned';
import { fits, newRoute } from './routes';
import type { Trip } from './trip';

export interface Lesson {
  trip: Trip;
  sample: Sample;
  earlier: Sample[];
  /** Of the sign-in. */
  revision: number;
  /** As it is stored now. */
  learned(): Learned;
  change(edit: (learned: Learned) => void): void;
}

const MOST_ROUTES = 12;
const MOST_PAIRS = 3;
const REST_MS = 24 * 3_600_000;

async function recheck({ trip, sample, revision, change }: Lesson, route: Route): Promise<void> {
  const verdict = await check(trip, route, sample, revision);
  change((learned) => {
    if (verdict === 'wrong') {
      learned.routes = [];
      learned.dropped = 'It gave a different result from the steps.';
    } else if (verdict === 'stale') learned.routes = learned.routes.filter(({ id }) => id !== route.id);
    else learned.routes = learned.routes.map((each) => (each.id === route.id ? { ...each, ...verdict } : each));
  });
}

/** A request takes the place of an address, if later runs show one. */
async function search({ trip, sample, earlier, revision, learned, change }: Lesson): Promise<void> {
  const { routes, failed, dropped } = learned();
  const present = routes.find((route) => fits(route, sample.values));
  const isResting = failed && failed.times >= MOST_TRIES && Date.now() - failed.at < REST_MS;
  const pairs = pairsOf(trip.flow, sample, earlier).slice(0, MOST_PAIRS);
  if (dropped || isResting || present?.way.kind === 'request' || pairs.length === 0) return;
  const find = async (): Promise<Route | undefined> => {
    for (const finder of present ? [findRequest] : [findRequest, findAddress]) {
      for (const pair of pairs) {
        const way = await finder(trip, pair);
        if (way) return newRoute(trip.flow, way, pair, revision);
      }
    }
    return undefined;
  };
  const route = await find();
  change((now) => {
    if (route) now.routes = [route, ...now.routes.filter(({ id }) => id !== present?.id)].slice(0, MOST_ROUTES);
    const reason = 'No single address or request on this site gave the same results as the steps.';
    now.failed = route ? undefined : { times: (now.failed?.times ?? 0) + 1, at: Date.now(), reason };
  });
}

export async function learnFrom(lesson: Lesson): Promise<void> {
  const route = lesson.learned().routes.find((each) => fits(each, lesson.sample.values));
  if (route) await recheck(lesson, route);
  await search(lesson);
}

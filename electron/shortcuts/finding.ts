/** Finds a way from two runs by steps, and proves it by taking it for the inputs of both. */
import { isDeepStrictEqual } from 'node:util';
import type { Flow } from '../../shared/flow';
import { valueText } from '../../shared/inputs';
import { namesAWrite } from '../changes/requests';
import { needsPage, partsOf } from './eligibility';
import { type Sample, type Seen, sharedRequests } from './evidence';
import { learnExtraction } from './extract';
import { headerSources } from './headers';
import type { FixedRequest, Way } from './learned';
import { isEmpty, listsIn } from './proven';
import { fillRequest, isSameRequest, templateOf } from './template';
import { type Access, type Arrival, answerOf, type Trip } from './trip';
import { findWitness } from './witness';

export interface Pair {
  samples: [earlier: Sample, latest: Sample];
  /** The inputs in which they differ. */
  variable: string[];
}

const MOST_CANDIDATES = 3;
const RESETS = /\b(clear|reset|all|filters?|sort|order|mode|view|switch|select|show)\b/i;
const SUGGESTS = /suggest|complete|typeahead|hint/i;
const LONGEST_APPROACH = 8;

export function agrees(arrival: Arrival, { result, partial }: Sample): boolean {
  return 'result' in arrival && isDeepStrictEqual([arrival.result, arrival.partial], [result, partial]);
}

/** A heading that repeats the word is no difference while the rows are the same. */
function differ(a: Sample, b: Sample): boolean {
  const [lists, others] = [listsIn(a.result), listsIn(b.result)];
  return lists.length > 0 ? !isDeepStrictEqual(lists, others) : !isDeepStrictEqual(a.result, b.result);
}

/** The earlier runs that can prove a way together with the latest, those with more differing inputs first. */
export function pairsOf({ inputs }: Flow, latest: Sample, earlier: Sample[]): Pair[] {
  const pairs = earlier.flatMap((other): Pair[] => {
    const both = (name: string) => [other.values[name], latest.values[name]] as const;
    const variable = inputs.map(({ name }) => name).filter((name) => !isDeepStrictEqual(...both(name)));
    const isPlain = variable.flatMap(both).every((value) => !Array.isArray(value) && valueText(value) !== '');
    const areDistinct =
      new Set(variable.map((name) => JSON.stringify(both(name).map(String)))).size === variable.length;
    const isProof = !isEmpty(other.result) && !isEmpty(latest.result) && differ(other, latest);
    return variable.length > 0 && isPlain && areDistinct && isProof ? [{ samples: [other, latest], variable }] : [];
  });
  return pairs.sort((a, b) => b.variable.length - a.variable.length);
}

function candidatesOf({ samples: [a, b], variable }: Pair) {
  const found = b.requests.flatMap((latest) =>
    a.requests.flatMap((earlier) => {
      const template = templateOf([earlier, a.values], [latest, b.values], variable);
      return template && !namesAWrite(latest.url)
        ? [[JSON.stringify(template), { template, earlier, latest }] as const]
        : [];
    }),
  );
  const all = [...new Map(found).values()];
  // The page may merge what two requests bring, even if one of them has added nothing so far.
  const sources = all.filter(({ latest }) => !latest.redirects && !SUGGESTS.test(new URL(latest.url).pathname));
  return sources.filter(({ latest }) => !latest.isPage).length > 1 ? [] : all.slice(0, MOST_CANDIDATES);
}

/** A step caused it, and it says something that the shortcut's own request does not. */
function mayReset({ url, body, isLater, redirects, isPage }: Seen, own: FixedRequest): boolean {
  const [{ pathname, searchParams }, restated] = [new URL(url), new URL(own.url).searchParams];
  const saysMore = [...searchParams.keys()].some((name) => !restated.has(name));
  const isLikeOwn = pathname === new URL(own.url).pathname;
  return isLater && (redirects || saysMore || (!isLikeOwn && (isPage || body !== undefined || RESETS.test(pathname))));
}

async function surroundings(
  flow: Flow,
  { send, session }: Pick<Access, 'send' | 'session'>,
  { samples }: Pair,
  own: FixedRequest,
): Promise<Pick<Way, 'witness' | 'approach'>> {
  const [, { requests, sentMore }] = samples;
  const shared = sharedRequests(samples, session);
  const before = requests.slice(requests.findIndex((each) => isSameRequest(each, own)) + 1);
  const approach = shared.flatMap((request) => {
    const seen = before.find((each) => isSameRequest(each, request));
    return seen ? { ...request, mayReset: mayReset(seen, own) } : [];
  });
  return {
    witness: flow.signIn && (await findWitness(flow, send, own, shared)),
    approach: sentMore || approach.length > LONGEST_APPROACH ? undefined : approach,
  };
}

async function isProven(trip: Trip, way: Way, { samples }: Pair): Promise<boolean> {
  for (const sample of samples) if (!agrees(await trip.take(way, sample), sample)) return false;
  return true;
}

export async function findRequest(trip: Trip, pair: Pair): Promise<Way | undefined> {
  const { flow } = trip;
  const { samples } = pair;
  if (needsPage(flow) || samples.some(({ partial }) => partial.length > 0)) return undefined;
  for (const { template, earlier, latest } of candidatesOf(pair)) {
    const draft = async ({ send, session }: Access): Promise<Way | undefined> => {
      const headers = headerSources(earlier.headers, latest.headers, session);
      if (!headers) return undefined;
      const answers = [];
      for (const { values, result } of samples) {
        const request = fillRequest(template, values);
        const reply = request && (await send(request, headers));
        if (reply?.status !== 200) return undefined;
        answers.push({ ...answerOf(reply, flow, values), result });
      }
      const extraction = learnExtraction(answers, flow);
      if (!extraction) return undefined;
      const around = await surroundings(flow, { send, session }, pair, { ...latest, headers });
      return flow.signIn && !around.witness ? undefined : { kind: 'request', template, headers, extraction, ...around };
    };
    const way = await trip.withSignIn(draft);
    if (way && (await isProven(trip, way, pair))) return way;
  }
  return undefined;
}

export async function findAddress(trip: Trip, pair: Pair): Promise<Way | undefined> {
  const { flow } = trip;
  const [a, b] = pair.samples;
  const template = templateOf([{ url: a.address }, a.values], [{ url: b.address }, b.values], pair.variable);
  // A flow that only opens an address has nothing to skip.
  if (!template || partsOf(flow).way.length < 2 || namesAWrite(b.address)) return undefined;
  // Without a witness, the page itself shows whether it is signed in, as it does to the steps.
  const around = await trip.withSignIn((access) => surroundings(flow, access, pair, { url: b.address, headers: {} }));
  const way: Way = { kind: 'address', template, ...around };
  return (await isProven(trip, way, pair)) ? way : undefined;
}

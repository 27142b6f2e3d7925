/** What a run by steps shows of the way to its result. It is kept in memory only, and holds no answer's body. */
import { originOf } from '../../shared/address';
import type { Flow } from '../../shared/flow';
import type { Values } from '../../shared/inputs';
import type { TakenTurn } from '../../shared/omissions';
import type { RunResult } from '../../shared/run';
import type { Session } from '../browser/session';
import type { Exchange } from '../browser/traffic';
import { mayWrite, plainlyReads } from '../changes/requests';
import type { RunRequest } from '../replay/runner';
import type { Stage } from '../replay/stage';
import { headerSources } from './headers';
import type { FixedRequest } from './learned';
import { isSameRequest, type PlainRequest } from './template';

export interface Seen extends PlainRequest {
  headers: Record<string, string>;
  /** It came after the flow's first page had loaded. */
  isLater: boolean;
  redirects: boolean;
  isPage: boolean;
}

export interface Sample {
  values: Values;
  rowLimit: number;
  result: RunResult;
  partial: string[];
  taken: TakenTurn[];
  /** Where the tab was when it came to read, before any page was turned. */
  address: string;
  /** Those that could be sent again, the latest first. */
  requests: Seen[];
  /** The page also sent what cannot be sent again. */
  sentMore: boolean;
}

const MOST_REQUESTS = 40;
const LONGEST_REQUEST = 16_000;
const MOST_SAMPLES = 6;
const LARGEST_SAMPLE = 300_000;
const MOST_FLOWS = 20;

/** A hook that tells where the flow's first result is read. */
export function onFirstRead(flow: Flow, tell: (address: string) => void): RunRequest['beforeStep'] {
  const first = flow.steps.find(({ kind, off }) => kind === 'read' && !off);
  return async ({ id }, { stage }) => {
    if (id === first?.id) tell(stage.current.page.url());
  };
}

export function seenOn(stage: Stage, { sites }: Flow, openedAt: number): Pick<Sample, 'requests' | 'sentMore'> {
  const { exchanges } = stage.traffic;
  const mayRepeat = (exchange: Exchange): boolean => {
    const { kind, method, status, url, body, headers } = exchange;
    const isText = method === 'GET' || (method === 'POST' && /json|urlencoded/.test(headers?.['content-type'] ?? ''));
    const isOwn = kind !== 'asset' && sites.includes(originOf(url)) && (status ?? 400) < 400;
    return isText && isOwn && url.length + body.length < LONGEST_REQUEST && plainlyReads(exchange);
  };
  const requests = exchanges
    .filter(mayRepeat)
    .slice(-MOST_REQUESTS)
    .map(({ kind, method, url, body, headers = {}, startedAt, location }) => ({
      url,
      body: method === 'POST' ? body : undefined,
      headers,
      isLater: startedAt > openedAt,
      redirects: location !== undefined,
      isPage: kind === 'page',
    }))
    .reverse();
  const sentMore = exchanges.some((each) => sites.includes(originOf(each.url)) && mayWrite(each) && !mayRepeat(each));
  return { requests, sentMore };
}

/** The requests that both runs made, in their order. */
export function sharedRequests([earlier, latest]: [Sample, Sample], session: Session | undefined): FixedRequest[] {
  return latest.requests.toReversed().flatMap(({ url, body, headers }) => {
    const twin = earlier.requests.find((each) => isSameRequest(each, { url, body }));
    const sources = twin && headerSources(twin.headers, headers, session);
    return sources ? { url, body, headers: sources } : [];
  });
}

/** The latest samples of the flows that ran last. */
export class Evidence {
  private readonly byFlow = new Map<string, Sample[]>();

  /** The latest first. */
  of(key: string): Sample[] {
    return this.byFlow.get(key) ?? [];
  }

  add(key: string, sample: Sample): void {
    if (JSON.stringify(sample).length > LARGEST_SAMPLE) return;
    const values = JSON.stringify(sample.values);
    const others = this.of(key).filter((each) => JSON.stringify(each.values) !== values);
    this.byFlow.delete(key);
    this.byFlow.set(key, [sample, ...others].slice(0, MOST_SAMPLES));
    for (const old of [...this.byFlow.keys()].slice(0, -MOST_FLOWS)) this.byFlow.delete(old);
  }
}

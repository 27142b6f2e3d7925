/** What is stored about a version's shortcut. */
import type { Values } from '../../shared/inputs';
import type { TakenTurn } from '../../shared/omissions';
import type { Extraction } from './extract';
import type { HeaderSource } from './headers';
import type { Proven } from './proven';
import type { PlainRequest, RequestTemplate } from './template';

export interface FixedRequest extends PlainRequest {
  headers: Record<string, HeaderSource>;
}

/** A GET whose answer shows that the session holds. */
export interface Witness {
  /** Absent if the shortcut's own answer shows it. */
  request?: FixedRequest;
  sign: 'status' | 'account' | 'signOut' | 'noSignIn';
}

export type Way = {
  template: RequestTemplate;
  witness?: Witness;
  /**
   * What the steps ask for first, or absent if only they can. It is sent once the sign-in has done other things.
   * A request that may reset a filter is always sent.
   */
  approach?: (FixedRequest & { mayReset: boolean })[];
} & ({ kind: 'request'; headers: Record<string, HeaderSource>; extraction: Extraction } | { kind: 'address' });

/** A way to the result, for the calls whose other inputs are as in `pinned`. */
export interface Route {
  id: string;
  way: Way;
  /** The inputs that its template takes. */
  variable: string[];
  pinned: Values;
  proven: Proven;
  /** For each list that was seen to go on, the rows that one request gave. */
  pageRows?: Record<string, number>;
  /** The turns that the steps take for such a call. */
  taken: TakenTurn[];
  /** Of the sign-in, when it last agreed with the steps. */
  revision: number;
  checkedAt: number;
  rechecks: number;
  servedSinceCheck: number;
  /** The checks in a row in which it gave no answer. */
  misses: number;
  /** Its next call goes by the steps. */
  isDoubted?: boolean;
}

export interface Learned {
  routes: Route[];
  /** Why it was dropped. */
  dropped?: string;
  /** The tries at finding a request that have failed in a row. */
  failed?: { times: number; at: number; reason: string };
  served: number;
  /** The durations of the latest runs. */
  stepsMs: number[];
  shortcutMs: number[];
}

export const MOST_TRIES = 3;

export const nothingLearned = (): Learned => ({ routes: [], served: 0, stepsMs: [], shortcutMs: [] });

/** What is stored about a version's shortcut. */
import type { ShortcutKind } from '../../shared/shortcuts';

export interface Route {
  kind: ShortcutKind;
  checkedAt: number;
}

export interface Learned {
  routes: Route[];
  /** Why it was dropped. */
  dropped?: string;
  /** The tries at finding one that have failed in a row. */
  failed?: { times: number; at: number; reason: string };
  served: number;
  /** The durations of the latest runs. */
  stepsMs: number[];
  shortcutMs: number[];
}

export const MOST_TRIES = 3;

export const nothingLearned = (): Learned => ({ routes: [], served: 0, stepsMs: [], shortcutMs: [] });

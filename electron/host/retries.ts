/** The remedy for failures that may pass by themselves. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Remedy } from './attempts';

/** One for each retry. */
const PAUSES_MS = [300, 1000];
/** A site that asks for a longer wait is not tried again. */
const LONGEST_WAIT_MS = 30_000;

export const retryPassingFaults: Remedy = async ({ outcome: { problem }, request, times }) => {
  const pause = PAUSES_MS[times];
  const asked = problem.retryAfterMs;
  if (pause === undefined || asked === undefined || asked > LONGEST_WAIT_MS) return undefined;
  await sleep(Math.max(pause, asked), undefined, { signal: request.signal });
  return { note: problem.message };
};

/** The remedy for failures that may pass by themselves. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Remedy } from './attempts';

/** One for each retry. */
const PAUSES_MS = [300, 1000];
/** A site that asks for a longer wait is not tried again. */
const LONGEST_WAIT_MS = 30_000;
const BROWSER_GONE = /has been closed|Target closed|crashed|disconnected/i;

export const retryPassingFaults: Remedy = async ({ outcome: { problem }, request, times }) => {
  const pause = PAUSES_MS[times];
  const isGone = problem.code === 'internal' && BROWSER_GONE.test(problem.details ?? '');
  // A window that closes was most likely closed by the person.
  if ((isGone || problem.code === 'browser') && (request.isSlow || request.flow.browser.visible)) return undefined;
  // Outside a step, as when its tab was being opened.
  const asked = isGone && problem.stepId === undefined ? 0 : problem.retryAfterMs;
  if (pause === undefined || asked === undefined || asked > LONGEST_WAIT_MS) return undefined;
  await sleep(Math.max(pause, asked), undefined, { signal: request.signal });
  return { note: isGone ? 'The browser closed as the run began.' : problem.message };
};

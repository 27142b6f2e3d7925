/** How the page has answered an action: what it changed, what it is still doing and what it complains of. */

import { ChangeWatcher } from '../changes';
import { nextFrame } from '../next-frame';
import { type Activity, TIMER_ANSWER, TIMER_QUESTION } from '../protocol';
import { complaints, loadingSigns } from '../signs';
import { inspected } from './inspecting';

const ERROR_WORDS =
  /error|fail|wrong|unavailable|try again|timed out|denied|invalid|required|must|unable|could ?n.t|could not|错误|失败/i;
const NOTHING_FOUND_WORDS = /\bno \w+|nothing|not found|find any|\b0 \w+/i;

let changes = 0;
let signsBefore = new Set<Element>();
let complaintsBefore: string[] = [];
const watcher = new ChangeWatcher(() => changes++);

/** Call just before an action. What is pending or showing now is not its answer. */
export function mark(): void {
  changes = 0;
  watcher.reset(inspected());
  signsBefore = new Set(loadingSigns());
  complaintsBefore = complaints();
  dispatchEvent(new CustomEvent(TIMER_QUESTION, { detail: null }));
}

function pendingTimers(longestMs: number): number {
  let count = 0;
  const hear = (event: Event): void => {
    count = Number((event as CustomEvent<unknown>).detail) || 0;
  };
  addEventListener(TIMER_ANSWER, hear);
  dispatchEvent(new CustomEvent(TIMER_QUESTION, { detail: longestMs }));
  removeEventListener(TIMER_ANSWER, hear);
  return count;
}

export async function activity(longestTimerMs: number): Promise<Activity> {
  const [changesBefore, timersBefore] = [changes, pendingTimers(longestTimerMs)];
  await nextFrame();
  return {
    readyState: document.readyState,
    timers: Math.max(timersBefore, pendingTimers(longestTimerMs)),
    changed: changes > 0,
    changing: changes > changesBefore,
    busy: loadingSigns().some((sign) => !signsBefore.has(sign)),
  };
}

/** What the page has complained of since the mark. */
export function newComplaints(): string[] {
  return complaints().filter((text) => !complaintsBefore.includes(text));
}

export function errors(): string[] {
  return complaints(true);
}

/** The complaints that are not just a way of saying that nothing was found. */
export function newErrors(): string[] {
  return newComplaints().filter((text) => ERROR_WORDS.test(text) && !NOTHING_FOUND_WORDS.test(text));
}

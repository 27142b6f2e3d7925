/**
 * Runs in the page's own world during replay and counts the timers that an action set off, such as a search box's
 * debounce. The page can tamper with it, but can only change how long ShowOnce waits for that page.
 */
import { CLOCK_ANSWER, CLOCK_QUESTION, MOST_CLOCKS } from '../clocks';
import { TIMER_ANSWER, TIMER_QUESTION } from '../protocol';

/** A timer that has fired this often since the action is a poll. */
const POLL_AFTER = 2;
/** A timer that is set this soon after a request has ended answers it. */
const ANSWER_MS = 100;

interface Timer {
  delay: number;
  key: string;
  /** The action that began its chain. */
  action: number;
  /** An action set it off itself, and not another timer. It still counts after the next action. */
  isDirect: boolean;
  /** It was set while the page handled a key or the pointer, so it is no clock, however like one it looks. */
  answersInput: boolean;
  /** For one that has fired often enough to be a poll: when it last did, and when it was set again. */
  repeat?: { firedAt: number; setAt: number };
}

const pending = new Map<unknown, Timer>();
const fired = new Map<string, { count: number; at: number }>();
/** The keys of timers that were set again after they had fired, before any action. */
const clocks = new Set<string>();
let longestClock = Infinity;
let action = 0;
let firing: Timer | undefined;
let requests: PerformanceEntry[] = [];
const keep = (entries: PerformanceEntry[]): void => {
  requests = [...requests, ...entries].slice(-50);
};
const requestWatcher = new PerformanceObserver((list) => keep(list.getEntries()));
requestWatcher.observe({ type: 'resource' });

window.setTimeout = new Proxy(window.setTimeout, {
  apply(setTimeout, self, [callback, delay, ...rest]: unknown[]) {
    if (typeof callback !== 'function') return Reflect.apply(setTimeout, self, [callback, delay, ...rest]);
    const source = Function.prototype.toString.call(callback);
    const timer: Timer = {
      delay: Number(delay) || 0,
      key: `${delay} ${source.length} ${source.slice(0, 80).replaceAll('\n', ' ')}`,
      action: firing?.action ?? action,
      isDirect: action > 0 && !firing,
      answersInput: firing?.answersInput ?? window.event instanceof UIEvent,
    };
    if (timer.action === 0 && fired.has(timer.key) && clocks.size < MOST_CLOCKS) clocks.add(timer.key);
    const run = function (this: unknown, ...args: unknown[]): unknown {
      pending.delete(id);
      if (fired.size < 1000)
        fired.set(timer.key, { count: (fired.get(timer.key)?.count ?? 0) + 1, at: performance.now() });
      firing = timer;
      try {
        return Reflect.apply(callback, this, args);
      } finally {
        firing = undefined;
      }
    };
    const id: unknown = Reflect.apply(setTimeout, self, [run, delay, ...rest]);
    const { count = 0, at = 0 } = fired.get(timer.key) ?? {};
    if (count >= POLL_AFTER) timer.repeat = { firedAt: at, setAt: performance.now() };
    if (!timer.repeat || !firing) pending.set(id, timer);
    return id;
  },
});

for (const name of ['clearTimeout', 'clearInterval'] as const) {
  window[name] = new Proxy(window[name], {
    apply(clear, self, args: unknown[]) {
      pending.delete(args[0]);
      return Reflect.apply(clear, self, args);
    },
  });
}

function isIdleClock({ key, delay, answersInput }: Timer): boolean {
  return clocks.has(key) && !answersInput && delay > longestClock;
}

/** Several answers that are each drawn after a pause look like a poll, but their requests were out before it last fired. */
function isPoll({ repeat }: Timer): boolean {
  const isAnswered = ({ startTime, duration }: PerformanceEntry): boolean =>
    repeat !== undefined && startTime < repeat.firedAt - 1 && Math.abs(repeat.setAt - startTime - duration) < ANSWER_MS;
  return repeat !== undefined && !requests.some(isAnswered);
}

addEventListener(CLOCK_QUESTION, (event) => {
  const [longest, ...known] = String((event as CustomEvent<unknown>).detail).split('\n');
  longestClock = Number(longest);
  for (const key of known) clocks.add(key);
  dispatchEvent(new CustomEvent(CLOCK_ANSWER, { detail: [...clocks].reverse().join('\n') }));
});

// The question's detail is the longest delay that counts, or null to announce a new action.
addEventListener(TIMER_QUESTION, (event) => {
  const longest = (event as CustomEvent<number | null>).detail;
  if (longest === null) {
    action++;
    fired.clear();
    longestClock = Infinity;
    return;
  }
  keep(requestWatcher.takeRecords());
  const count = [...pending.values()].filter(
    (timer) =>
      (timer.action === action || timer.isDirect) && timer.delay <= longest && !isIdleClock(timer) && !isPoll(timer),
  ).length;
  dispatchEvent(new CustomEvent(TIMER_ANSWER, { detail: count }));
});

/**
 * Runs in the page's own world during replay and counts the timers that an action set off, such as a search box's
 * debounce. The page can tamper with it, but can only change how long ShowOnce waits for that page.
 */
import { CLOCK_ANSWER, CLOCK_QUESTION, MOST_CLOCKS } from '../clocks';
import { TIMER_ANSWER, TIMER_QUESTION } from '../protocol';

/** A timer that has fired this often since the action is a poll. */
const POLL_AFTER = 2;

interface Timer {
  delay: number;
  key: string;
  /** The action that began its chain. */
  action: number;
  /** An action set it off itself, and not another timer. It still counts after the next action. */
  isDirect: boolean;
  /** It was set while the page handled a key or the pointer, so it is no clock, however like one it looks. */
  answersInput: boolean;
}

const pending = new Map<unknown, Timer>();
const fired = new Map<string, number>();
/** The keys of timers that were set again after they had fired, before any action. */
const clocks = new Set<string>();
let longestClock = Infinity;
let action = 0;
let firing: Timer | undefined;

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
      if (fired.size < 1000) fired.set(timer.key, (fired.get(timer.key) ?? 0) + 1);
      firing = timer;
      try {
        return Reflect.apply(callback, this, args);
      } finally {
        firing = undefined;
      }
    };
    const id: unknown = Reflect.apply(setTimeout, self, [run, delay, ...rest]);
    if ((fired.get(timer.key) ?? 0) < POLL_AFTER) pending.set(id, timer);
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
  const count = [...pending.values()].filter(
    (timer) => (timer.action === action || timer.isDirect) && timer.delay <= longest && !isIdleClock(timer),
  ).length;
  dispatchEvent(new CustomEvent(TIMER_ANSWER, { detail: count }));
});

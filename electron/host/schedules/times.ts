/** A schedule's planned times. They go by the wall clock, which goes on during sleep and can be set. */
import dayjs from 'dayjs';
import type { Mark, When } from '../../../shared/schedule';

const MINUTE = 60_000;
/** A clock that is set back by more than this was wrong before, and its marks mean nothing. */
const WRONG_CLOCK_MS = 2 * 24 * 60 * MINUTE;
/** Ten years of days. */
const MOST_COUNTED = 3660;

const dayOf = (time: number): string => dayjs(time).format('YYYY-MM-DD');

/** A time that the start of summer time skips comes an hour later. One that its end repeats counts once. */
export function nextAfter(when: When, mark: Mark): number {
  if (when.by === 'interval') return mark.at + when.minutes * MINUTE;
  const [hour = 0, minute = 0] = when.time.split(':').map(Number);
  const from = new Date(mark.at);
  for (let ahead = 0; ; ahead++) {
    const date = new Date(from.getFullYear(), from.getMonth(), from.getDate() + ahead, hour, minute);
    const at = date.getTime();
    // After a flight west, the same day's time comes again.
    if (at > mark.at && when.days.includes(date.getDay()) && dayOf(at) !== mark.day) return at;
  }
}

/** The latest planned time that has come, and how many came before it since the mark. */
export function dueAt(when: When, mark: Mark, now: number): { mark: Mark; missed: number } | undefined {
  if (nextAfter(when, mark) > now) return undefined;
  if (when.by === 'interval') {
    const count = Math.floor((now - mark.at) / (when.minutes * MINUTE));
    return { mark: { at: mark.at + count * when.minutes * MINUTE }, missed: count - 1 };
  }
  let due = { mark: { ...mark, at: Math.max(mark.at, now - MOST_COUNTED * 24 * 60 * MINUTE) }, missed: -1 };
  for (let at = nextAfter(when, due.mark); at <= now; at = nextAfter(when, due.mark))
    due = { mark: { at, day: dayOf(at) }, missed: due.missed + 1 };
  return due;
}

/** A time of day that has run does not run again when the clock is set back. An interval starts afresh. */
export function afterClockChange(when: When, mark: Mark, now: number): Mark {
  return mark.at - now > (when.by === 'interval' ? MINUTE : WRONG_CLOCK_MS) ? { at: now } : mark;
}

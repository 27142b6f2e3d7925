/** When the next health check may start, and whose it is. Times are the wall clock's, which goes on during sleep. */
import type { HealthRecord } from '../../library/health';

const MINUTE = 60_000;
/** After a start, a wake or a publication, the network and the person get this long. */
const CALM_MS = 3 * MINUTE;
const GAP_MS = 2 * MINUTE;
/** A check that learnt nothing is tried again after this, and then after four times as long each time. */
const RETRY_MS = 15 * MINUTE;
/** The least time between a check and one that a failed call brings forward. */
const DOUBT_MS = 10 * MINUTE;
const TICK_MS = 15_000;
/** No tick for this long means that the computer slept. */
const SLEPT_MS = MINUTE;

export interface Candidate extends HealthRecord {
  flowId: string;
}

export function tickMs(interval: number): number {
  return Math.min(TICK_MS, interval / 4);
}

function dueAt({ health: { checkedAt, trouble }, notes }: HealthRecord, interval: number, now: number): number {
  // A check in the future means that the clock was set back.
  if (checkedAt === undefined || checkedAt > now) return 0;
  const waits = [interval];
  if (notes.doubtedAt !== undefined && !trouble?.broken) waits.push(DOUBT_MS);
  if (trouble?.cause === 'unreachable' || trouble?.cause === 'unchecked')
    waits.push(RETRY_MS * 4 ** (trouble.count - 1));
  return checkedAt + Math.min(...waits);
}

export class Schedule {
  private lastTick?: number;
  private restedFrom = 0;
  /** When each published version was first seen since the start or the last sleep. */
  private seen = new Map<string, number>();

  /** Call it on every tick, also when no check could start. Gives the flow that has been due for longest. */
  next(candidates: Candidate[], interval: number, now: number): string | undefined {
    const slept = this.lastTick === undefined || Math.abs(now - this.lastTick) > SLEPT_MS;
    const keyOf = ({ flowId, health }: Candidate): string => `${flowId} ${health.version}`;
    this.lastTick = now;
    this.restedFrom = Math.min(this.restedFrom, now);
    this.seen = new Map(candidates.map(keyOf).map((key) => [key, (!slept && this.seen.get(key)) || now]));
    // With many tools the gaps shrink, so that all have their turn within the interval.
    if (now - this.restedFrom < Math.min(GAP_MS, interval / 2 / candidates.length)) return undefined;
    return candidates
      .filter((each) => now - (this.seen.get(keyOf(each)) ?? now) >= Math.min(CALM_MS, interval / 2))
      .map((each) => ({ flowId: each.flowId, at: dueAt(each, interval, now) }))
      .filter(({ at }) => at <= now)
      .sort((one, other) => one.at - other.at)[0]?.flowId;
  }

  /** A check has ended, or given way. */
  rest(now: number): void {
    this.restedFrom = now;
  }
}

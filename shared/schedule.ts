/** When a flow runs by itself, and what became of those runs. Times of day are this computer's. */
import { z } from 'zod';
import { Value } from './inputs';
import type { Problem } from './problem';

export const SCHEDULE_LIMITS = { minutes: 7 * 24 * 60, schedules: 200, entries: 20 } as const;
/** By `Date.getDay`. */
export const DAY_KEYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] as const;

const MINUTES_RULE = 'The time between runs must be a whole number of minutes, from 1 minute to 7 days.';

export const When = z.discriminatedUnion('by', [
  z.object({
    by: z.literal('interval'),
    minutes: z.int(MINUTES_RULE).min(1, MINUTES_RULE).max(SCHEDULE_LIMITS.minutes, MINUTES_RULE),
  }),
  z.object({
    by: z.literal('days'),
    days: z.array(z.int().min(0).max(6)).min(1, 'Choose at least one day.').max(7),
    time: z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Give a time of day, such as 09:00 or 17:30.'),
  }),
]);
export type When = z.infer<typeof When>;

export const Plan = z.object({
  when: When,
  /** A date may be in words, such as “yesterday”. */
  inputs: z.record(z.string(), Value),
  folder: z.string().min(1, 'Choose a folder for the results.').max(4000),
  format: z.enum(['csv', 'xlsx'], 'The format must be csv or xlsx.'),
});
export type Plan = z.infer<typeof Plan>;

/** One time that it ran, or should have. */
export interface ScheduleEntry {
  at: number;
  /** `unsaved`: the run ended well and its files could not be written. `missed`: no run was made. */
  outcome: 'running' | 'saved' | 'unsaved' | 'failed' | 'unknown' | 'missed';
  runId?: string;
  /** Names in the folder. */
  files?: string[];
  problem?: Problem;
  /** How many planned times passed before this without a run. */
  missed?: number;
  /** The site has more rows than the files hold. */
  isPartial?: boolean;
}

/** No planned time up to `at` may start a run any more. `day` is the local day of the last one. */
export interface Mark {
  at: number;
  day?: string;
}

export interface Schedule extends Plan {
  id: string;
  flowId: string;
  isOn: boolean;
  /** The version of the flow that the person has allowed to change things unattended. */
  allowedVersion?: number;
  mark: Mark;
  /** Newest first. */
  entries: ScheduleEntry[];
}

export interface ScheduleView extends Omit<Schedule, 'mark' | 'allowedVersion'> {
  tool: string;
  title: string;
  /** `unallowed`: the flow changes something, and this version has no consent. `unkept`: no host that stays is running. */
  state: 'on' | 'off' | 'paused' | 'unallowed' | 'unkept';
  nextAt: number;
}

export function dayName(day: number, locale?: string): string {
  return new Date(2023, 0, 1 + day).toLocaleDateString(locale, { weekday: 'short' });
}

export function whenWords(when: When, locale?: string): string {
  if (when.by === 'interval') {
    const { minutes } = when;
    if (minutes % 60 === 0) return minutes === 60 ? 'Every hour' : `Every ${minutes / 60} hours`;
    return minutes === 1 ? 'Every minute' : `Every ${minutes} minutes`;
  }
  const days = [1, 2, 3, 4, 5, 6, 0].filter((day) => when.days.includes(day));
  if (days.length === 7) return `Every day at ${when.time}`;
  return `On ${new Intl.ListFormat(locale).format(days.map((day) => dayName(day, locale)))}, at ${when.time}`;
}

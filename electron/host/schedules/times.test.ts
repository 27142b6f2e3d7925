import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Mark, When } from '../../../shared/schedule';
import { SEEDED } from '../../../shared/testing';
import { whenIn } from '../../cli/schedule';
import { afterClockChange, dueAt, nextAfter } from './times';

beforeEach(() => void vi.stubEnv('TZ', 'Europe/Berlin'));
afterEach(() => void vi.unstubAllEnvs());

const at = Date.parse;
const HOUR = 3_600_000;

/** The times at which runs start, for a clock that shows these times in turn. */
function runs(when: When, [start = 0, ...clock]: number[]): string[] {
  let mark: Mark = { at: start };
  return clock.flatMap((now) => {
    mark = afterClockChange(when, mark, now);
    const due = dueAt(when, mark, now);
    mark = due?.mark ?? mark;
    return due ? new Date(due.mark.at).toISOString().slice(5, 16) : [];
  });
}
const hours = (from: string, count: number): number[] => Array.from({ length: count }, (_, n) => at(from) + n * HOUR);

test('a time that summer time skips or repeats runs once that day', () => {
  const when = whenIn({ at: '2:30' });
  expect(runs(when, hours('2025-03-29T00:00Z', 60))).toEqual(['03-29T01:30', '03-30T01:30', '03-31T00:30']);
  expect(runs(when, hours('2025-10-25T00:00Z', 60))).toEqual(['10-25T00:30', '10-26T00:30', '10-27T01:30']);
});

test('chosen days pass over the weekend, and missed times are counted', () => {
  const when = whenIn({ at: '09:00', days: 'mon-fri' });
  const friday = { at: at('2025-01-10T09:00Z') };
  expect(nextAfter(when, friday)).toBe(at('2025-01-13T08:00Z'));
  expect(dueAt(when, friday, at('2025-01-15T12:00Z'))).toMatchObject({
    mark: { at: at('2025-01-15T08:00Z') },
    missed: 2,
  });
  expect(dueAt(whenIn({ every: '2h' }), { at: 0 }, 7 * HOUR)).toEqual({ mark: { at: 6 * HOUR }, missed: 2 });
});

test('after a flight west the day’s time does not come again', () => {
  const when = whenIn({ at: '09:00' });
  const mark = dueAt(when, { at: at('2025-01-10T00:00Z') }, at('2025-01-10T08:00Z'))?.mark ?? { at: 0 };
  vi.stubEnv('TZ', 'America/New_York');
  expect(nextAfter(when, mark)).toBe(at('2025-01-11T14:00Z'));
});

test('a clock that was a year ahead does not hold a schedule up', () => {
  expect(runs(whenIn({ at: '09:00' }), [at('2026-01-01T00:00Z'), ...hours('2025-01-01T00:00Z', 20)])).toEqual([
    '01-01T08:00',
  ]);
});

test('however the clock jumps within two days, no time of day runs twice', () => {
  const times = fc.array(fc.nat(47 * 60).map((minutes) => at('2025-10-25T00:00Z') + minutes * 60_000));
  fc.assert(
    fc.property(times, fc.nat(23), (clock, hour) => {
      const started = runs(whenIn({ at: `${hour}:30` }), clock);
      expect(new Set(started).size).toBe(started.length);
    }),
    SEEDED,
  );
});

test('the command line’s days', () => {
  expect(whenIn({ at: '9:05', days: 'Fri-Mon, wednesday' })).toEqual({
    by: 'days',
    days: [5, 6, 0, 1, 3],
    time: '09:05',
  });
  expect(() => whenIn({ at: '9:05', days: 'funday' })).toThrow('“funday” is not a day');
  expect(() => whenIn({ every: 'often' })).toThrow('Say when it runs');
});

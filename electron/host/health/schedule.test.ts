import { expect, test } from 'vitest';
import type { Health } from '../../../shared/health';
import { intervalMs } from '../../../shared/intervals';
import { type Candidate, Schedule, tickMs } from './schedule';

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const START = 100 * DAY;

const tool = (flowId: string, health: Partial<Health> = {}, notes = {}): Candidate => ({
  flowId,
  health: { version: 1, ...health },
  notes,
});

/** Ticks through each span of minutes, asleep between them. Gives each check with its minute. */
function checks(tools: Candidate[], ...awake: [number, number][]): string[] {
  const schedule = new Schedule();
  const made: string[] = [];
  for (const [from, to] of awake) {
    for (let now = START + from * MINUTE; now < START + to * MINUTE; now += tickMs(DAY)) {
      const due = schedule.next(tools, DAY, now);
      const checked = tools.find(({ flowId }) => flowId === due);
      if (!checked) continue;
      Object.assign(checked, tool(checked.flowId, { checkedAt: now }));
      schedule.rest(now);
      made.push(`${due} ${(now - START) / MINUTE}`);
    }
  }
  return made;
}

test('overdue tools are checked once each, apart, the longest waiting first', () => {
  const tools = [tool('a', { checkedAt: START - 2 * DAY }), tool('b', { checkedAt: START - 9 * DAY }), tool('c')];
  expect(checks(tools, [0, 1500])).toEqual(['c 3', 'b 5', 'a 7', 'c 1443', 'b 1445', 'a 1447']);
});

test('after sleep it waits for calm, and makes up no missed checks', () => {
  expect(checks([tool('a'), tool('b')], [0, 10], [9000, 9100])).toEqual(['a 3', 'b 5', 'a 9003', 'b 9005']);
});

test('an outage, a doubtful call and a clock that was set back bring a check forward', () => {
  const problem = { code: 'site_down', message: '' } as const;
  const away = (count: number): Partial<Health> => ({
    checkedAt: START,
    trouble: { cause: 'unreachable', broken: false, problem, since: START, count },
  });
  const tools = [
    tool('once', away(1)),
    tool('twice', away(2)),
    tool('doubted', { checkedAt: START }, { doubtedAt: START }),
    tool('future', { checkedAt: START + 30 * DAY }),
    tool('well', { checkedAt: START }),
  ];
  expect(checks(tools, [0, 100])).toEqual(['future 3', 'doubted 10', 'once 15', 'twice 60']);
});

test('an interval is a word or an amount with its unit', () => {
  expect(['daily', '30m', '2d'].map(intervalMs)).toEqual([DAY, 30 * MINUTE, 2 * DAY]);
  expect(['off', '0m', '5', '1.5h', 'constructor'].flatMap((text) => intervalMs(text) ?? [])).toEqual([]);
});

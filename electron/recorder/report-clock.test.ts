import { expect, test } from 'vitest';
import type { Report } from '../page/protocol';
import { ReportClock } from './report-clock';

const action = (kind: string, agoMs: number) => ({ type: 'action', action: { kind }, agoMs }) as Report;
const reaction = (agoMs: number): Report => ({ type: 'reaction', added: true, busy: false, agoMs });

test.each(['click', 'press'])('the answer to a %s is not dated before it, though its report was faster', (kind) => {
  const clock = new ReportClock();
  expect(clock.timeOf(action(kind, 5), 'main', 1025)).toBe(1020);
  expect(clock.timeOf(reaction(30), 'main', 1037)).toBe(1020);
  expect(clock.timeOf(reaction(30), 'main', 1200)).toBe(1170);
});

test('a reaction keeps its time after a scroll, and after a click in another frame', () => {
  const clock = new ReportClock();
  clock.timeOf(action('click', 5), 'inner', 1025);
  clock.timeOf(action('scroll', 0), 'main', 1030);
  expect(clock.timeOf(reaction(30), 'main', 1037)).toBe(1007);
});

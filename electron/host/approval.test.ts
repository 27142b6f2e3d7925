import { EventEmitter } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import type { Run } from '../../shared/run';
import { Approval } from './approval';
import { Asks } from './asks';

afterEach(() => vi.useRealTimers());

function asking() {
  const asks = new Asks(new EventEmitter());
  const run: Run = {
    id: 'r1',
    flowId: 'f1',
    title: 'Place order',
    tool: 'place_order',
    version: 1,
    caller: { kind: 'mcp', name: 'Assistant' },
    inputs: { is_rush: true, items: ['bolts, large', 'nuts'] },
    inputLabels: { is_rush: 'Rush' },
    status: 'running',
    startedAt: 0,
    steps: [],
  };
  const approval = new Approval(asks, run, new AbortController().signal);
  const asked = approval.ask({ step: 'Click Save', read: { price: '10' }, shown: { price: '10' } });
  return { asks, approval, asked };
}

test('an approval expires after ten minutes', async () => {
  vi.useFakeTimers();
  const { asks, approval, asked } = asking();
  vi.advanceTimersByTime(599_999);
  expect(asks.list()).toHaveLength(1);
  vi.advanceTimersByTime(1);
  await expect(asked).rejects.toThrow('Nobody approved this change within 10 minutes, so nothing was changed.');
  expect(approval.covers({})).toBe(false);
});

test('an approval covers the values that were shown, and no others', async () => {
  const { asks, approval, asked } = asking();
  const [ask] = asks.list();
  expect(ask).toMatchObject({
    values: [{ label: 'Rush', text: 'Yes' }, { text: 'bolts, large\nnuts' }, { text: '10' }],
  });
  asks.answer(ask?.id ?? '', 'approve');
  await asked;
  expect([{}, { price: '10' }, { price: '11' }].map((read) => approval.covers(read as Record<string, string>))).toEqual(
    [true, true, false],
  );
});

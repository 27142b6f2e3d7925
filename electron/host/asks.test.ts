import { EventEmitter } from 'node:events';
import { expect, test } from 'vitest';
import type { Run } from '../../shared/run';
import { runReply } from '../mcp/replies';
import { Asks } from './asks';
import type { HostEmitter } from './types';

function asking(ms?: number) {
  const events: HostEmitter = new EventEmitter();
  const asks = new Asks(events);
  const run: Run = {
    id: 'r1',
    flowId: 'f1',
    title: 'Place order',
    tool: 'place_order',
    version: 1,
    caller: { kind: 'mcp', name: 'Assistant' },
    inputs: {},
    inputLabels: {},
    status: 'running',
    startedAt: 0,
    steps: [],
  };
  const counts: number[] = [];
  events.on('asks', (open) => counts.push(open.length));
  const abort = new AbortController();
  const answer = asks.ask(run, { kind: 'approval', step: 'Click Save', values: [] }, { signal: abort.signal, ms });
  return { asks, run, counts, abort, answer, id: asks.list()[0]?.id ?? '' };
}

test('a run says what it waits for until it is answered, once', async () => {
  const { asks, run, counts, answer, id } = asking();
  expect(runReply(run).structuredContent).toMatchObject({
    status: 'needs_person',
    run_id: 'r1',
    more: expect.stringContaining('Waiting for the user to approve'),
  });
  expect(() => asks.answer(id, 'maybe')).toThrow('not one of the answers');
  asks.answer(id, 'approve');
  expect(await answer).toBe('approve');
  expect(runReply(run).structuredContent).toMatchObject({ status: 'running' });
  expect(counts).toEqual([1, 0]);
  expect(() => asks.answer(id, 'decline')).toThrow('no longer waiting');
});

test('an ask expires', async () => {
  const { asks, answer } = asking(1);
  expect(await answer).toBe('expired');
  expect(asks.list()).toEqual([]);
});

test('an ask can be taken back', async () => {
  const { asks, run, abort, answer } = asking();
  abort.abort(new Error('stopped'));
  await expect(answer).rejects.toThrow('stopped');
  expect([asks.list(), run.waitingFor]).toEqual([[], undefined]);
});

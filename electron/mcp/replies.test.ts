import { expect, test, vi } from 'vitest';
import type { Run, RunStep, StepState } from '../../shared/run';
import { failureText, onEachStep, runReply, type StepProgress } from './replies';

/** The first state is that of a sign-in step. */
function runWith(states: StepState[], rest: Partial<Run> = {}): Run {
  const steps = states.map((state, n): RunStep => ({ id: `s${n}`, sentence: `Do ${n}`, signIn: n === 0, state }));
  const caller = { kind: 'mcp', name: 'client' } as const;
  const names = { id: 'r1', flowId: 'f1', title: 'Order', tool: 'order' };
  return { ...names, version: 1, caller, inputs: {}, status: 'running', startedAt: 0, steps, ...rest };
}

test('a failure names its step, its cause and what to do, as text only', () => {
  const problem = { code: 'target_missing', message: 'No “Search” button.', advice: 'Record it again.' } as const;
  expect(runReply(runWith(['skipped', 'done', 'failed'], { status: 'failed', problem }))).toEqual({
    isError: true,
    content: [{ type: 'text', text: 'Step 2 (Do 2) failed. No “Search” button. Record it again.' }],
  });
});

test('an unknown outcome never advises trying again', () => {
  const problem = { code: 'timeout', message: 'No answer.', advice: 'Try again.' } as const;
  expect(failureText(runWith(['skipped', 'failed'], { status: 'unknown', problem }))).toBe(
    'Step 1 (Do 1) did not finish. No answer. The outcome is unknown: do not try again before checking the site.',
  );
});

test('a stop gives the user’s own message', () => {
  const problem = { code: 'stop_step', message: 'Out of stock.', advice: 'This was at “lamp”.' } as const;
  expect(failureText(runWith(['skipped', 'failed'], { status: 'failed', problem }))).toBe(
    'The task stopped: Out of stock. This was at “lamp”.',
  );
});

test('an offset past the end is refused', () => {
  expect(runReply(runWith([], { status: 'done', result: { note: 'abc' } }), 4).isError).toBe(true);
});

test('progress only rises, even when signing in starts the task again', () => {
  const reports: StepProgress[] = [];
  const update = onEachStep((report) => reports.push(report));
  update(runWith(['skipped', 'running', 'waiting']));
  update(runWith(['running', 'waiting', 'waiting']));
  update(runWith(['done', 'running', 'waiting']));
  update(runWith(['done', 'done', 'running']));
  expect(reports.map(({ progress, total, step }) => `${progress}/${total} ${step.id}`)).toEqual([
    '1/2 s1',
    '2/3 s0',
    '3/3 s2',
  ]);
});

test('a long step says now and then what it is at', () => {
  const reports: StepProgress[] = [];
  const update = onEachStep((report) => reports.push(report));
  const clock = vi.spyOn(performance, 'now');
  for (const page of [1, 2, 3, 4, 5]) {
    clock.mockReturnValue(page * 1000);
    const run = runWith(['running']);
    update({ ...run, steps: run.steps.map((step) => ({ ...step, progress: `Page ${page}` })) });
  }
  clock.mockRestore();
  expect(reports.map(({ progress, within }) => [progress, within])).toEqual([
    [1, undefined],
    [1.5, 'Page 3'],
    [1 + 2 / 3, 'Page 5'],
  ]);
});

test('says how to get more rows, and what running again would do', () => {
  const more = (limited: string[], changes: boolean) => {
    const rest = { result: { orders: [{}, {}] }, partial: ['orders'], resultFacts: { specs: [], limited, changes } };
    return runReply(runWith([], { status: 'done', ...rest })).structuredContent?.more;
  };
  expect(more(['orders'], false)).toMatch(/more rows of orders than the 2 .* higher max_rows \(up to 10000\)/);
  expect(more([], false)).not.toContain('max_rows');
  expect(more(['orders'], true)).toContain('repeats its changes');
});

test('a reply says what was left undone, if it matters to the caller', () => {
  const omissions = [
    { text: 'No order.', matters: true },
    { text: 'No banner.', matters: false },
  ];
  const reply = runReply(runWith([], { status: 'done', result: { ref: 'a' }, omissions }));
  expect(reply.structuredContent).toEqual({ status: 'done', ref: 'a', more: 'No order.' });
});

test('a run that is still waiting tells its place', () => {
  expect(runReply(runWith(['waiting'], { position: 3 })).structuredContent?.more).toMatch(
    /^Waiting for its turn: number 3 in the queue\. Call get_run/,
  );
});

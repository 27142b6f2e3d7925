import { EventEmitter } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import type { Run, RunCaller } from '../../shared/run';
import { sampleFlow } from '../../shared/testing';
import { Asks } from '../host/asks';
import type { Setback } from '../host/attempts';
import { signInKeyOf } from '../library/sign-ins';
import type { RunRequest } from '../replay/runner';
import { type StepInParts, StepIns } from './step-ins';

const flow = sampleFlow();

/** Nobody answers in these tests, so no browser is opened and nothing is stored. */
function setUp(): { asks: Asks; stepIns: StepIns } {
  const asks = new Asks(new EventEmitter());
  asks.hasWindow = true;
  return { asks, stepIns: new StepIns({ asks } as StepInParts) };
}

function setback(kind: RunCaller['kind'] = 'mcp', times = 0, signal = new AbortController().signal): Setback {
  const caller = { kind, name: 'A caller' };
  return {
    outcome: {
      problem: { code: 'sign_in', message: 'shop.example asks for a code.' },
      obstacle: { hurdle: 'code', url: 'https://shop.example/code', entrance: 'https://shop.example' },
    },
    request: { flow, caller, signal } as RunRequest,
    run: { id: 'run', title: flow.title, caller } as Run,
    announce: () => undefined,
    times,
  };
}

afterEach(() => void vi.useRealTimers());

test('a notice that nobody answers ends every run that waits on it, with the reason', async () => {
  vi.useFakeTimers();
  const { asks, stepIns } = setUp();
  const setbacks = [setback(), setback()];
  const ends = Promise.allSettled(setbacks.map(stepIns.remedy));
  expect(asks.list()).toHaveLength(1);
  expect(setbacks.map(({ run }) => run.waitingFor?.kind)).toEqual(['step-in', 'step-in']);
  expect(() => stepIns.requireFree(signInKeyOf(flow))).toThrow('already waiting');
  await vi.advanceTimersByTimeAsync(600_000);
  const message = 'shop.example asks for a code. Nobody stepped in within 10 minutes, so nothing was done.';
  expect(await ends).toMatchObject([{ reason: { message } }, { reason: { message } }]);
  expect(setbacks.map(({ run }) => run.waitingFor)).toEqual([undefined, undefined]);
  expect(() => stepIns.requireFree(signInKeyOf(flow))).not.toThrow();
});

test('the notice goes when its last run is stopped', async () => {
  const { asks, stepIns } = setUp();
  const stop = new AbortController();
  const end = stepIns.remedy(setback('mcp', 0, stop.signal));
  stop.abort(new Error('stopped'));
  await expect(end).rejects.toThrow('stopped');
  await vi.waitFor(() => stepIns.requireFree(signInKeyOf(flow)));
  expect(asks.list()).toEqual([]);
});

test('a health check never asks, and neither does a run that was helped twice', async () => {
  const { asks, stepIns } = setUp();
  await expect(stepIns.remedy(setback('check'))).rejects.toMatchObject({ problem: { code: 'sign_in' } });
  await expect(stepIns.remedy(setback('mcp', 2))).rejects.toMatchObject({
    problem: { advice: expect.stringContaining('again after you stepped in') },
  });
  expect(asks.list()).toEqual([]);
});

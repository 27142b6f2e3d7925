import { expect, test } from 'vitest';
import type { Run, StepState } from '../../shared/run';
import { onProgress, type Progress } from './progress';

test('progress rises through a long queue, the steps, and a second wait', () => {
  const sent: Progress[] = [];
  const report = onProgress((progress) => sent.push(progress));
  const at = (position: number | undefined, ...states: StepState[]): void => {
    const steps = states.map((state, index) => ({ id: `${index}`, sentence: `Step ${index}`, signIn: false, state }));
    report({ position, steps } as Run);
  };
  for (let position = 1000; position > 0; position--) at(position, 'waiting', 'waiting');
  at(1, 'waiting', 'waiting');
  at(undefined, 'running', 'waiting');
  at(2, 'waiting', 'waiting');
  at(undefined, 'done', 'running');
  expect(sent).toHaveLength(1003);
  expect(sent.slice(-4)).toMatchObject([
    { message: 'Waiting for its turn: next in the queue.' },
    { progress: 1, total: 2, message: 'Step 0' },
    { progress: 1.5, message: 'Waiting for its turn: number 2 in the queue.' },
    { progress: 2, total: 2, message: 'Step 1' },
  ]);
});

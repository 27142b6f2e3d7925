import { expect, test } from 'vitest';
import { requirePlace } from './admission';

test('one caller cannot take the last fifth of the queue, and nobody passes its size', () => {
  const flood = Array<string>(200).fill('a');
  expect(() => requirePlace(flood.slice(1), 'a', 250)).not.toThrow();
  expect(() => requirePlace(flood, 'a', 250)).toThrow('200 runs are already waiting or under way, 200 of them yours.');
  expect(() => requirePlace(flood, 'b', 250)).not.toThrow();
  expect(() => requirePlace(flood, 'b', 200)).toThrow('The queue is full, so nothing was run');
});

import { expect, test } from 'vitest';
import { gainText } from './words';

test.each([
  [{ stepsMs: 820, shortcutMs: 41 }, '20 times as fast: 0.04 s instead of 0.8 s'],
  [{ stepsMs: 900, shortcutMs: 500 }, '1.8 times as fast: 0.5 s instead of 0.9 s'],
  [{ stepsMs: 300, shortcutMs: 0 }, '300 times as fast: 0.01 s instead of 0.3 s'],
  [{ stepsMs: 500, shortcutMs: 700 }, 'No faster than the steps so far'],
  [{ stepsMs: 500 }, undefined],
])('the gain of %j', (times, text) => {
  expect(gainText(times)).toBe(text);
});

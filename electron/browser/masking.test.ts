import { expect, test } from 'vitest';
import { redactorFor } from '../redact';
import { coverings, VideoCheck } from './masking';

test('covers a secret in its own piece, or the whole run where it spans several', () => {
  const runs = [['Hello'], ['Key: ', 'tulip-4471', '.'], ['Key: tulip', '-4471']];
  expect(coverings(runs, redactorFor(['tulip-4471']))).toEqual({ 1: ['Key: ', '•••', '.'], 2: ['Key: •••'] });
});

test('a frame of video is clean only between two looks that found no secret', async () => {
  const looks = [false, true, undefined, false, false, undefined];
  const check = new VideoCheck(async () => looks.shift());
  const verdicts: boolean[] = [];
  while (looks.length > 0) verdicts.push(await check.isClean());
  expect(verdicts).toEqual([true, false, false, false, true, true]);
});

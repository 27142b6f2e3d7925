import { expect, test } from 'vitest';
import { redactorFor } from '../redact';
import { coverings } from './picture';

test('covers a secret in its own piece, or the whole run where it spans several', () => {
  const runs = [['Hello'], ['Key: ', 'tulip-4471', '.'], ['Key: tulip', '-4471']];
  expect(coverings(runs, redactorFor(['tulip-4471']))).toEqual({ 1: ['Key: ', '•••', '.'], 2: ['Key: •••'] });
});

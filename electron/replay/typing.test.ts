import { expect, test } from 'vitest';
import { isSameValue } from './typing';

test.each([
  ['(555) 123-4567', '5551234567', true],
  ['+1 555 123 4567', '5551234567', true],
  ['$1,200.00', '1200', true],
  ['12,50', '12.5', true],
  ['ABC', 'abc', true],
  ['125', '12.5', false],
  ['5', '-5', false],
  ['abcd', 'abcdef', false],
  ['ab', 'a@b', false],
  ['', '!!', false],
])('a field that shows “%s” holds “%s”: %s', (shown, typed, same) => expect(isSameValue(shown, typed)).toBe(same));

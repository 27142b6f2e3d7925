import { expect, test } from 'vitest';
import { keyName } from './key-names';

test.each([
  ['esc', 'Escape'],
  ['ctrl+k', 'Control+k'],
  ['down', 'ArrowDown'],
  ['PAGEUP', 'PageUp'],
  ['Shift++', 'Shift++'],
])('%s is %s', (given, key) => expect(keyName(given)).toBe(key));

test.each(['hello', 'constructor', ''])('“%s” is no key', (given) =>
  expect(() => keyName(given)).toThrow('There is no key'),
);

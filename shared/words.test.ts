import { expect, test } from 'vitest';
import { holdsWord } from './words';

test.each([
  ['Acme Ltd', 'acme', true],
  ['Invoices', 'invoice', true],
  ['Replacement', 'ace', false],
  ['Order 120', '12', false],
  ['Order #12', '12', true],
  ['北京烤鸭店', '烤鸭', true],
  ['Anything', ' ', false],
])('“%s” holds “%s”: %s', (text, part, holds) => expect(holdsWord(text, part)).toBe(holds));

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../../../shared/testing';
import type { SeenRow } from '../../page/rows/seen';
import { lastKnown, repeatedCount } from './overlap';

const seen = (texts: string[], keys: string[] = []): SeenRow[] =>
  texts.map((name, index) => ({ row: { name }, x: 0, y: index * 30, height: 30, key: keys[index] }));
/** With two texts, most rows have twins. */
const texts = fc.array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 120 });

test('any window that still shows the last known row is joined at that very row', () => {
  fc.assert(
    fc.property(texts, fc.nat(), fc.nat(), fc.nat(), fc.integer({ min: -10, max: 10 }), (all, a, b, c, shift) => {
      const rows = seen(all);
      const last = a % rows.length;
      const from = b % (last + 1);
      const shown = rows.slice(from, last + 1 + (c % 40)).map((row) => ({ ...row, y: row.y + shift }));
      expect(lastKnown(rows.slice(0, last + 1), shown, true)).toBe(last - from);
    }),
    SEEDED,
  );
});

test('a list that has grown is joined by count, however far its rows have moved', () => {
  fc.assert(
    fc.property(texts, texts, fc.integer({ min: -500, max: 500 }), (known, added, shift) => {
      const shown = seen([...known, ...added]).map((row) => ({ ...row, y: row.y + shift }));
      expect(lastKnown(seen(known), shown, false)).toBe(known.length - 1);
    }),
    SEEDED,
  );
});

test('other rows are not joined, and an age that has ticked on is no difference', () => {
  expect(lastKnown(seen(['a', 'b', 'c']), seen(['d', 'c', 'e']), false)).toBe(-1);
  expect(lastKnown(seen(['a 5 seconds ago']), seen(['a 6 seconds ago', 'b']), false)).toBe(0);
});

test('a page repeats rows only where their keys say so', () => {
  const before = ['a', 'b', 'c'];
  expect(repeatedCount(seen(before, ['1', '2', '3']), seen(['b', 'c', 'd'], ['2', '3', '4']))).toBe(2);
  expect(repeatedCount(seen(before, ['1', '2', '3']), seen(['c', 'd', 'e'], ['4', '5', '6']))).toBe(0);
  expect(repeatedCount(seen(before, ['1', '2', '3']), seen(before, ['1', '2', '3']))).toBe(0);
  expect(repeatedCount(seen(before), seen(['c', 'd', 'e']))).toBe(0);
});

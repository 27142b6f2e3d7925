import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pagingRoleOf, placeIn } from './paging-words';
import { SEEDED } from './testing';

test.each([
  ['Go to next page', 'next'],
  ['Next ›', 'next'],
  ['Nächste Seite', 'next'],
  ['下一页', 'next'],
  ['‹', 'previous'],
  ['»', 'last'],
  ['Load 20 more results', 'more'],
  ['Show more filters', undefined],
  ['Next step', undefined],
  ['Next month', undefined],
])('%s is %s', (name, role) => expect(pagingRoleOf(name)).toBe(role));

test('a range is read however its numbers are written', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 2_000_000 }), { minLength: 3, maxLength: 3 }), (numbers) => {
      const [from = 0, to = 0, of = 0] = numbers.sort((a, b) => a - b);
      for (const locale of ['en', 'de']) {
        const [a, b, c] = [from, to, of].map((number) => number.toLocaleString(locale));
        expect(placeIn(`Showing ${a} to ${b} of ${c} entries`).range).toEqual({ from, to, of });
      }
    }),
    SEEDED,
  );
  expect(placeIn('1 to 10 of 45 Page 1 of 5').page).toEqual({ number: 1, of: 5 });
});

import { expect, test } from 'vitest';
import { saysNothingFound } from './emptiness';

test.each([
  'No results',
  'Your search did not match any documents.',
  'We couldn’t find a match for “zzz”.',
  "Sorry, we could not find what you're looking for",
])('“%s” says that nothing was found', (text) => {
  expect(saysNothingFound(text)).toBe(true);
});

test.each(['10 results', 'Find a match near you', 'Can’t find what you need? Ask us.'])('“%s” does not', (text) => {
  expect(saysNothingFound(text)).toBe(false);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { additionTo, offsetIn } from './additions';
import { SEEDED } from './testing';

test.each([
  ['Called Bob', 'Called today\nCalled Bob', { text: 'Called today\n', spot: 'start' }],
  ['Likes tea.', 'Likes tea. Called.', { text: ' Called.' }],
  ['Log\n\nRegards, Ann', 'Log\nSent\nRegards, Ann', { text: 'Sent', spot: { after: 'Log\n', before: '\nRegards,' } }],
  ['Likes tea.', 'Likes coffee.', undefined],
])('from %j to %j', (old, now, addition) => expect(additionTo(old, now)).toEqual(addition));

test('an addition goes by the piece that the other text has once', () => {
  const spot = { after: 'Dear Ann,\n', before: '\nRegards' };
  expect(offsetIn('Dear Bo,\n\nRegards', spot)).toBe(9);
  expect(offsetIn('\nRegards\nRegards', spot)).toBeUndefined();
});

test('an addition made again to the same text gives the same result', () => {
  const words = fc.array(fc.constantFrom('a', 'tea', 'b c', 'x\ny'), { minLength: 1 }).map((all) => all.join(' '));
  fc.assert(
    fc.property(words, words, words, (head, added, tail) => {
      const [old, now] = [head + tail, head + added + tail];
      const { text, spot } = additionTo(old, now, added) ?? {};
      const at = offsetIn(old, spot);
      expect(old.slice(0, at) + text + old.slice(at)).toBe(now);
    }),
    SEEDED,
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arrange, type Signs } from './slots';

const field = (mark: string, more: Partial<Signs> = {}): Signs => ({
  path: '>div',
  names: [],
  marks: [mark],
  look: '15px 400',
  colour: 'black',
  pattern: 'words',
  ...more,
});

/** For each item, the index of each field's recorded slot. */
function placed(recorded: Signs[][], later: Signs[][]): number[][] {
  const { known, places } = arrange(later, arrange(recorded).slots);
  return places.map((own) => own.map((slot) => (slot ? known.indexOf(slot) : -1)));
}

test('whichever fields are missing, the others keep their slots, also after a new build', () => {
  const all = [0, 1, 2, 3, 4];
  const items = fc.array(fc.subarray(all, { minLength: 1 }), { maxLength: 8 });
  fc.assert(
    fc.property(items, items, fc.constantFrom('old', 'new'), (first, second, build) => {
      const draw = (some: number[][], name: string): Signs[][] =>
        some.map((item) => item.map((at) => field(name + at)));
      const recorded = [all, ...first.map((item) => [...new Set([0, ...item])])];
      const later = [...second, all];
      expect(placed(draw(recorded, 'old'), draw(later, build))).toEqual(later);
    }),
    { seed: 4, numRuns: 200 },
  );
});

test('a field that was never recorded does not fill in for one that is missing', () => {
  const recorded = [[field('name'), field('note')], [field('name')]];
  expect(placed(recorded, [[field('name'), field('advert')]])).toEqual([[0, -1]]);
});

test('a badge in a new colour is the same field, and a caption finds its field anywhere', () => {
  const recorded = [[field('name'), field('green', { colour: 'green' }), field('v', { caption: 'City' })]];
  const later = [[field('v', { caption: 'City' }), field('name'), field('red', { colour: 'red' })]];
  expect(placed(recorded, later)).toEqual([[2, 0, 1]]);
});

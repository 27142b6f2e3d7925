import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Item } from '../../page/snapshot/items';
import { matchDescription, nearest } from './matching';

const PAGE: Item[] = [
  { id: 1, role: 'heading', name: 'User List', nature: 'text' },
  { id: 2, role: 'table', name: '', nature: 'part', around: 'User List' },
  { id: 3, role: 'textbox', name: 'Real Name', nature: 'field', around: 'User List' },
  { id: 4, role: 'link', name: 'Edit', nature: 'control', around: 'Acme Ltd Leeds', where: 'in “Acme Ltd”' },
  { id: 5, role: 'link', name: 'Edit', nature: 'control', around: 'Globex Bath', where: 'in “Globex”' },
  { id: 6, role: 'button', name: 'Save', nature: 'control' },
  { id: 7, role: 'button', name: 'Save and close', nature: 'control' },
  { id: 8, role: 'table', name: '', nature: 'part', around: 'Prices' },
  { id: 9, role: 'button', name: '提交订单', nature: 'control' },
];
const ids = (items: Item[]) => items.map(({ id }) => id);

test.each([
  ['Save', [6]],
  ['the save and close button', [7]],
  ['Edit', [4, 5]],
  ['"Edit" link in the Globex row', [5]],
  ['last Edit link', [5]],
  ['the users table', [2]],
  ['table', [2, 8]],
  ['提交订单', [9]],
  ['Edit link in the Initech row', []],
  ['Delete button', []],
])('“%s” means %j', (description, expected) => {
  expect(ids(matchDescription(description, PAGE, () => true))).toEqual(expected);
});

test('what fits nothing is answered with the nearest, or with none', () => {
  const isField = ({ nature }: Item) => nature === 'field';
  expect(matchDescription('the filter box under Real Name', PAGE, isField)).toEqual([]);
  expect(ids(nearest('the filter box under Real Name', PAGE, isField))).toEqual([3]);
  expect(nearest('weather', PAGE, isField)).toEqual([]);
});

test('an element’s own name finds it, and never picks between twins', () => {
  const word = fc.stringMatching(/^q[a-z]{2,6}$/);
  const names = fc.array(fc.array(word, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(names, fc.nat(), (all, at) => {
      const name = all[at % all.length].join(' ');
      const items = [...all.map((words) => words.join(' ')), name].map(
        (each, id): Item => ({ id, role: 'button', name: each, nature: 'control' }),
      );
      expect(matchDescription(name.toUpperCase(), items, () => true)).toEqual(
        items.filter((item) => item.name === name),
      );
    }),
    { seed: 8 },
  );
});

test('of links to one address, the one in the main content is taken', () => {
  const link: Item = { id: 1, role: 'link', name: 'Prices', nature: 'control', href: '/prices' };
  expect(ids(matchDescription('Prices', [link, { ...link, id: 2, isInMain: true }], () => true))).toEqual([2]);
  expect(ids(matchDescription('Prices', [link, { ...link, id: 2, href: '/old' }], () => true))).toEqual([1, 2]);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Item } from '../../page/snapshot/items';
import { changesText, lineOf, snapshotText, type View } from './wording';

function page(firstId: number, title: string, lines: string[]): View {
  const items = lines.map((line, index): Item => {
    const [role, name] = line.split(':');
    return { id: firstId + index, role, name, nature: role === 'link' ? 'control' : 'text' };
  });
  return { address: `http://shop.test/${title}`, title, items };
}
const MENU = ['heading:Shop', 'link:Home', 'link:Orders', 'text:Signed in'];

test('a new page repeats only the numbers and names of the controls that the last one had', () => {
  const text = changesText(page(1, 'a', [...MENU, 'text:Welcome']), page(6, 'b', [...MENU, 'text:No orders']));
  expect(text.split('\n')).toEqual([
    'Page "b" at http://shop.test/b',
    'As on the last page: [7] link "Home", [8] link "Orders"',
    '[10] text "No orders"',
  ]);
});

test('the rows that a filter keeps are all told', () => {
  const rows = ['row:A', 'row:B', 'row:C', 'row:D'];
  const after = page(9, 'b', rows);
  expect(changesText(page(1, 'a', [...rows, 'row:E']), after)).toBe(snapshotText(after));
});

test('so are the entries of a list that has no rows', () => {
  const entry = (name: string): string[] => [`link:${name}`, 'text:opened by', 'link:alice', `text:About ${name}`];
  const after = page(20, 'b', [...MENU, ...entry('B'), ...entry('C').slice(0, 3)]);
  const text = changesText(page(1, 'a', [...MENU, ...['A', 'B', 'C'].flatMap(entry)]), after);
  expect(text.split('\n').slice(2)).toEqual(after.items.slice(MENU.length).map(lineOf));
});

test('sorting or dragging is a change', () => {
  const before = page(1, 'a', ['heading:To do', 'link:Sand', 'heading:Doing', 'heading:Done']);
  const items = [0, 2, 1, 3].flatMap((index) => before.items[index] ?? []);
  expect(changesText(before, { ...before, items })).toBe('In a new order:\n[3] heading "Doing"\n[2] link "Sand"');
});

test('on one page, only what came and went is told', () => {
  const before = page(1, 'a', [...MENU, 'text:Loading']);
  expect(changesText(before, before)).toBe('Nothing on the page changed.');
  const after = { ...before, items: [...before.items.slice(0, 4), ...page(6, 'a', ['text:Ready']).items] };
  expect(changesText(before, after)).toBe('New or changed:\n[6] text "Ready"\nGone: [5] text "Loading"');
});

test('no name or value can start a line of its own', () => {
  const text = fc.string({ unit: fc.constantFrom('\n', '\r', '"', '\\', '[', '1', ']', 'a', ' ') });
  fc.assert(
    fc.property(text, text, (name, value) => {
      expect(lineOf({ id: 1, role: 'textbox', nature: 'field', name, value })).not.toMatch(/[\n\r]/);
    }),
    { seed: 8 },
  );
});

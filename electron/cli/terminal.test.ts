import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resultText } from './result-text';
import { harmless } from './terminal';

test('no control character reaches the terminal, and JSON keeps its meaning', () => {
  const unit = fc.oneof(
    fc.constantFrom('\u001b', '\u009b', '\r', '\\', '\u202e'),
    fc.string({ unit: 'binary', maxLength: 1 }),
  );
  const property = fc.property(fc.string({ unit }), (text) => {
    expect(harmless(text).replace(/[\n\t]/g, '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(JSON.parse(harmless(JSON.stringify(text)))).toBe(text);
  });
  fc.assert(property, { seed: 2 });
});

test('prints each result under its name, and lines up a table’s columns', () => {
  const stock = [
    { item: '台灯', left: '4' },
    { item: 'Tall\nvase', left: '12' },
  ];
  const text = resultText({
    result: { total: '16', stock, orders: [] },
    columns: { stock: { item: 'Item', left: 'Left' } },
  });
  expect(text.split('\n\n')).toEqual([
    'total:\n16',
    'stock:\nItem       Left\n---------  ----\n台灯       4\nTall vase  12',
    'orders:\n(no rows)',
  ]);
});

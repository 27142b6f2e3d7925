import fc from 'fast-check';
import { expect, test } from 'vitest';
import { freeName, NAME_PATTERN, toName } from './names';
import { SEEDED } from './testing';

test.each([
  ['查询库存', 'cha_xun_ku_cun'],
  ['Поиск заказов', 'poisk_zakazov'],
  ['Größe (cm)', 'grosse_cm'],
  ['orderNumber', 'order_number'],
  ['2027 report', 'flow_2027_report'],
  ['🙂 !!', 'flow'],
])('%s becomes %s', (words, name) => expect(toName(words, 'flow')).toBe(name));

test('any words give a valid name, and so does making it unique', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 80, size: 'max' }), (words) => {
      const name = toName(words, 'flow');
      const other = freeName(name, (candidate) => candidate === name);
      return NAME_PATTERN.test(name) && NAME_PATTERN.test(other) && other !== name;
    }),
    SEEDED,
  );
});

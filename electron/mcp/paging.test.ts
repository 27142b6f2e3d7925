import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { RunResult } from '../../shared/run';
import { partOf } from './paging';

const CHARS = 300;
const text = (maxLength: number) => fc.string({ unit: 'binary', maxLength, size: 'max' });
const rows = fc.array(fc.record({ item: text(15), price: text(15) }), { maxLength: 40, size: 'max' });
const results = fc.dictionary(fc.constantFrom('title', 'orders', 'note'), fc.oneof(text(800), rows));

test('the parts fit, and add up to the whole result', () => {
  const property = fc.property(results, (whole) => {
    const joined: RunResult = {};
    for (let offset: number | undefined = 0; offset !== undefined; ) {
      const { result, next } = partOf(whole, offset, CHARS);
      expect(JSON.stringify(result).length).toBeLessThanOrEqual(CHARS);
      for (const [name, value] of Object.entries(result)) {
        const before = joined[name];
        if (typeof value === 'string') expect(value.isWellFormed()).toBe(true);
        joined[name] =
          typeof value === 'string' ? `${before ?? ''}${value}` : [...(Array.isArray(before) ? before : []), ...value];
      }
      if (next !== undefined) expect(next).toBeGreaterThan(offset);
      offset = next;
    }
    expect(joined).toEqual({ ...whole });
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test('a short result is not hidden behind a long one', () => {
  const { result, next } = partOf({ page: 'x'.repeat(1000), total: '12' }, 0, CHARS);
  expect(result.total).toBe('12');
  expect(next).toBe(2 + (result.page?.length ?? 0));
});

test('a row that fits in no part loses the end of its long cell only', () => {
  const last = { id: 'B', note: 'short' };
  const whole = { orders: [{ id: 'A', note: '"'.repeat(1000) }, last] };
  const first = partOf(whole, 0, CHARS);
  expect(first).toEqual({
    result: { orders: [{ id: 'A', note: expect.stringMatching(/^"+…$/) }] },
    shortened: true,
    next: 1,
  });
  expect(JSON.stringify(first.result).length).toBeLessThanOrEqual(CHARS);
  expect(partOf(whole, 1, CHARS)).toEqual({ result: { orders: [last] } });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { TypedResult, TypedRow } from '../../shared/run';
import { SEEDED } from '../../shared/testing';
import { PagedResult, type Part } from './paging';

const CHARS = 300;
const text = (maxLength: number) => fc.string({ unit: 'binary', maxLength, size: 'max' });
const row = fc.record({
  item: fc.oneof({ arbitrary: text(15), weight: 5 }, { arbitrary: text(400), weight: 1 }),
  note: text(60),
  price: fc.integer(),
});
const value = fc.oneof(text(800), fc.integer(), row, fc.array(row, { maxLength: 20, size: 'max' }));
const results = fc.dictionary(fc.constantFrom('title', 'orders', 'note'), value);

function partsOf(paged: PagedResult): Part[] {
  const parts: Part[] = [];
  for (let offset: number | undefined = 0; offset !== undefined; offset = parts.at(-1)?.next) {
    parts.push(paged.partAt(offset));
    expect(parts.at(-1)?.next ?? Number.POSITIVE_INFINITY).toBeGreaterThan(offset);
  }
  return parts;
}

function joinRows(first: TypedRow, rest: TypedRow): TypedRow {
  const cells = Object.entries(rest).map(([name, cell]) => [name, name in first ? `${first[name]}${cell}` : cell]);
  return { ...first, ...Object.fromEntries(cells) };
}

test('the parts fit, and add up to the whole result', () => {
  const property = fc.property(results, (whole) => {
    const joined: TypedResult = {};
    let cut: string | undefined;
    for (const part of partsOf(new PagedResult(whole, CHARS))) {
      expect(JSON.stringify(part.result).length).toBeLessThanOrEqual(CHARS);
      JSON.stringify(part.result, (_name, cell) => {
        if (typeof cell === 'string') expect(cell.isWellFormed()).toBe(true);
        return cell;
      });
      expect(part.resumed).toBe(cut);
      cut = part.cut;
      for (const [name, more] of Object.entries(part.result)) {
        const before = joined[name];
        if (before === undefined) joined[name] = more;
        else if (typeof before !== 'object' || typeof more !== 'object') joined[name] = `${before}${more}`;
        else {
          const [rows, added] = [[before].flat(), [more].flat()];
          if (part.resumed === name) rows.push(joinRows(rows.pop() ?? {}, added.shift() ?? {}));
          joined[name] = Array.isArray(before) ? [...rows, ...added] : (rows[0] ?? {});
        }
      }
    }
    expect(joined).toEqual({ ...whole });
  });
  fc.assert(property, SEEDED);
});

test('a short result is not hidden behind a long one', () => {
  const { result, next } = new PagedResult({ page: 'x'.repeat(1000), total: '12' }, CHARS).partAt(0);
  expect(result.total).toBe('12');
  expect(next).toBe(2 + String(result.page).length);
});

test('room is kept for what is sent beside each row', () => {
  const files = [{ name: 'a' }, { name: 'b' }, { name: 'c' }];
  expect(partsOf(new PagedResult({ files }, CHARS, () => 100)).map(({ result }) => result.files)).toEqual([
    files.slice(0, 2),
    files.slice(2),
  ]);
});

test('a part does not look at the rows of other parts again', () => {
  let looks = 0;
  const counted = {
    get item() {
      looks++;
      return 'lamp';
    },
  };
  const parts = partsOf(new PagedResult({ orders: Array(1000).fill(counted) }, CHARS));
  expect(parts.length).toBeGreaterThan(50);
  expect(looks).toBe(1000);
});

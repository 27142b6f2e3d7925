import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SEEDED } from '../../../shared/testing';
import { extract, learnExtraction, widenExtraction } from '.';
import { data, flowOf, learnt, readStep, rowsFlow, SITE } from './testing';

const item = (id: number, name: string, price: number) => ({
  id,
  name,
  price,
  status: 'open',
  archived: false,
  owner: { note: null },
});
type Item = ReturnType<typeof item>;
const A = [item(11, 'Anvil', 12.5), item(35, 'Rope & hook', 3), item(22, 'Bolt', 7.25)];
const B = [item(47, 'Saw', 20), item(18, 'Mast', 99.9)];
const C = [item(59, 'Müller’s 订单', 4.1), item(60, 'Keel', 8)];

const rowsOf = (items: Item[]) =>
  items.map(({ id, name, price }) => ({ name, price: `$${price.toFixed(2)}`, link: `${SITE}/items/${id}` }));
const answer = (items: Item[], more = {}) =>
  data({ total: items.length, next: null, exact: true, items, ...more }, { rows: rowsOf(items) });
const FLOW = rowsFlow('name', 'price', 'link');
const known = learnt([answer(A), answer(B)], FLOW);
const SURPRISE = { surprise: expect.any(String) };
const withFirst = (change: object) => answer(C, { items: [{ ...C[0], ...change }, C[1]] });

describe('rows in JSON', () => {
  it('reads fields, formatted amounts and links built from an id', () => {
    expect(extract(known, answer(C))).toEqual({ result: { rows: rowsOf(C) } });
    expect(JSON.stringify(known)).not.toMatch(/Anvil|archived|open/);
  });

  it.each(
    Object.entries({
      'a flag that turns': withFirst({ archived: true }),
      'another status': withFirst({ status: 'closed' }),
      'a new key': withFirst({ deletedAt: 1 }),
      'a missing key': withFirst({ status: undefined }),
      'a null': withFirst({ name: null }),
      'a value in place of a null': withFirst({ owner: { note: 'x' } }),
      'another type': withFirst({ price: '4.1' }),
      'a price of nothing': withFirst({ price: 0 }),
      'a price with thousands': withFirst({ price: 1234.5 }),
      markup: withFirst({ name: '<b>Keel</b>' }),
      'a long name': withFirst({ name: 'Keel '.repeat(9).trim() }),
      'a row twice': answer([C[0], C[0]] as Item[]),
      'more rows than ever': answer([...A, ...C]),
      'no rows': answer([]),
      'a higher total': answer(C, { total: 40 }),
      'a next page': answer(C, { next: '/api?page=2' }),
      'a guess by the site': answer(C, { exact: false }),
      'damaged JSON': { ...answer(C), body: '{"items": [' },
      'deep JSON': { ...answer(C), body: '['.repeat(999) + ']'.repeat(999) },
      'a page': { ...answer(C), body: '<form></form>', contentType: 'text/html' },
    }),
  )('is surprised by %s', (_, sample) => {
    expect(extract(known, sample)).toEqual(SURPRISE);
  });

  it('learns nothing where the page filters, sorts or cuts', () => {
    for (const shown of [A.slice(1), A.toReversed(), A.slice(0, 2)])
      expect(
        learnExtraction([answer(B), answer(C), { ...answer(A), result: { rows: rowsOf(shown) } }], FLOW),
      ).toBeUndefined();
  });

  it('doubts a round number of rows until two results have had it', () => {
    const ten = (from: number) => {
      const items = Array.from({ length: 10 }, (_, at) => item(from + at, `Part ${from + at}`, at + 1));
      return data(items, { rows: rowsOf(items) });
    };
    const once = learnt([data(A, { rows: rowsOf(A) }), ten(20)], FLOW);
    expect(extract(once, ten(40))).toEqual({ surprise: 'The answer may be only the first page of rows.' });
    expect(extract(widenExtraction(once, ten(40)) ?? once, ten(60))).toEqual({ result: ten(60).result });
  });

  it('stores no token as part of a link', () => {
    const signed = (items: Item[]) =>
      data(items, { rows: items.map(({ id }) => ({ link: `${SITE}/i/${id}?token=secret` })) });
    expect(learnExtraction([signed(A), signed(B)], rowsFlow('link'))).toBeUndefined();
  });

  it('joins fields, and writes dates in the flow’s time zone', () => {
    const person = (first: string, last: string, joined: string, day: string) =>
      data({ first, last, joined }, { who: `${first} ${last}`, day });
    const flow = flowOf(readStep('who', { as: 'text' }), readStep('day', { as: 'text' }));
    const extraction = learnt(
      [
        person('Ann', 'Lee', '2020-06-13T23:30:00Z', '14/06/2020'),
        person('Bo', 'Kim', '2021-01-02T10:00:00Z', '02/01/2021'),
      ],
      flow,
    );
    expect(extract(extraction, person('Cy', 'Roe', '2022-07-31T23:10:00Z', ''))).toEqual({
      result: { who: 'Cy Roe', day: '01/08/2022' },
    });
  });

  it('is never wrong about a page with a habit that the first answers do not show', () => {
    const habits: ((items: Item[]) => Item[])[] = [
      (items) => items,
      (items) => items.filter(({ archived }) => !archived),
      (items) => items.filter(({ status }) => status !== 'closed'),
      (items) => items.filter(({ price }) => price > 0),
      (items) => items.toSorted((a, b) => a.name.localeCompare(b.name)),
      (items) => items.toSorted((a, b) => b.price - a.price),
      (items) => items.toSorted((a, b) => Number(a.archived) - Number(b.archived)),
      (items) => items.slice(0, 3),
      (items) =>
        items.map((each) => ({ ...each, name: each.name.length > 20 ? `${each.name.slice(0, 20)}…` : each.name })),
    ];
    const rare = <T>(usual: T, other: T) => fc.integer({ min: 0, max: 11 }).map((dice) => (dice === 5 ? other : usual));
    const items = fc.array(
      fc
        .tuple(
          fc.integer({ min: 10, max: 999 }),
          fc.stringMatching(/^[A-Z][a-z]{3,8}$/),
          rare(1, 4),
          fc.integer({ min: 1, max: 9999 }),
          rare(1, 0),
          rare(false, true),
          rare('open', 'closed'),
        )
        .map(([id, name, times, cents, isPriced, archived, status]) => ({
          ...item(id, name.repeat(times), (cents * isPriced) / 100),
          archived,
          status,
        })),
      { minLength: 1, maxLength: 4 },
    );
    let read = 0;
    fc.assert(
      fc.property(fc.constantFrom(...habits), fc.array(items, { minLength: 8, maxLength: 8 }), (habit, answers) => {
        const samples = answers.map((each) => ({ ...answer(each), result: { rows: rowsOf(habit(each)) } }));
        let extraction = learnExtraction(samples.slice(0, 2), FLOW);
        for (const sample of samples.slice(2)) {
          if (!extraction) return;
          const outcome = extract(extraction, sample);
          if ('surprise' in outcome) extraction = widenExtraction(extraction, sample);
          else {
            expect(outcome.result).toEqual(sample.result);
            read++;
          }
        }
      }),
      { ...SEEDED, numRuns: 120 },
    );
    expect(read).toBeGreaterThan(40);
  });
});

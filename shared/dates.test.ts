import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDate, isoDate, recogniseDate, relativeDate } from './dates';
import { SEEDED } from './testing';

test.each([
  ['25/03/2027', '', '2027-03-25', 'DD/MM/YYYY'],
  ['3/25/2027', '', '2027-03-25', 'M/D/YYYY'],
  ['03.04.2027', 'TT.MM.JJJJ', '2027-04-03', 'DD.MM.YYYY'],
  ['03/04/2027', 'mm/dd/yyyy', '2027-03-04', 'MM/DD/YYYY'],
  ['March 21st, 2027', '', '2027-03-21', 'MMMM Do, YYYY'],
  ['12th May 2027', '', '2027-05-12', 'Do MMMM YYYY'],
  ['12/25/27', '', '2027-12-25', 'MM/DD/YY'],
  ['20270708', 'YYYYMMDD', '2027-07-08', 'YYYYMMDD'],
  ['14-MAR-2027', '', '2027-03-14', 'DD-MON-YYYY'],
  ['Mar 4, 2027', '', '2027-03-04', 'MMM D, YYYY'],
  ['2027年3月4日', '', '2027-03-04', 'YYYY年M月D日'],
])('%s with the hint “%s” is %s', (text, hint, iso, format) =>
  expect(recogniseDate(text, hint)).toEqual({ iso, format }),
);

test.each(['03/04/2027', '03/03/2027', '31/02/2027', '1.2.3', '20270708', '20-12-34', '12345678', 'May'])(
  '%s is not guessed',
  (text) => {
    expect(recogniseDate(text)).toBeUndefined();
  },
);

test('a date that is written out is recognised as itself', () => {
  const formats = fc.constantFrom('DD/MM/YYYY', 'M/D/YYYY', 'YYYY-MM-DD', 'D MMMM YYYY', 'DD-MMM-YYYY', 'D.M.YYYY');
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 40_000 }), formats, (days, format) => {
      const iso = isoDate(1950, 1, days);
      expect(recogniseDate(formatDate(iso, format), format)?.iso).toBe(iso);
    }),
    SEEDED,
  );
});

test.each([
  ['yesterday', '2028-01-30'],
  ['first day of last month', '2027-12-01'],
  ['last day of next month', '2028-02-29'],
  ['last day of last year', '2027-12-31'],
  ['in 2 weeks', '2028-02-14'],
  ['31 days ago', '2027-12-31'],
  ['3 days', undefined],
])('on 31 January 2028, “%s” is %s', (words, iso) => expect(relativeDate(words, '2028-01-31')).toBe(iso));

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from './testing';
import { typeChoices } from './type-choices';
import { typedValues, typeOfTexts } from './typed-values';
import { ValueType } from './value-types';

/** What callers get for a column that was recorded with these texts. */
function read(texts: string[], label = '', language = 'en'): unknown[] | 'text' {
  const type = typeOfTexts(texts, { label, language });
  return type ? typedValues(texts, ValueType.parse(type)) : 'text';
}

test.each<[string[], unknown[], string?, string?]>([
  [
    ['1.234,50', '1.234'],
    [1234.5, 1234],
  ],
  [
    ['1,234', '0.5'],
    [1234, 0.5],
  ],
  [
    ['1,234', '0,125'],
    [1.234, 0.125],
  ],
  [
    ['1\u202f234,5', '−3'],
    [1234.5, -3],
  ],
  [
    ['CHF 1’234.50', 'CHF 12.–'],
    [1234.5, 12],
  ],
  [['₹12,34,567.80'], [1234567.8]],
  [
    ['$5.00', '-$1.50', '$-2', '($3.25)', '$(4)'],
    [5, -1.5, -2, -3.25, -4],
  ],
  [
    ['12,50- €', '7,- €', '', 'n/a'],
    [-12.5, 7, undefined, undefined],
  ],
  [['$1,234'], [1234]],
  [['1,200'], [1200]],
  [['€1,200'], [1200]],
  [['1.200'], [1200], 'Offene Aufträge', 'de'],
  [['1.200', '3.400', '15'], [1200, 3400, 15], '', 'de-AT'],
  [['1.200.000'], [1_200_000], '', 'es'],
  [['1.200 €'], [1200], '', 'de'],
  [['1.200', '0.125'], [1.2, 0.125], '', 'de'],
  [['1,200', '0,5'], [1.2, 0.5], 'Weight'],
  [
    ['3', '120'],
    [3, 120],
  ],
  [['12000', '45000'], [12000, 45000], 'Number of visits'],
  [
    ['03/04/2027', '25/04/2027'],
    ['2027-04-03', '2027-04-25'],
  ],
  [
    ['03/04/27', '04/25/27'],
    ['2027-03-04', '2027-04-25'],
  ],
  [
    ['03/04/27', '25/04/27'],
    ['2027-04-03', '2027-04-25'],
  ],
  [['03/04/2027'], ['2027-04-03'], 'Due (dd/mm/yyyy)'],
  [['03/04/2027'], ['2027-04-03'], '', 'en-GB'],
  [['03.04.2027'], ['2027-04-03'], '', 'de'],
  [['March 3rd, 2027', 'Sept. 12, 2027'], ['2027-03-03', '2027-09-12'], '', 'not a language'],
  [['1er août 2027'], ['2027-08-01'], '', 'fr'],
  [['2027年3月4日'], ['2027-03-04']],
])('%j becomes %j', (texts, values, label, language) => {
  expect(read(texts, label, language)).toEqual(values);
});

test.each<[string[], string?, string?]>([
  [['1,234'], '', ''],
  [['1.234'], 'Total'],
  [['1,234'], 'Total', 'de'],
  [['1.234'], 'Total', 'de-CH'],
  [['1.200', '1,300'], 'Total', 'de'],
  [['1.200'], 'Version', 'de'],
  [['1.200'], 'Art.-Nr.', 'de'],
  [['100.200', '100.201', '310.007'], '', 'de'],
  [['192.168.100.200'], '', 'de'],
  [['1,799 €'], 'Price'],
  [['1.5', '1,5']],
  [['$5', '€5']],
  [['$5', 'Free']],
  [['12 PCS']],
  [['12%']],
  [['10²']],
  [['(12)', '(1)']],
  [['7', '007'], 'Quantity'],
  [['1234567890123456'], 'Total'],
  [['10115', '80331']],
  [['7', '12'], 'customerId'],
  [['1010', '75'], 'Postcode'],
  [['+49 170 123 456', '+1 555 123']],
  [['555 123 456']],
  [['192.168.100.200']],
  [['1.9', '1.10']],
  [['2.5'], 'Version'],
  [['1.2.10', '1.13.10'], '', 'de'],
  [['03/04/27']],
  [['03/04/2027'], '', 'en-US'],
  [['03/04/2027'], '', 'de'],
  [['03/03/2027']],
  [['25/04/27'], '', 'ja'],
  [['25/04/27'], 'Date of birth'],
  [['25/04/77']],
  [['25/04/2027', '04/25/2027']],
  [['30.02.2027']],
  [['2027-03-04 10:30']],
  [['', '—']],
])('%j stays text (%s, %s)', (texts, label, language) => {
  expect(read(texts, label, language)).toBe('text');
});

test('a later value that does not fit is not guessed, nor are those that it casts doubt on', () => {
  const none = undefined;
  const dollars: ValueType = { is: 'money', decimal: '.', currency: '$' };
  expect(typedValues(['$1,234', '€5.00', '5', 'n/a'], dollars)).toEqual([1234, none, none, none]);
  expect(typedValues(['$1.234,50', '$1.234', '$7'], dollars)).toEqual([none, none, 7]);
  expect(typedValues(['1,234', '12', '012'], { is: 'number' })).toEqual([none, 12, none]);
  expect(typedValues(['1,234', '2.5'], { is: 'number' })).toEqual([1234, 2.5]);
  const american: ValueType = { is: 'date', format: 'M/D/YYYY' };
  expect(typedValues(['03/04/2027', '03.04.2027'], american)).toEqual(['2027-03-04', none]);
  expect(typedValues(['25/04/2027', '03/04/2027', '4/4/2027'], american)).toEqual([none, none, '2027-04-04']);
});

test('the language settles thousands that were not seen while recording, unless their column contradicts it', () => {
  const type = ValueType.parse(typeOfTexts(['12'], { label: 'Menge', language: 'de' }));
  expect(typedValues(['1.200', '7'], type)).toEqual([1200, 7]);
  expect(typedValues(['1.200', '2.5'], type)).toEqual([1.2, 2.5]);
  expect(typedValues(['1,200', '7'], type)).toEqual([undefined, 7]);
});

const languages = fc.constantFrom(
  ...'en-US en-GB en-IN de de-CH fr es pt-BR it nl sv fi pl cs ru tr hu ja ko'.split(' '),
);

test('amounts come back exactly as any language writes them', () => {
  const cents = fc.array(fc.integer({ min: -99_999_999_999, max: 99_999_999_999 }), { minLength: 1 });
  const property = fc.property(languages, cents, fc.constantFrom('EUR', 'USD', 'CHF'), (language, all, currency) => {
    const amounts = [1, ...all.map((each) => each / 100)];
    const { format } = new Intl.NumberFormat(language, { style: 'currency', currency, currencySign: 'accounting' });
    expect(read(amounts.map(format), '', language)).toEqual(amounts);
  });
  fc.assert(property, SEEDED);
});

test('a number is right or stays text, whether or not the page names its language', () => {
  const numbers = fc.array(fc.tuple(fc.integer({ min: -9_999_999, max: 9_999_999 }), fc.constantFrom(1, 10, 1000)));
  const property = fc.property(languages, fc.boolean(), numbers, (written, isNamed, pairs) => {
    const claimed = isNamed ? written : '';
    const values = pairs.map(([whole, divisor]) => whole / divisor);
    expect([values, 'text']).toContainEqual(read(values.map(new Intl.NumberFormat(written).format), 'Total', claimed));
  });
  fc.assert(property, SEEDED);
});

test('dates with month names come back exactly, and dates in digits are right or stay text', () => {
  const days = fc.array(fc.integer({ min: 11_000, max: 25_000 }), { minLength: 1, maxLength: 4 });
  const styles = fc.constantFrom('long', 'medium', 'short');
  const property = fc.property(languages, days, styles, (language, all, dateStyle) => {
    const dates = all.map((day) => new Date(day * 86_400_000));
    const right = dates.map((date) => date.toISOString().slice(0, 10));
    const texts = dates.map(new Intl.DateTimeFormat(language, { dateStyle, timeZone: 'UTC' }).format);
    expect(dateStyle === 'long' ? [right] : [right, 'text']).toContainEqual(read(texts, '', language));
  });
  fc.assert(property, SEEDED);
});

test('the editor is offered each way to read a sample', () => {
  const offered = (sample: string, current?: ValueType) =>
    typeChoices(sample, current).map(({ words, gives }) => `${words}: ${gives}`);
  expect(offered('03/04/2027')).toEqual([
    'Text: 03/04/2027',
    'Date, day first: 2027-04-03',
    'Date, month first: 2027-03-04',
  ]);
  expect(offered('1,234 €', { is: 'money', decimal: ',', currency: '€' })).toEqual([
    'Text: 1,234 €',
    'Money in €, written like 1,234.50: 1234',
    'Money in €, written like 1.234,50: 1.234',
  ]);
  expect(offered('007')).toEqual(['Text: 007']);
});

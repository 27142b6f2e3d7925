import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../../../shared/testing';
import { typedValues, typeOfTexts } from '../../../shared/typed-values';
import { MARKS, withCents } from './raised';

const { raised, small, inPrice, note } = MARKS;

test.each([
  [`$14${raised}95`, 'en', '$14.95'],
  [`From $1,299${small}00 a year`, 'en', 'From $1,299.00 a year'],
  [`$\n14\n${raised}95`, '', '$\n14.95'],
  [`14${raised}95 €`, 'de', '14,95 €'],
  [`1.299${raised}00 €`, 'en', '1.299,00 €'],
  [`14€${raised}95`, 'fr', '14,95€'],
  [`14${raised}€95`, 'fr', '14,95€'],
  [`14${inPrice}95`, 'en', '14.95'],
  [`$14${raised}1`, 'en', '$14¹'],
  [`$14${raised}123`, 'en', '$14¹²³'],
  [`$14${note}12`, 'en', '$14¹²'],
  [`$14.95${raised}12`, 'en', '$14.95¹²'],
  [`1,204${raised}12 people`, 'en', '1,204¹² people'],
  [`10${raised}12 FOR $5`, 'en', '10¹² FOR $5'],
  [`14${small}95`, 'en', '14 95'],
])('%j in %j reads %j', (text, language, read) => {
  expect(withCents(text, language)).toBe(read);
});

test('a column of prices with raised cents gives their amounts', () => {
  const cents = fc.array(fc.integer({ min: 0, max: 999_999_999 }), { minLength: 1 });
  const property = fc.property(fc.constantFrom('en', 'de', 'fr', 'de-CH', 'en-IN'), cents, (language, all) => {
    const { format } = new Intl.NumberFormat(language);
    const texts = all.map((each) =>
      withCents(`€${format(Math.floor(each / 100))}${raised}${String(each % 100).padStart(2, '0')}`, language),
    );
    const type = typeOfTexts(texts, { label: '', language });
    expect(type && typedValues(texts, type)).toEqual(all.map((each) => each / 100));
  });
  fc.assert(property, SEEDED);
});

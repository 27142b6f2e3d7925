import { expect, test } from 'vitest';
import { type Input, resolveValues } from './inputs';

const input = (name: string, type: Input['type'], rest: Partial<Input> = {}): Input => ({
  name,
  label: '',
  description: '',
  type,
  example: '',
  ...rest,
});
const INPUTS = [
  input('city', 'text'),
  input('size', 'text', { choices: ['Small', 'Large'], default: 'Small' }),
  input('count', 'number', { default: 1 }),
  input('gift', 'boolean', { default: true }),
  input('day', 'date', { default: '2027-01-01' }),
  input('tags', 'list', { choices: ['a, b', 'c', 'd'], default: [] }),
  input('shop', 'text', { fixed: 'North' }),
];

test('text from the command line is read by type, and defaults and fixed values are added', () => {
  expect(resolveValues(INPUTS, { city: '007', size: 'large', count: '2.5', gift: 'No', tags: 'c, D' })).toEqual({
    city: '007',
    size: 'Large',
    count: 2.5,
    gift: false,
    day: '2027-01-01',
    tags: ['c', 'd'],
    shop: 'North',
  });
});

test.each([
  [{ city: undefined }, 'The input “city” is missing.'],
  [{ city: true }, 'The input “city” must be text, not the boolean true.'],
  [{ city: 2 ** 60 }, 'The input “city” must be text, not the number 1152921504606847000.'],
  [{ town: 'x' }, 'There is no input named “town”.'],
  [{ shop: 'South' }, 'There is no input named “shop”.'],
  [{ size: 'Huge' }, 'must be one of “Small”, “Large”, not “Huge”.'],
  [{ count: '1,5' }, 'must be a number'],
  [{ count: '' }, 'must be a number'],
  [{ day: '2027-02-30' }, 'must be a date written YYYY-MM-DD'],
  [{ tags: ['e'] }, 'must be a list drawn from'],
  [{ city: 'x'.repeat(100_001) }, 'at most 100000 characters'],
])('fault %# is named', (given, sentence) => {
  expect(() => resolveValues(INPUTS, { city: 'Leeds', ...given })).toThrow(sentence);
});

test('a text input takes a number as its digits', () => {
  const taken = [3, 0, -12.5].map((code) => resolveValues([input('code', 'text')], { code }).code);
  expect(taken).toEqual(['3', '0', '-12.5']);
  expect(resolveValues([input('size', 'text', { choices: ['2', '3'] })], { size: 3 })).toEqual({ size: '3' });
});

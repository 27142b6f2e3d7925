import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseInputs } from './run';

test('a value keeps everything after the first =', () => {
  const names = fc.constantFrom('query', 'constructor', '__proto__');
  const values = fc.string({ unit: fc.constantFrom('=', ' ', '\n', 'a', '货') });
  const property = fc.property(names, values, (name, value) => {
    expect(Object.entries(parseInputs([`${name}=${value}`]))).toEqual([[name, value]]);
  });
  fc.assert(property, { seed: 2 });
});

test('refuses a pair without a name, and a name given twice', () => {
  expect(() => parseInputs(['query'])).toThrow('NAME=VALUE');
  expect(() => parseInputs(['=a'])).toThrow('NAME=VALUE');
  expect(() => parseInputs(['query=a', 'query=b'])).toThrow('“query” is given twice');
});

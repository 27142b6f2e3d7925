import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addressesIn, placeOf } from './addresses';

const address = fc
  .tuple(fc.constantFrom('ws', 'wss', 'http'), fc.domain(), fc.stringMatching(/^[a-z0-9]{1,8}(,[a-z0-9]{1,8})?$/))
  .map(([scheme, host, key]) => `${scheme}://me:${key}@${host}:3000/${key}?key=${key}`);

test('a list gives back its addresses, commas inside them included, and a place holds no key', () => {
  const lists = fc.uniqueArray(address, { minLength: 1 });
  fc.assert(
    fc.property(lists, fc.constantFrom(',', ', ', ' ,,'), (addresses, separator) => {
      expect(addressesIn(`${addresses.join(separator)},`)).toEqual(addresses);
      for (const each of addresses) expect(placeOf(each)).toMatch(/^[a-z0-9.-]+:3000$/);
    }),
    { seed: 6 },
  );
});

test.each([
  ['ws://a:1/,ftp://b/hush', 2],
  ['ws://a:hush/', 1],
  ['ws://a:1,b:2/hush', 1],
  ['ws://a:1/, /usr/bin/hush', 2],
])('%s is refused by position, and not repeated', (list, position) => {
  expect(() => addressesIn(list)).toThrow(new RegExp(`^Entry ${position} of SHOWONCE_BROWSER(?!.*hush)`));
});

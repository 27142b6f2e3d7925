import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSiteList, listsSite } from './site-list';

test.each([
  ['', 'https://example.com/', false],
  ['example.com', 'https://example.com/orders', true],
  [' Example.COM ,other.org', 'http://www.example.com:8080/', true],
  ['example.com', 'https://mail.example.com/', false],
  ['*.example.com', 'https://mail.example.com/', true],
  ['*.example.com', 'https://notexample.com/', false],
  ['example.com', 'https://example.com.evil.test/', false],
  ['example.com', 'https://example.com@evil.test/', false],
  ['example.com', 'file://example.com/notes.txt', false],
  ['localhost:3000', 'http://localhost:3000/', true],
  ['localhost:3000', 'http://localhost:3001/', false],
  ['example.com:443', 'https://example.com/', true],
  ['https://example.com/', 'http://example.com/', false],
  ['https://example.com', 'https://example.com:8443/', false],
  ['münchen.example，[::1]', 'http://xn--mnchen-3ya.example/', true],
  ['[::1]:80', 'http://[::1]/', true],
])('“%s” lists %s: %s', (list, address, expected) => {
  expect(listsSite(list, address)).toBe(expected);
});

test('what is no site is refused, not read as one', () => {
  const wrong = ['*', '*.com', 'file:///', 'a.com b.com', 'example.com/admin', 'me@example.com', 'example.com:99999'];
  expect(wrong.filter(isSiteList)).toEqual([]);
  expect(isSiteList('example.com, *.example.org,')).toBe(true);
});

test('a name lists itself, and no name that merely ends or begins with it', () => {
  fc.assert(
    fc.property(fc.domain(), fc.stringMatching(/^[a-v]{1,8}$/), (domain, extra) => {
      fc.pre(URL.canParse(`https://${domain}`));
      const listed = [domain, extra + domain, `${domain}.${extra}`].map((name) =>
        listsSite(domain, `https://${name}/`),
      );
      expect(listed).toEqual([true, false, false]);
    }),
    { seed: 8, numRuns: 200 },
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillAddress, isAddressTemplate, parseAddress } from './address';
import { AppError } from './problem';
import { SEEDED } from './testing';

test.each([
  [' example.com/a?b=c ', 'https://example.com/a?b=c'],
  ['HTTP://Example.com', 'http://example.com/'],
  ['example.com:8443', 'https://example.com:8443/'],
  ['localhost:3000/x', 'http://localhost:3000/x'],
  ['127.0.0.1:80', 'http://127.0.0.1/'],
  ['intranet', 'http://intranet/'],
  ['münchen.de', 'https://xn--mnchen-3ya.de/'],
])('%s is read as %s', (typed, address) => expect(parseAddress(typed)).toBe(address));

test.each([
  ['', 'empty'],
  ['file:///etc/hosts', 'not “file:”'],
  ['javascript:alert(1)', 'not “javascript:”'],
  ['my bank', 'not a web address'],
  ['/home/me', 'not a web address'],
  ['https://me:secret@example.com', 'user name or password'],
])('“%s” is refused', (typed, cause) => expect(() => parseAddress(typed)).toThrow(cause));

test('any text gives an http address or a plain refusal', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.webUrl(), fc.domain()), (typed) => {
      try {
        return /^https?:\/\//.test(parseAddress(typed));
      } catch (error) {
        return error instanceof AppError;
      }
    }),
    SEEDED,
  );
});

test('an input cannot be part of the site', () => {
  expect(
    ['https://{{a}}.example/', 'https://a.example{{a}}', '{{a}}', 'https://a.example:{{a}}/'].filter(isAddressTemplate),
  ).toEqual([]);
  expect(isAddressTemplate('https://a.example/{{a}}')).toBe(true);
});

test('a value stays in its own segment and parameter', () => {
  const hostile = fc.string({ unit: fc.constantFrom('/', '..', '.', '?', '#', '&', '@', '\\', '%2e', 'é', ' ', 'x') });
  fc.assert(
    fc.property(
      hostile.filter((value) => !/^\.{1,2}$/.test(value)),
      (value) => {
        const url = new URL(fillAddress('https://a.example/p/{{a}}/edit?q={{a}}&n=1', () => value));
        expect([url.origin, ...url.pathname.split('/').map(decodeURIComponent)]).toEqual([
          'https://a.example',
          '',
          'p',
          value,
          'edit',
        ]);
        expect([...url.searchParams]).toEqual([
          ['q', value],
          ['n', '1'],
        ]);
      },
    ),
    SEEDED,
  );
  expect(() => fillAddress('https://a.example/p/{{a}}/edit', () => '..')).toThrow('only of dots');
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillAddress, isAddressTemplate, parseAddress, splitLogin } from './address';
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
      hostile.filter((value) => value !== '' && !/(^|[/\\])\.{1,2}([/\\]|$)/.test(value)),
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

test.each([
  ['https://a.example/p/{{a}}/edit', '.', '', 'dots'],
  ['https://a.example/p/{{a}}', '../admin', '', 'dots'],
  ['https://a.example/p/{{a}}', 'x\\..\\admin', '', 'dots'],
  ['https://a.example/p/{{a}}{{b}}/edit', '.', '.', 'dots'],
  ['https://a.example/p/%2e{{a}}/edit', '.', '', 'dots'],
  ['https://a.example/p/%{{a}}%2{{b}}/edit', '2e', 'E', 'dots'],
  ['https://a.example/p\\{{a}}\\edit', '..', '', 'dots'],
  ['https://a.example/p/.\t{{a}}/edit', '.', '', 'dots'],
  ['https://a.example/p/q/{{a}} ', '..', '', 'dots'],
  ['https://a.example/p/{{a}};v=1/edit', '..', '', 'dots'],
  ['https://a.example/#/p/{{a}}/edit', '..', '', 'dots'],
  ['https://a.example/{{a}}/{{b}}', '', 'b.example', 'empty'],
  ['https://\t/a{{a}}/', '.b.example', '', 'choose the site'],
])('%j is not filled with %j and %j', (template, a, b, cause) =>
  expect(() => fillAddress(template, (name) => (name === 'a' ? a : b))).toThrow(cause),
);

test('dots and empty values are plain text where they cannot climb', () => {
  const filled = (template: string, value: string): string => fillAddress(`https://a.example${template}`, () => value);
  expect(filled('/p?q={{a}}#{{a}}x', '..')).toBe('https://a.example/p?q=..#..x');
  expect(filled('/search/{{a}}?q={{a}}', '')).toBe('https://a.example/search/?q=');
  expect(filled('/../p//{{a}}', 'v1..2/...')).toBe('https://a.example/../p//v1..2%2F...');
});

test('in any template, values change neither the site nor the number of segments and parameters', () => {
  const pieces = [
    '/',
    '\\',
    '.',
    '..',
    '%',
    '%2',
    '%2e',
    '2e',
    'e',
    '@',
    ':',
    '?',
    '#',
    '&',
    ';',
    '\t',
    '\n',
    '\0',
    ' ',
  ];
  const value = fc.string({ unit: fc.constantFrom(...pieces, '', '\ud800', '．', 'b.example'), maxLength: 2 });
  const template = fc
    .tuple(
      fc.constantFrom('https://a.example/p/q/', 'https://a.example/', 'https://a.example', 'https://'),
      fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), fc.constantFrom('{{a}}', '{{b}}', '/')), maxLength: 6 }),
    )
    .map((parts) => parts.join(''))
    .filter(isAddressTemplate);
  const outline = (address: string): unknown[] => {
    const { origin, username, pathname, search } = new URL(address);
    const segments = pathname.split('/');
    return [origin, username, segments.slice(0, -1).map(Boolean), search.split('&').length];
  };
  fc.assert(
    fc.property(template, value, value, (text, a, b) => {
      let address: string;
      try {
        address = fillAddress(text, (name) => (name === 'a' ? a : b));
      } catch (error) {
        expect(error).toBeInstanceOf(AppError);
        return;
      }
      expect(outline(address)).toEqual(outline(fillAddress(text, () => 'x')));
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});

test('any name and password come out of an address whole', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.string({ unit: 'grapheme', minLength: 1 }), (account, password) => {
      const typed = `https://${encodeURIComponent(account)}:${encodeURIComponent(password)}@example.com/@me?to=a@b`;
      expect(splitLogin(typed)).toEqual({ address: 'https://example.com/@me?to=a@b', login: { account, password } });
    }),
    SEEDED,
  );
  expect(splitLogin('http://me@work:p@ss:100%@host/').login).toEqual({ account: 'me@work', password: 'p@ss:100%' });
  expect(splitLogin('http://host:8080/a@b')).toEqual({ address: 'http://host:8080/a@b' });
  expect(() => parseAddress('https://me:se/cret@host')).toThrow('“https://host” is not a web address.');
});

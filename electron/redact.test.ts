import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../shared/testing';
import { redactorFor, tokensOf } from './redact';

test('a secret is gone from nested data, plain or as an address writes it', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 8 }), (secret) => {
      const data = { rows: [{ plain: `«${secret}»`, link: `«${encodeURIComponent(secret)}»` }] };
      expect(redactorFor([secret])(data)).toEqual({ rows: [{ plain: '«•••»', link: '«•••»' }] });
    }),
    SEEDED,
  );
});

test('ordinary text that a short password or a preference cookie happens to match is kept', () => {
  const redact = redactorFor(['demo', 'admin'], [{ value: 'Europe/Amsterdam', httpOnly: false }], 'admin');
  expect(redact('demo, demolition, admin, Europe/Amsterdam')).toBe('•••, demolition, admin, Europe/Amsterdam');
});

test('a secret is gone however an address, a page or base64 spells it', () => {
  const secret = "c0rrect hörse&'battery/9";
  const once = encodeURIComponent(secret);
  const spellings = [
    once.replace(/%../g, (escaped) => escaped.toLowerCase()),
    encodeURIComponent(once),
    encodeURI(secret),
    new URLSearchParams({ _: secret }).toString().slice(2),
    'c0rrect hörse&amp;&#39;battery\\/9',
  ];
  const redact = redactorFor([secret]);
  expect(redact(spellings)).toEqual(spellings.map(() => '•••'));
  for (const before of ['', 'a', 'al', 'alice:']) {
    for (const encoding of ['base64', 'base64url'] as const)
      expect(redact(Buffer.from(before + secret).toString(encoding))).toMatch(/^.{0,8}•••.{0,3}$/);
  }
});

test('the start of a secret is gone from a text that was cut short', () => {
  const redact = redactorFor(['tulip-4471-garden']);
  expect(redact('Wrong: tulip-4471-g… tulip… tulip-9…')).toBe('Wrong: •••… tulip… tulip-9…');
});

test('tokens in a site’s storage are secrets, and the ids beside them are not', () => {
  const [token, inner, id] = ['t1', 't2', 'id'].map((start) => `${start}-0123456789abcdefghij`);
  const items = [
    { name: 'authToken', value: `${token}` },
    { name: 'user', value: JSON.stringify({ id, access_token: inner }) },
  ];
  const redact = redactorFor([], tokensOf({ cookies: [], origins: [], sessionStorage: { site: items } }));
  expect(redact([token, inner, id])).toEqual(['•••', '•••', id]);
});

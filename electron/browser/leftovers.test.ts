import { expect, test } from 'vitest';
import { withoutLeftovers } from './leftovers';

const SITE = 'https://example.com';
const [OLD, NEW] = ['eyJhbGciOiJIUzI1NiJ9.old1.signature', 'eyJhbGciOiJIUzI1NiJ9.new2.signature'];
const items = (held) => Object.entries(held).map(([name, value]) => ({ name, value }));
const session = (local, cookies = {}) => ({
  cookies: items(cookies).map((cookie) => ({ ...cookie, domain: 'example.com', path: '/' })),
  origins: [{ origin: SITE, localStorage: items(local) }],
  sessionStorage: { [SITE]: items(local) },
});

test('the saved storage stands while no credential has changed', () => {
  const saved = session({ token: OLD, onlyOpen: 'no' });
  expect(withoutLeftovers(saved, session({ token: OLD, onlyOpen: 'yes', note: 'Hi' }), [], false)).toEqual(saved);
});

test('a renewed token is kept with what came with it, but not a draft or a typed value', () => {
  const now = session({ t: NEW, until: '99', draft: 'Dear', last: 'q=blue+mug', sortBy: 'price' });
  expect(withoutLeftovers(session({ t: OLD, until: '1', sortBy: 'name' }), now, ['Blue mug'], false)).toEqual(
    session({ t: NEW, until: '99', sortBy: 'name' }),
  );
});

test('an object that holds both a token and a filter keeps the new token and the old filter', () => {
  const root = (token, word) => JSON.stringify({ user: JSON.stringify({ token }), list: { word, size: 10 } });
  expect(
    withoutLeftovers(session({ root: root(OLD, '') }), session({ root: root(NEW, 'mugs') }), ['mugs'], false),
  ).toEqual(session({ root: root(NEW, '') }));
});

test('a token that the site has removed stays removed', () => {
  expect(withoutLeftovers(session({ token: OLD }), session({}), [], false)).toEqual(session({}));
});

test('signing in keeps what the site stored for it', () => {
  const now = session({ user: 'alice', company: '7' });
  expect(withoutLeftovers(undefined, now, ['a', ''], true)).toEqual(now);
});

test('cookies are kept unless they hold a view', () => {
  const saved = session({}, { sid: 'a', server: '1', sort: 'name' });
  const now = session({}, { sid: 'mugs', server: '2', sort: 'price', q: 'blue%20mugs' });
  expect(withoutLeftovers(saved, now, ['mugs'], false)).toEqual(
    session({}, { sid: 'mugs', server: '2', sort: 'name' }),
  );
});

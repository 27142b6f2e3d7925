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

test('a switch is put back, in a cookie and beside a clock that is kept', () => {
  const saved = session({ sessionExpiresAt: '1798000000000' }, { sid: 'a' });
  const now = session({ sessionExpiresAt: '1798000060000', archived: '1' }, { sid: 'a', archived: '1' });
  expect(withoutLeftovers(saved, now, [], false)).toEqual(session({ sessionExpiresAt: '1798000060000' }, { sid: 'a' }));
});

test('an input is no credential, even if it looks like one or is encoded', () => {
  const parcel = '3f2b8c1e-77aa-4c1d-9e55-0a1b2c3d4e5f';
  const now = session({ parcels: JSON.stringify([parcel]), compose: btoa('{"subject":"salary of Ann"}') });
  expect(withoutLeftovers(session({}), now, [parcel, 'salary of Ann'], false)).toEqual(session({}));
});

test('a credential is known whatever words its name holds, and whoever it names', () => {
  const signedIn = (token) =>
    session(
      { 'research-app.auth': JSON.stringify({ refresh_token: token }) },
      { resort_sid: token.slice(21, 25), research_portal: token, keep: `alice.${token}` },
    );
  expect(withoutLeftovers(signedIn(OLD), signedIn(NEW), ['alice'], false)).toEqual(signedIn(NEW));
});

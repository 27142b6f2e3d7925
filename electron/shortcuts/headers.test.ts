import { expect, test } from 'vitest';
import type { Session } from '../browser/session';
import { fillHeaders, headerSources } from './headers';

const sessionWith = (token: string): Session => ({
  cookies: [],
  origins: [{ origin: 'https://shop.example', localStorage: [{ name: 'auth', value: JSON.stringify({ token }) }] }],
  sessionStorage: {},
});

test('a token is kept as its place, and read afresh for each request', () => {
  const sent = { authorization: 'Bearer first-token', accept: 'application/json', 'x-request-id': '1' };
  const sources = headerSources({ ...sent, 'x-request-id': '2' }, sent, sessionWith('first-token')) ?? {};
  expect(JSON.stringify(sources)).not.toContain('first-token');
  expect(fillHeaders(sources, sessionWith('later-token'))).toEqual({
    authorization: 'Bearer later-token',
    accept: 'application/json',
  });
  expect(fillHeaders(sources)).toEqual({ accept: 'application/json' });
});

test('a signature, or a token that only the page holds, rules the request out', () => {
  expect(headerSources({ 'x-sign': 'a' }, { 'x-sign': 'b' }, undefined)).toBeUndefined();
  const sent = { authorization: 'Bearer in-memory-only' };
  expect(headerSources(sent, sent, sessionWith('another-token'))).toBeUndefined();
});

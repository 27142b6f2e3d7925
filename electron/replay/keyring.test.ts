import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ONE_TIME_CODE } from '../../shared/secret-names';
import { Authenticator } from '../../shared/totp';
import type { Library } from '../library/library';
import { libraryIn } from '../library/testing';
import { Keyring } from './keyring';

const site = 'https://shop.example';
const ADA = { site, account: 'ada' };
const AUTHENTICATOR = new Authenticator('GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ');

let home: string;
let library: Library;
beforeEach(async () => {
  home = mkdtempSync(join(tmpdir(), 'showonce-keyring-'));
  library = await libraryIn(home);
  library.signIns.saveRecorded(ADA, { secrets: { password: { value: 'correct horse', site } } });
  library.signIns.setAuthenticator(ADA, AUTHENTICATOR.link);
  vi.useFakeTimers({ toFake: ['Date'], now: 31_000 });
});
afterEach(() => {
  vi.useRealTimers();
  library.close();
  rmSync(home, { recursive: true });
});

const keyring = (fromCaller = {}): Keyring => new Keyring(library.signIns, library.signIns.get(ADA), fromCaller);
const codeFrom = (ring: Keyring, at = site) => ring.secretFor({ secret: ONE_TIME_CODE, site: at });

test('a code is given once, and not when it is about to run out', () => {
  expect([codeFrom(keyring()), codeFrom(keyring())]).toEqual(['287082', undefined]);
  vi.setSystemTime(86_000);
  expect(codeFrom(keyring())).toBeUndefined();
  vi.setSystemTime(90_000);
  expect(codeFrom(keyring())).toBe('969429');
});

test('the code that the person typed while recording is spent', () => {
  library.signIns.saveRecorded(ADA, { secrets: { [ONE_TIME_CODE]: { value: '287082', site } } });
  expect(codeFrom(keyring())).toBeUndefined();
});

test('only refusals in a row end the codes', () => {
  const attempt = (isAccepted: boolean): void => {
    vi.setSystemTime(Date.now() + 30_000);
    const ring = keyring();
    codeFrom(ring);
    if (isAccepted) ring.codeWasAccepted();
    else ring.refuse(ONE_TIME_CODE);
  };
  for (const isAccepted of [false, true, false, false]) attempt(isAccepted);
  expect(() => attempt(true)).toThrow('no more were tried');
});

test('no step gets the key, and no other origin gets a code', () => {
  const ring = keyring({ totp: AUTHENTICATOR.key });
  expect(() => ring.secretFor({ secret: 'totp', site })).toThrow('No totp is saved');
  expect(() => codeFrom(keyring(), 'https://other.example')).toThrow('only you can give');
  expect(() => codeFrom(keyring({ totp: 'not a key!' }))).toThrow('SHOWONCE_SECRET_TOTP is not');
});

test('the key and its codes are taken out of what leaves a run', () => {
  const ring = keyring();
  const code = codeFrom(ring);
  expect(ring.redactor([])(`${AUTHENTICATOR.key} gave ${code}`)).toBe('••• gave •••');
});

test('a run under way cannot bring a forgotten sign-in back', () => {
  const ring = keyring();
  ring.valueFor('password', site);
  library.signIns.forget(ADA);
  ring.refuse('password');
  library.signIns.update(ring.signIn, 'session', { cookies: [], origins: [], sessionStorage: {} });
  expect(library.signIns.keys()).toEqual([]);
});

test('a refusal is kept when the sign-in was changed during the run', () => {
  const ring = keyring();
  ring.valueFor('password', site);
  library.signIns.setAuthenticator(ADA);
  ring.refuse('password');
  expect(() => keyring().valueFor('password', site)).toThrow('was not tried again');
  expect(library.signIns.get(ADA).secrets.totp).toBeUndefined();
});

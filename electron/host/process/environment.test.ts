import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { callerVariables, restoreEnvironment, saveEnvironment, sharedHostEnvironment } from './environment';
import { scratchFolder } from './testing';

const DESKTOP = { DISPLAY: ':7', XAUTHORITY: '/auth', DBUS_SESSION_BUS_ADDRESS: 'unix:path=/bus' };

test('a caller brings its browser, secrets, display and proxy, and nothing else', () => {
  const env = { SHOWONCE_BROWSER: 'bin/chrome', SHOWONCE_SECRET_SHOP_PASSWORD: 'pw', DISPLAY: ':7', EDITOR: 'vi' };
  expect(callerVariables(env)).toEqual({
    browser: resolve('bin/chrome'),
    secrets: { shop_password: 'pw' },
    environment: { DISPLAY: ':7' },
  });
  expect(callerVariables({ SHOWONCE_BROWSER: 'ws://grid.example/a' }).browser).toBe('ws://grid.example/a');
});

test('a stripped environment gets back what a normal start had, without a proxy’s password', () => {
  const home = scratchFolder();
  saveEnvironment(home, { ...DESKTOP, HTTPS_PROXY: 'http://user:p@ss@proxy.example:8080', SHOWONCE_TOKEN: 'token' });
  expect(readFileSync(join(home, 'environment.json'), 'utf8')).not.toMatch(/user|p@ss|token/);
  expect(restoreEnvironment(home, { PATH: '/bin' })).toEqual({
    ...DESKTOP,
    HTTPS_PROXY: 'http://proxy.example:8080',
    PATH: '/bin',
  });
  expect(restoreEnvironment(home, { DISPLAY: ':9' }).XAUTHORITY).toBeUndefined();
});

test('a start with no display does not erase the saved one', () => {
  const home = scratchFolder();
  saveEnvironment(home, DESKTOP);
  saveEnvironment(home, {});
  expect(restoreEnvironment(home, {})).toEqual(DESKTOP);
});

test('a shared host inherits nothing that belongs to one caller', () => {
  const env = { SHOWONCE_BROWSER: '/b', SHOWONCE_SECRET_A: 'a', SHOWONCE_TOKEN: 't', https_proxy: 'p', PATH: '/bin' };
  expect(sharedHostEnvironment(scratchFolder(), env)).toEqual({ PATH: '/bin' });
});

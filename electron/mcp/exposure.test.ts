import { expect, test } from 'vitest';
import { checkExposure } from './exposure';
import { refusalOf } from './http-guards';

const TOKEN = 'sixteen-or-longer';

test.each(['localhost', '127.0.0.1', '127.0.0.2', '::1', '[::1]'])('--host %s needs no token', (host) => {
  expect(() => checkExposure({ host }, undefined)).not.toThrow();
});

test.each(['0.0.0.0', '0', '::', '10.0.0.5', 'tools.example', '127.example'])('--host %s needs a token', (host) => {
  expect(() => checkExposure({ host }, undefined)).toThrow(/SHOWONCE_TOKEN is not set/);
  expect(() => checkExposure({ host }, TOKEN.slice(2))).toThrow(/too short/);
  expect(() => checkExposure({ host }, `${TOKEN} é`)).toThrow(/has a space/);
  expect(() => checkExposure({ host }, TOKEN)).not.toThrow();
});

test.each(['', 'a:80', 'http://a', '*', 'a,b'])('%j is no host', (host) => {
  expect(() => checkExposure({ host }, TOKEN)).toThrow(/^--host takes/);
  expect(() => checkExposure({ allowedHosts: [host] }, TOKEN)).toThrow(/^--allow-host takes/);
});

test.each([
  ['0.0.0.0', { host: '10.0.0.5:80' }, undefined],
  ['0.0.0.0', { host: '[fd00::5]:80' }, undefined],
  ['0.0.0.0', { host: 'rebound.example:80' }, 403],
  ['0.0.0.0', { host: '10.0.0.5:80', origin: 'http://10.0.0.6:80' }, 403],
  ['0.0.0.0', { host: '10.0.0.5:80', authorization: undefined }, 401],
  ['127.0.0.1', { host: '10.0.0.5:80' }, 403],
  ['127.0.0.1', { host: 'Tools.Example', origin: 'https://tools.example' }, undefined],
  ['127.0.0.1', { host: 'tools.example', origin: 'https://tools.example:8443' }, 403],
  ['127.0.0.1', { host: 'tools.example.shop.example' }, 403],
])('on %s, the headers %j get the refusal %s', (host, headers, status) => {
  const exposure = { host, allowedHosts: ['tools.example'] };
  expect(refusalOf({ authorization: `Bearer ${TOKEN}`, ...headers }, TOKEN, exposure)?.status).toBe(status);
});

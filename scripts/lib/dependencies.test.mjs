import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { matchesLock } from './dependencies.mjs';
import { root } from './paths.mjs';

const zod = { version: '4.0.0', integrity: 'sha512-a' };
const locked = { '': { version: '0.1.0' }, 'node_modules/zod': zod, 'node_modules/fsevents': { optional: true } };

test('an install without the optional packages matches the lock file', () => {
  expect(matchesLock(locked, { 'node_modules/zod': zod })).toBe(true);
});

test.each([
  ['a missing package', {}],
  ['another version', { 'node_modules/zod': { ...zod, version: '3.0.0' } }],
  ['other content', { 'node_modules/zod': { ...zod, integrity: 'sha512-b' } }],
])('%s calls for a new install', (_case, installed) => {
  expect(matchesLock(locked, installed)).toBe(false);
});

test('the lock file ties no package to a registry', () => {
  expect(readFileSync(join(root, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});

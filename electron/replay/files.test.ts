import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { allowedFile, safeFileName } from './files';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'showonce-files-')));
const places = { home: join(root, 'allowed', 'home'), uploadFolders: [join(root, 'allowed')] };
mkdirSync(places.home, { recursive: true });
mkdirSync(join(root, 'allowed-not'));
for (const file of ['allowed/a.txt', 'allowed/home/key.json', 'allowed-not/b.txt']) writeFileSync(join(root, file), '');
symlinkSync(join(root, 'allowed-not', 'b.txt'), join(root, 'allowed', 'link.txt'));
afterAll(() => rmSync(root, { recursive: true }));

test('a file in an allowed folder is found by its name or its path', async () => {
  const path = join(root, 'allowed', 'a.txt');
  expect([await allowedFile('a.txt', places), await allowedFile(path, places)]).toEqual([path, path]);
  await expect(allowedFile(path, { ...places, uploadFolders: [] })).rejects.toThrow('may upload from');
});

test.each([
  '../allowed-not/b.txt',
  join(root, 'allowed-not', 'b.txt'),
  'link.txt',
  'home/key.json',
  '.',
  'missing.txt',
])('file %# is refused', async (given) => {
  await expect(allowedFile(given, places)).rejects.toThrow('may upload from');
});

test.each([
  ['report 1.csv', 'report 1.csv'],
  ['../../x.sh', '_.._x.sh'],
  ['con.txt', 'file_con.txt'],
  ['..', 'file'],
])('a download named “%s” is saved as %s', (name, safe) => expect(safeFileName(name)).toBe(safe));

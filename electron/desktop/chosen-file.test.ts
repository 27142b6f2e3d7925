import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { LIMITS } from '../../shared/limits';
import { readChosenFile } from './chosen-file';

const folder = mkdtempSync(join(tmpdir(), 'showonce-chosen-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('reads a file up to the limit and refuses one byte more', async () => {
  const file = join(folder, 'big.json');
  writeFileSync(file, '');
  truncateSync(file, LIMITS.flowFileBytes);
  expect((await readChosenFile(file)).length).toBe(LIMITS.flowFileBytes);
  truncateSync(file, LIMITS.flowFileBytes + 1);
  await expect(readChosenFile(file)).rejects.toThrow('“big.json” is larger than 10 MB');
});

test('names a folder or a missing file', async () => {
  await expect(readChosenFile(folder)).rejects.toThrow('is not a file');
  await expect(readChosenFile(join(folder, 'gone.json'))).rejects.toThrow('“gone.json” could not be read.');
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { checkFlow } from '../formats/flow-file';
import { copiesFolder, listCopies } from './copies';
import { openDatabase } from './database';
import { LIBRARY_FILE } from './library';
import { MIGRATIONS } from './migrations';
import { libraryIn, releasedHome } from './testing';

const later = (count: number): string[] => [
  ...MIGRATIONS,
  ...Array.from({ length: count }, (_, at) => `CREATE TABLE later_${at} (id)`),
];

test('a library of the first release opens whole', async () => {
  const { flows, runs, pictures, signIns, settings } = await libraryIn(releasedHome());
  expect(flows.list().map(({ name }) => name)).toEqual(['draft_flow', 'find_orders']);
  const { id, flow, thumbnails, ...summary } = flows.find('find_orders');
  expect(summary).toMatchObject({ version: 2, hasUnpublishedChanges: true, lastRun: { id: 'run-failed' } });
  expect(checkFlow(flow, 'usage')).toMatchObject({ title: 'Edited since', steps: [{ id: 'a' }, { id: 'b' }] });
  expect(flows.versions(id, 9).map(({ version }) => version)).toEqual([2, 1]);
  expect(flows.published()).toMatchObject([{ version: 1, flow: { title: 'Find Müller’s orders 订单' } }]);
  expect(String(pictures.get(thumbnails.b ?? ''))).toBe('thumbnail');

  expect(runs.list({ limit: 9 }).map(({ status }) => status)).toEqual(['failed', 'unknown', 'done']);
  expect(runs.get('run-done').result).toEqual({ orders: [{ number: 'A-1', total: '12.50' }] });
  expect(String(pictures.get(runs.get('run-failed').pictureId ?? ''))).toBe('failure');

  expect(signIns.latest('https://shop.example')).toMatchObject({
    account: 'ada',
    procedure: { steps: [{ value: 'ada' }] },
    secrets: { byName: { password: { value: 'correct horse' } } },
    session: { cookies: [{ value: 'cookie-of-ada' }] },
  });
  expect(settings.all()).toMatchObject({ theme: 'dark', port: 50_123 });
  expect(settings.token('httpToken')).toBe('released-token');
});

test('a migration first copies the library, with what is still in its log, and three copies are kept', () => {
  const home = releasedHome();
  const file = join(home, LIBRARY_FILE);
  const writer = new Sqlite(file).exec("INSERT INTO settings VALUES ('paused', 'true')");
  openDatabase(file, later(1)).close();
  writer.close();
  const copy = new Sqlite(listCopies(home)[0]?.path, { readonly: true });
  expect(copy.pragma('user_version', { simple: true })).toBe(1);
  expect(copy.prepare("SELECT value FROM settings WHERE key = 'paused'").pluck().get()).toBe('true');
  copy.close();

  openDatabase(file, later(1)).close();
  expect(() => openDatabase(file, [...later(1), 'NONSENSE'])).toThrow('syntax error');
  expect(listCopies(home)).toHaveLength(1);
  for (const count of [2, 3, 4]) openDatabase(file, later(count)).close();
  expect(listCopies(home)).toHaveLength(3);
});

test('without a copy there is no migration', () => {
  const home = releasedHome();
  const file = join(home, LIBRARY_FILE);
  const before = readFileSync(file);
  writeFileSync(copiesFolder(home), '');
  expect(() => openDatabase(file, later(1))).toThrow(/could not be made in .*backups: it is a file.*left untouched/);
  expect(readFileSync(file)).toEqual(before);
});

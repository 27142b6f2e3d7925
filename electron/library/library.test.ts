import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { sampleFlow } from '../../shared/testing';
import type { Keychain } from '../host/types';
import { openDatabase } from './database';
import { KEY_FILE, LIBRARY_FILE, type Library, openLibrary } from './library';
import { MIGRATIONS } from './migrations';

/** A system without a keychain. */
const NONE: Keychain = {
  isAvailable: async () => false,
  encrypt: () => Promise.reject(new Error('There is no keychain.')),
  decrypt: () => Promise.reject(new Error('There is no keychain.')),
};

let home: string;
let library: Library;
beforeEach(async () => {
  home = mkdtempSync(join(tmpdir(), 'showonce-library-'));
  library = await openLibrary(home, NONE);
});
afterEach(() => {
  library.close();
  rmSync(home, { recursive: true });
});

const servedTitles = (): string[] => library.flows.published().map(({ flow }) => flow.title);

test('editing never changes the tool, and the switch serves what was last published', () => {
  const { flows } = library;
  const { id } = flows.add(sampleFlow({ title: 'One' }));
  flows.setPublished(id, true);
  expect(flows.save(id, sampleFlow({ title: 'Two' })).hasUnpublishedChanges).toBe(true);
  flows.setPublished(id, false);
  expect(servedTitles()).toEqual([]);
  flows.setPublished(id, true);
  expect(servedTitles()).toEqual(['One']);
  expect(flows.save(id, sampleFlow({ title: 'One' })).hasUnpublishedChanges).toBe(false);
  flows.save(id, sampleFlow({ title: 'Three' }));
  flows.publish(id);
  expect(servedTitles()).toEqual(['Three']);
});

test('a published name stays taken when its flow is renamed', () => {
  const { flows } = library;
  const { id } = flows.publish(flows.add(sampleFlow()).id);
  flows.save(id, sampleFlow({ name: 'renamed' }));
  expect(() => flows.add(sampleFlow())).toThrow('already belongs to');
});

test('a deleted flow comes back as it was, or under a new name if its own was taken', () => {
  const { flows } = library;
  const { id } = flows.publish(flows.add(sampleFlow()).id);
  flows.delete(id);
  expect(servedTitles()).toEqual([]);
  expect(flows.restore(id)).toMatchObject({ name: 'find_orders', published: true });
  flows.delete(id);
  flows.add(sampleFlow());
  expect(flows.restore(id)).toMatchObject({ name: 'find_orders_2', published: false, flow: { name: 'find_orders_2' } });
});

test('a later migration keeps the rows, and one that fails changes nothing', () => {
  library.flows.add(sampleFlow());
  library.close();
  const file = join(home, LIBRARY_FILE);
  expect(() => openDatabase(file, [...MIGRATIONS, 'DELETE FROM flows; NONSENSE'])).toThrow('syntax error');
  const db = openDatabase(file, [...MIGRATIONS, "ALTER TABLE flows ADD note TEXT DEFAULT 'new'"]);
  expect(db.prepare('SELECT name, note FROM flows').all()).toEqual([{ name: 'find_orders', note: 'new' }]);
  expect(db.pragma('journal_mode', { simple: true })).toBe('wal');
  db.close();
  const before = readFileSync(file);
  expect(() => openDatabase(file)).toThrow('newer ShowOnce');
  expect(readFileSync(file)).toEqual(before);
});

test('a library that is cut short is refused and left untouched', () => {
  library.close();
  const file = join(home, LIBRARY_FILE);
  const half = readFileSync(file).subarray(0, 10_000);
  writeFileSync(file, half);
  expect(() => openDatabase(file)).toThrow('is damaged');
  expect(readFileSync(file)).toEqual(half);
});

test('a run cannot overwrite the session of a newer recording', () => {
  const key = { site: 'https://shop.example', account: 'ada' };
  const session = (value: string) => ({
    cookies: [],
    origins: [],
    sessionStorage: { [key.site]: [{ name: 't', value }] },
  });
  library.signIns.saveRecorded(key, { secrets: {}, session: session('old') });
  const atRunStart = library.signIns.get(key);
  library.signIns.saveRecorded(key, { secrets: {}, session: session('new') });
  library.signIns.update(atRunStart, 'session', session('stale'));
  expect(library.signIns.get(key).session).toEqual(session('new'));
  expect(library.signIns.get({ ...key, account: 'bob' }).session).toBeUndefined();
});

test('a key that cannot be unlocked is reported and never replaced', async () => {
  const file = join(home, KEY_FILE);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
  library.close();
  const wrapped = JSON.stringify({ protection: 'keychain', key: 'd3JhcHBlZA==' });
  writeFileSync(file, wrapped);
  library = await openLibrary(home, NONE);
  expect(library.vault.protection).toBe('locked');
  expect(() => library.settings.token('httpToken')).toThrow('cannot unlock the key');
  expect(library.flows.list()).toEqual([]);
  expect(readFileSync(file, 'utf8')).toBe(wrapped);
});

test('a large library is checked where it matters, and refused for damage there', () => {
  library.flows.add(sampleFlow());
  library.pictures.add(Buffer.alloc(26_000_000));
  library.close();
  const file = join(home, LIBRARY_FILE);
  const db = openDatabase(file);
  const page = db.prepare<[], number>("SELECT rootpage FROM sqlite_schema WHERE name = 'flows'").pluck().get() ?? 0;
  const size = Number(db.pragma('page_size', { simple: true }));
  db.close();
  writeFileSync(file, readFileSync(file).fill(0xff, (page - 1) * size, page * size));
  expect(() => openDatabase(file)).toThrow('is damaged');
});

test('publishing one flow does not read the others again', () => {
  const [one, other] = ['one', 'other'].map((name) =>
    library.flows.publish(library.flows.add(sampleFlow({ name })).id),
  );
  const before = library.flows.published();
  library.flows.publish(library.flows.save(other?.id ?? '', sampleFlow({ name: 'other', title: 'New' })).id);
  expect(library.flows.published()[0]?.flow).toBe(before[0]?.flow);
  expect(servedTitles()).toEqual([one?.title, 'New']);
});

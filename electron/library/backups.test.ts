import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AppError, toResult } from '../../shared/problem';
import { SEEDED, sampleFlow } from '../../shared/testing';
import { scratchFolder } from '../host/process/testing';
import { Backups, replaceLibrary } from './backups';
import { copiesFolder, listCopies } from './copies';
import { KEY_FILE, LIBRARY_FILE, type Library } from './library';
import { libraryIn, releasedHome, sampleRun } from './testing';

const ADA = { site: 'https://shop.example', account: 'ada' };
const RELEASED = ['draft_flow', 'find_orders'];
const names = ({ flows }: Library): string[] => flows.list().map(({ name }) => name);
const restore = ({ backups }: Library, file: string): Promise<string> =>
  backups.restore(file, async (freeze) => freeze());

async function backedUp(): Promise<{ home: string; library: Library; file: string }> {
  const home = releasedHome();
  const library = await libraryIn(home);
  const file = join(scratchFolder(), 'my 备份.showonce');
  library.runs.save(sampleRun('under way', { status: 'running' }));
  await library.backups.write(file);
  return { home, library, file };
}

test('on another computer, a backup gives flows and history, and no secret', async () => {
  const { home, file } = await backedUp();
  const { key } = JSON.parse(readFileSync(join(home, KEY_FILE), 'utf8'));
  for (const secret of ['correct horse', 'cookie-of-ada', 'released-token', key, Buffer.from(key, 'base64')])
    expect(readFileSync(file).includes(secret)).toBe(false);
  expect(readdirSync(join(file, '..'))).toEqual(['my 备份.showonce']);

  const other = await libraryIn(scratchFolder());
  const token = other.settings.token('httpToken');
  await restore(other, file);
  expect(names(other)).toEqual(RELEASED);
  expect(other.flows.published()).toHaveLength(1);
  expect(String(other.pictures.get(other.runs.get('run-failed').pictureId ?? ''))).toBe('failure');
  expect(other.settings.all().theme).toBe('dark');
  expect(other.settings.token('httpToken')).toBe(token);
  expect(other.backups.signInsToRenew()).toBe(1);
  expect(other.signIns.get(ADA).session).toBeUndefined();
  await other.history.trim({ historyDays: 1, historyMegabytes: 1 });
  expect(other.runs.list({ limit: 9 }).map(({ id }) => id)).toEqual(['run-failed', 'run-unknown', 'run-done']);
});

test('a restore keeps sign-ins and recent changes, and can be taken back', async () => {
  const { library, file } = await backedUp();
  library.flows.add(sampleFlow({ name: 'newer' }));
  library.runs.save(sampleRun('order', { pictureId: library.pictures.add(Buffer.from('form')) }));
  library.runs.markWrote('order');
  const kept = await library.backups.restore(file, async (freeze) => {
    freeze();
    expect(() => library.flows.add(sampleFlow({ name: 'too_late' }))).toThrow('readonly');
  });
  expect(names(library)).toEqual(RELEASED);
  expect(library.signIns.get(ADA).secrets.byName.password?.value).toBe('correct horse');
  expect(library.backups.signInsToRenew()).toBe(0);
  expect(String(library.pictures.get(library.runs.get('order').pictureId ?? ''))).toBe('form');
  await restore(library, kept);
  expect(names(library)).toEqual(['newer', ...RELEASED]);
  expect(library.runs.get('under way').status).toBe('unknown');
});

test('an older library is brought up to date, also one that was copied while in use', async () => {
  const file = join(releasedHome(), LIBRARY_FILE);
  const open = new Sqlite(file).exec("UPDATE flows SET name = 'in_the_log' WHERE name = 'draft_flow'");
  const copy = join(scratchFolder(), LIBRARY_FILE);
  for (const ending of ['', '-wal']) copyFileSync(file + ending, copy + ending);
  open.close();
  const library = await libraryIn(scratchFolder());
  await restore(library, copy);
  expect(names(library)).toEqual(['in_the_log', 'find_orders']);
  expect(await library.history.usage()).toMatchObject({ runs: 3, heldRuns: 3 });
});

test('a file that is not a whole backup is refused by its cause, and changes nothing', async () => {
  const { home, library, file } = await backedUp();
  const whole = readFileSync(file);
  const edited = (sql: string): Buffer => {
    const path = join(releasedHome(), LIBRARY_FILE);
    new Sqlite(path).exec(sql).close();
    return readFileSync(path);
  };
  library.flows.add(sampleFlow({ name: 'newer' }));
  const cases: [Buffer | string, RegExp][] = [
    ['', /is empty/],
    ['Dear diary', /not a ShowOnce backup/],
    [JSON.stringify(sampleFlow()), /not a ShowOnce backup/],
    [gzipSync(whole), /is an archive/],
    [whole.subarray(0, 50), /cut short/],
    [whole.subarray(0, 8192), /cut short/],
    [whole.subarray(0, -1), /cut short/],
    [Buffer.from(whole.toString('latin1').replace('Edited since', 'Edited Since'), 'latin1'), /has changed since/],
    [edited('PRAGMA application_id = 0'), /another program’s/],
    [edited('PRAGMA user_version = 999'), /newer ShowOnce/],
    [edited('DROP TABLE drafts'), /is damaged/],
    [edited('').fill(0xff, 8192, 16_384), /is damaged/],
  ];
  for (const [content, fault] of cases) {
    writeFileSync(file, content);
    await expect(restore(library, file)).rejects.toThrow(fault);
  }
  await expect(restore(library, `${file}.gone`)).rejects.toThrow('does not exist');
  await expect(restore(library, home)).rejects.toThrow('is a folder');
  await expect(restore(library, join(home, LIBRARY_FILE))).rejects.toThrow('ShowOnce is using');
  await expect(library.backups.write(join(home, KEY_FILE))).rejects.toThrow('ShowOnce is using');
  await expect(library.backups.write(join(home, 'no', 'file'))).rejects.toThrow('folder does not exist');

  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.nat(99), fc.nat(whole.length - 1)), fc.nat(7), async (at, bit) => {
      const flipped = Buffer.from(whole);
      flipped.writeUInt8(whole.readUInt8(at) ^ (1 << bit), at);
      writeFileSync(file, flipped);
      await expect(restore(library, file)).rejects.toBeInstanceOf(AppError);
    }),
    { ...SEEDED, numRuns: 60 },
  );
  expect(names(library)).toEqual(['newer', ...RELEASED]);
  expect(readdirSync(copiesFolder(home))).toEqual([expect.stringMatching(/^before-update/)]);
});

test('a damaged library names its daily copy, which replaces it, and is kept', async () => {
  const { home, library } = await backedUp();
  library.backups.copyDaily();
  library.backups.copyDaily();
  library.close();
  const [daily, ...more] = listCopies(home, 'daily');
  expect(more).toEqual([]);
  const file = join(home, LIBRARY_FILE);
  writeFileSync(file, 'ruined');
  await expect(libraryIn(home)).rejects.toMatchObject({
    problem: { advice: expect.stringContaining(daily?.path ?? '?') },
  });
  expect(readFileSync(await replaceLibrary(file, daily?.path ?? ''), 'utf8')).toBe('ruined');
  const rescued = await libraryIn(home);
  expect(names(rescued)).toEqual(RELEASED);
  expect(String(rescued.pictures.get(rescued.flows.find('find_orders').thumbnails.b ?? ''))).toBe('thumbnail');
  expect(rescued.signIns.get(ADA).session?.cookies).toHaveLength(1);
  expect(rescued.history.count()).toBe(0);
});

test('damage that shows only while the library is open is named, and a restore mends it', async () => {
  const { home, library, file } = await backedUp();
  library.close();
  const path = join(home, LIBRARY_FILE);
  writeFileSync(path, readFileSync(path).fill(0xff, 4096, 60_000));
  const db = new Sqlite(path);
  const backups = new Backups(db, library.vault);
  const read = () => toResult(() => db.prepare('SELECT name FROM flows ORDER BY name').pluck().all());
  expect(await read()).toMatchObject({ problem: { code: 'damaged' } });
  await expect(backups.write(file)).rejects.toThrow(/damaged|malformed/);
  await backups.restore(file, async (freeze) => freeze());
  expect(await read()).toEqual({ ok: true, value: RELEASED });
  db.close();
});

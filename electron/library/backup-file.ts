/** A backup is a copy of the library's SQLite file, followed by a mark and the SHA-256 of that copy. */
import { createHash, randomBytes } from 'node:crypto';
import { appendFileSync, createReadStream, createWriteStream, existsSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import Sqlite, { type Database } from 'better-sqlite3';
import { AppError, diskFull, isDiskFull, messageOf } from '../../shared/problem';
import { errorCode, fileFault } from '../host/process/home';
import { putInPlace, removeDatabase } from './copies';
import { APPLICATION_ID, migrate, versionOf } from './database';
import { MIGRATIONS } from './migrations';

const SQLITE_MARK = Buffer.from('SQLite format 3\0');
const END_MARK = Buffer.from('ShowOnce backup\0');
const END_BYTES = END_MARK.length + 32;
const HEADER = { bytes: 100, pageSizeAt: 16, pageCountAt: 28, applicationIdAt: 68 };
/** Opening one of these outside SQLite would drop the host's locks on it, and writing one would lose the library. */
const OWN_FILES = /^(library\.sqlite.*|key\.json|host\.(lock|json|sock))$/i;

function refuseOwnFile(file: string, home: string): void {
  const [folder, own] = [dirname(file), home].map((path) => statSync(path, { throwIfNoEntry: false }));
  if (OWN_FILES.test(basename(file)) && folder?.ino === own?.ino && folder?.dev === own?.dev) {
    throw new AppError('usage', `${file} is one of the files that ShowOnce is using.`, { advice: 'Choose another.' });
  }
}

async function endFor(file: string, bytes: number): Promise<Buffer> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file, { end: bytes - 1 })) hash.update(chunk);
  return Buffer.concat([END_MARK, hash.digest()]);
}

/** Copies page by page, while runs go on. The copy is one file, with no log beside it. */
export async function snapshot(db: Database, file: string, finish: (copy: Database) => void): Promise<void> {
  writeFileSync(file, '', { mode: 0o600, flag: 'wx' });
  await db.backup(file);
  const copy = new Sqlite(file);
  try {
    finish(copy);
  } finally {
    copy.close();
  }
}

/** Readers see the old file or the whole new one. */
export async function writeBackup(db: Database, file: string, home: string): Promise<void> {
  const draft = join(dirname(file), `.showonce-${randomBytes(6).toString('hex')}.tmp`);
  try {
    refuseOwnFile(file, home);
    if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) {
      throw new AppError('usage', `${file} is a folder or a device.`, { advice: 'Give the name of a file.' });
    }
    await snapshot(db, draft, (copy) => {
      copy.exec('PRAGMA journal_mode = DELETE; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON');
      // How these end is not known yet.
      copy.exec("DELETE FROM drafts; DELETE FROM runs WHERE status = 'running'");
      const verdict = copy.pragma('quick_check(1)', { simple: true });
      if (verdict !== 'ok') throw new Error(`the library is damaged (${verdict})`);
    });
    appendFileSync(draft, await endFor(draft, statSync(draft).size));
    putInPlace(draft, file);
  } catch (error) {
    if (existsSync(draft)) removeDatabase(draft);
    if (error instanceof AppError) throw error;
    if (isDiskFull(error)) throw diskFull(messageOf(error));
    throw new AppError('not_found', `${file} cannot be written: ${fileFault(error)}.`);
  }
}

function refusal(file: string, fault: string, advice = 'Choose another backup.', details?: string): AppError {
  return new AppError('damaged', `${file} ${fault}. Nothing was changed.`, { advice, details });
}

function notABackup(file: string, start: Buffer): AppError {
  const text = start.toString('latin1');
  if (text.startsWith('PK') || text.startsWith('\x1f\x8b')) return refusal(file, 'is an archive', 'Unpack it first.');
  const advice = text.includes('showonce-flow') ? 'It looks like one flow: import it.' : undefined;
  return refusal(file, 'is not a ShowOnce backup', advice);
}

/** How many of the file's bytes are the library. A library's own file, or an automatic copy, has no checksum. */
async function checkBytes(file: string): Promise<number> {
  const stats = statSync(file);
  if (!stats.isFile()) throw refusal(file, 'is a folder or a device, not a backup');
  if (stats.size === 0) throw refusal(file, 'is empty');
  const header = await buffer(createReadStream(file, { end: HEADER.bytes - 1 }));
  if (!header.subarray(0, SQLITE_MARK.length).equals(SQLITE_MARK.subarray(0, header.length)))
    throw notABackup(file, header);
  const cutShort = refusal(file, 'is cut short', 'Copy it again, or choose another backup.');
  if (header.length < HEADER.bytes) throw cutShort;
  // The header of a library that was in use may be behind its log.
  if (existsSync(`${file}-wal`) && stats.size % header.readUInt16BE(HEADER.pageSizeAt) === 0) return stats.size;
  if (header.readUInt32BE(HEADER.applicationIdAt) !== APPLICATION_ID)
    throw refusal(file, 'is another program’s database');
  const bytes = header.readUInt16BE(HEADER.pageSizeAt) * header.readUInt32BE(HEADER.pageCountAt);
  if (stats.size === bytes) return bytes;
  if (stats.size < bytes + END_BYTES) throw cutShort;
  const end = await buffer(createReadStream(file, { start: bytes, end: bytes + END_BYTES }));
  if (bytes === 0 || !end.equals(await endFor(file, bytes)))
    throw refusal(file, 'is damaged: it has changed since it was made');
  return bytes;
}

function shapeOf(db: Database): string {
  const sql = `SELECT part.type, part.name, field.name FROM sqlite_schema AS part
    LEFT JOIN pragma_table_info(part.name) AS field WHERE part.name NOT LIKE 'sqlite_%' ORDER BY 1, 2, 3`;
  return JSON.stringify(db.prepare(sql).raw().all());
}

function checkContent(db: Database, file: string): void {
  if (db.pragma('application_id', { simple: true }) !== APPLICATION_ID)
    throw refusal(file, 'is another program’s database');
  if (versionOf(db) > MIGRATIONS.length) {
    throw new AppError('newer', `${file} was made by a newer ShowOnce. Nothing was changed.`, {
      advice: 'Update ShowOnce to restore it.',
    });
  }
  const verdict = db.pragma('integrity_check(1)', { simple: true });
  if (verdict !== 'ok') throw new Error(String(verdict));
  db.exec('PRAGMA journal_mode = DELETE; PRAGMA secure_delete = ON');
  migrate(db);
  const model = new Sqlite(':memory:');
  migrate(model);
  const expected = shapeOf(model);
  model.close();
  if (shapeOf(db) !== expected) throw new Error('Its tables are not those of a library.');
  if (db.prepare('SELECT 1 FROM versions WHERE NOT json_valid(flow)').get()) throw new Error('A flow cannot be read.');
}

/** Checks the backup, and opens a copy of it at `draft`, brought up to date. The backup itself is only read. */
export async function readBackup(file: string, draft: string, home: string): Promise<Database> {
  try {
    refuseOwnFile(file, home);
    const bytes = await checkBytes(file);
    await pipeline(createReadStream(file, { end: bytes - 1 }), createWriteStream(draft, { mode: 0o600 }));
    if (existsSync(`${file}-wal`) && bytes === statSync(file).size)
      await pipeline(createReadStream(`${file}-wal`), createWriteStream(`${draft}-wal`, { mode: 0o600 }));
  } catch (error) {
    if (error instanceof AppError || isDiskFull(error)) throw error;
    if (errorCode(error) === 'ENOENT') throw new AppError('not_found', `The file ${file} does not exist.`);
    throw new AppError('not_found', `${file} cannot be read: ${fileFault(error)}.`);
  }
  const db = new Sqlite(draft);
  try {
    checkContent(db, file);
    return db;
  } catch (error) {
    db.close();
    if (error instanceof AppError || isDiskFull(error)) throw error;
    throw refusal(file, 'is damaged', undefined, messageOf(error));
  }
}

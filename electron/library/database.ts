import { chmodSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { AppError, isDiskFull, messageOf } from '../../shared/problem';
import { fileFault } from '../host/process/home';
import { copiesFolder, listCopies, makeCopy, pruneCopies, removeDatabase, removeUnfinished } from './copies';
import { MIGRATIONS } from './migrations';

/** "Show" in ASCII: marks the file as ours. */
export const APPLICATION_ID = 0x53686f77;
/** Checking every page of a larger file would hold up each start. */
const FULL_CHECK_BYTES = 25_000_000;
/** Checked whatever the size: they stay small, and nothing works without them. */
const VITAL_TABLES = ['flows', 'sign_ins', 'settings'];

function damaged(file: string, details: string): AppError {
  const [latest] = listCopies(dirname(file));
  const offer = latest ? ` The latest automatic backup is ${latest.path}.` : '';
  return new AppError(
    'damaged',
    `The library file ${file} is damaged, or is not a ShowOnce library. It was left untouched.`,
    {
      advice: `Put back a backup with “showonce restore FILE”, or move it away to start with an empty library.${offer}`,
      details,
    },
  );
}

/** Looks through a read-only connection, so that a file that is refused keeps every byte. */
function inspect(file: string, bytes: number, known: number): void {
  let db: Database | undefined;
  try {
    db = new Sqlite(file, { readonly: true });
    if (versionOf(db) > known) {
      throw new AppError('newer', `The library file ${file} was saved by a newer ShowOnce. It was left untouched.`, {
        advice: 'Update ShowOnce to open it.',
      });
    }
    const isEmpty = db.prepare('SELECT 1 FROM sqlite_schema').get() === undefined;
    if (!isEmpty && db.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
      throw damaged(file, 'It is another program’s SQLite database.');
    }
    for (const scope of bytes <= FULL_CHECK_BYTES ? ['1'] : VITAL_TABLES) {
      const verdict = db.pragma(`quick_check(${scope})`, { simple: true });
      if (verdict !== 'ok') throw damaged(file, String(verdict));
    }
  } catch (error) {
    throw error instanceof AppError || isDiskFull(error) ? error : damaged(file, messageOf(error));
  } finally {
    db?.close();
  }
}

function copyBeforeUpdate(db: Database, home: string): string {
  try {
    return makeCopy(home, 'before-update', (file) => db.prepare('VACUUM INTO ?').run(file));
  } catch (error) {
    const cause = isDiskFull(error) ? 'the disk is full' : fileFault(error);
    throw new AppError(
      isDiskFull(error) ? 'disk_full' : 'internal',
      `ShowOnce copies its library before it updates it, and the copy could not be made in ${copiesFolder(home)}: ${cause}. The library was left untouched.`,
      { advice: 'Make room there for a file of the library’s size, and start ShowOnce again.' },
    );
  }
}

export function versionOf(db: Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

/** All that are pending, or none. */
export function migrate(db: Database, migrations: readonly string[] = MIGRATIONS): void {
  const pending = migrations.slice(versionOf(db));
  if (pending.length === 0) return;
  db.transaction(() => {
    for (const sql of pending) db.exec(sql);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${migrations.length}`);
  })();
}

export function openDatabase(file: string, migrations: readonly string[] = MIGRATIONS): Database {
  const home = dirname(file);
  const bytes = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  removeUnfinished(home);
  if (bytes > 0) inspect(file, bytes, migrations.length);
  const db = new Sqlite(file);
  let copy: string | undefined;
  try {
    chmodSync(file, 0o600);
    const version = versionOf(db);
    if (version > 0 && version < migrations.length) copy = copyBeforeUpdate(db, home);
    // So that the file can shrink. An older library gets this when it first has space to give back.
    if (bytes === 0) db.pragma('auto_vacuum = INCREMENTAL');
    db.pragma('journal_mode = WAL');
    db.pragma('foreign_keys = ON');
    // A deleted draft or picture must not linger in free pages.
    db.pragma('secure_delete = ON');
    migrate(db, migrations);
  } catch (error) {
    db.close();
    // Nothing has changed, and a copy for each failed start would fill the disk.
    if (copy) removeDatabase(copy);
    throw error;
  }
  if (copy) pruneCopies(home, 'before-update');
  return db;
}

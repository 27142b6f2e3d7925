import { chmodSync, statSync } from 'node:fs';
import Sqlite, { type Database } from 'better-sqlite3';
import { AppError, messageOf } from '../../shared/problem';
import { MIGRATIONS } from './migrations';

/** "Show" in ASCII: marks the file as ours. */
const APPLICATION_ID = 0x53686f77;
/** Checking every page of a larger file would hold up each start. */
const FULL_CHECK_BYTES = 100_000_000;

function damaged(file: string, details: string): AppError {
  return new AppError(
    'damaged',
    `The library file ${file} is damaged, or is not a ShowOnce library. It was left untouched.`,
    {
      advice: 'Put back a copy of it, or move it away to start with an empty library.',
      details,
    },
  );
}

/** Looks through a read-only connection, so that a file that is refused keeps every byte. */
function inspect(file: string, bytes: number, known: number): void {
  let db: Database | undefined;
  try {
    db = new Sqlite(file, { readonly: true });
    if ((db.pragma('user_version', { simple: true }) as number) > known) {
      throw new AppError('newer', `The library file ${file} was saved by a newer ShowOnce. It was left untouched.`, {
        advice: 'Update ShowOnce to open it.',
      });
    }
    const isEmpty = db.prepare('SELECT 1 FROM sqlite_schema').get() === undefined;
    if (!isEmpty && db.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
      throw damaged(file, 'It is another program’s SQLite database.');
    }
    const verdict = bytes <= FULL_CHECK_BYTES ? db.pragma('quick_check(1)', { simple: true }) : 'ok';
    if (verdict !== 'ok') throw damaged(file, String(verdict));
  } catch (error) {
    throw error instanceof AppError ? error : damaged(file, messageOf(error));
  } finally {
    db?.close();
  }
}

export function openDatabase(file: string, migrations: readonly string[] = MIGRATIONS): Database {
  const bytes = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (bytes > 0) inspect(file, bytes, migrations.length);
  const db = new Sqlite(file);
  try {
    chmodSync(file, 0o600);
    db.pragma('journal_mode = WAL');
    db.pragma('foreign_keys = ON');
    // A deleted draft or picture must not linger in free pages.
    db.pragma('secure_delete = ON');
    const pending = migrations.slice(db.pragma('user_version', { simple: true }) as number);
    if (pending.length > 0) {
      db.transaction(() => {
        for (const sql of pending) db.exec(sql);
        db.pragma(`application_id = ${APPLICATION_ID}`);
        db.pragma(`user_version = ${migrations.length}`);
      })();
    }
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

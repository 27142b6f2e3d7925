import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { errorCode } from './home';

export interface HostLock {
  release(): void;
}

/**
 * Undefined if another process holds the folder. Node has no file locks of its own; SQLite's work on every system,
 * and the system releases them however the process ends.
 */
export function tryLock(home: string): HostLock | undefined {
  const path = join(home, 'host.lock');
  const database = new Database(path, { timeout: 0 });
  try {
    database.pragma('journal_mode = MEMORY');
    database.exec('BEGIN EXCLUSIVE');
    return { release: () => void database.close() };
  } catch (error) {
    database.close();
    // The file holds no data, so whatever was written into it can go before the next try.
    if (errorCode(error) === 'SQLITE_NOTADB') truncateSync(path);
    else if (errorCode(error) !== 'SQLITE_BUSY') throw error;
    return undefined;
  }
}

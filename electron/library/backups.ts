/** Backing up and restoring the library, and its daily copy. */
import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import type { Problem } from '../../shared/problem';
import { readBackup, snapshot, writeBackup } from './backup-file';
import { BatchStore } from './batches';
import { copyPath, listCopies, makeCopy, pruneCopies, putInPlace, removeDatabase, unfinishedPath } from './copies';
import { migrate } from './database';
import { History, RECENT_MS } from './history';
import type { Vault } from './vault';

const DAY_MS = 86_400_000;
/** These belong to the computer, and its connected clients depend on them. */
const LOCAL_SETTINGS = "'httpToken', 'port', 'startAtLogin'";
const ALL_PAGES = 0x7fffffff;
const CUT_OFF: Problem = {
  code: 'stopped',
  message: 'The backup was made before this run ended, so its outcome is unknown.',
  advice: 'Check the site before you run this again.',
};

type StoredRow = Record<string, unknown>;

/** Hands `use` a checked copy of the backup that is ready to be the library. */
async function withBackup<T>(home: string, file: string, use: (backup: Database) => Promise<T> | T): Promise<T> {
  const draft = unfinishedPath(home);
  let backup: Database | undefined;
  try {
    backup = await readBackup(file, draft, home);
    backup
      .prepare(`UPDATE runs SET status = 'unknown', summary = json_set(summary, '$.status', 'unknown', '$.problem', json(?))
        WHERE status = 'running'`)
      .run(JSON.stringify(CUT_OFF));
    new BatchStore(backup).doubtOpenRows();
    // The limit on age would otherwise take an old backup's history at once.
    new History(backup).hold();
    return await use(backup);
  } finally {
    backup?.close();
    removeDatabase(draft);
  }
}

/** For a library that cannot be opened. The caller holds the folder's lock. Returns where the old file is kept. */
export function replaceLibrary(libraryFile: string, file: string): Promise<string> {
  const home = dirname(libraryFile);
  return withBackup(home, file, (backup) => {
    backup.close();
    const kept = copyPath(home, 'damaged');
    for (const ending of ['', '-wal'])
      if (existsSync(libraryFile + ending)) copyFileSync(libraryFile + ending, kept + ending);
    // The old log must never meet the new file.
    for (const ending of ['-wal', '-shm', '-journal']) rmSync(libraryFile + ending, { force: true });
    putInPlace(backup.name, libraryFile);
    return kept;
  });
}

function copyRows(rows: StoredRow[], to: Database, table: string): void {
  for (const row of rows) {
    const names = Object.keys(row);
    to.prepare(`INSERT OR REPLACE INTO ${table} (${names}) VALUES (${names.map((name) => `@${name}`)})`).run(row);
  }
}

export class Backups {
  private readonly home: string;

  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
  ) {
    this.home = dirname(db.name);
  }

  write(file: string): Promise<void> {
    return writeBackup(this.db, file, this.home);
  }

  /**
   * Replaces every page of the open library in one SQLite transaction, so a kill leaves the old library or the new.
   * `whenQuiet` calls its argument at a moment when nothing is under way. Returns where the old library is kept.
   */
  restore(file: string, whenQuiet: (freeze: () => void) => Promise<void>): Promise<string> {
    return withBackup(this.home, file, async (backup) => {
      const draft = unfinishedPath(this.home);
      try {
        // A change from now on would be in neither library.
        await whenQuiet(() => this.db.pragma('query_only = ON'));
        await snapshot(this.db, draft, () => {});
        const kept = copyPath(this.home, 'before-restore');
        putInPlace(draft, kept);
        this.carryOver(backup);
        await backup.backup(this.db.name, { progress: () => ALL_PAGES }).catch((error: unknown) => {
          removeDatabase(kept);
          throw error;
        });
        pruneCopies(this.home, 'before-restore');
        return kept;
      } finally {
        this.db.pragma('query_only = OFF');
        removeDatabase(draft);
        this.emptyLog();
      }
    });
  }

  /** Those that were sealed with another computer's key. */
  signInsToRenew(): number {
    if (this.vault.protection === 'locked') return 0;
    const sql = `SELECT secrets, session FROM sign_ins WHERE account != '' OR procedure IS NOT NULL`;
    return this.db
      .prepare<[], (Buffer | null)[]>(sql)
      .raw()
      .all()
      .filter((sealed) => sealed.some((part) => part && this.vault.unseal(part) === undefined)).length;
  }

  /** Everything but the history, which would make it large and keep what the limits have removed. */
  copyDaily(): void {
    const { db, home } = this;
    const age = Date.now() - (listCopies(home, 'daily')[0]?.madeAt ?? 0);
    if (Math.abs(age) < DAY_MS || !db.prepare('SELECT 1 FROM flows').get()) return;
    const tables = db
      .prepare<[], string>(`SELECT name FROM sqlite_schema AS part
        WHERE type = 'table' AND name NOT LIKE 'sqlite_%' AND name NOT IN ('runs', 'drafts', 'batches', 'batch_rows')
        AND 'runs' NOT IN (SELECT "table" FROM pragma_foreign_key_list(part.name))`)
      .pluck()
      .all();
    makeCopy(home, 'daily', (file) => {
      const copy = new Sqlite(file);
      try {
        copy.exec('PRAGMA auto_vacuum = INCREMENTAL; PRAGMA foreign_keys = OFF');
        migrate(copy);
        copy.prepare('ATTACH ? AS present').run(db.name);
        copy.transaction(() => {
          for (const table of tables) {
            const only = table === 'pictures' ? 'WHERE id IN (SELECT picture_id FROM present.thumbnails)' : '';
            copy.exec(`INSERT OR REPLACE INTO main.${table} SELECT * FROM present.${table} ${only}`);
          }
        })();
      } finally {
        copy.close();
      }
    });
    pruneCopies(home, 'daily');
  }

  /** Takes along this computer's settings, the batches, and the changes of the last minutes, which a caller may be about to repeat. */
  private carryOver(backup: Database): void {
    const rows = (sql: string, ...values: unknown[]): StoredRow[] => {
      try {
        return this.db.prepare<unknown[], StoredRow>(sql).all(...values);
      } catch {
        // Damage to the present library may be the reason for the restore.
        return [];
      }
    };
    const recent = rows(
      "SELECT * FROM runs WHERE wrote AND started_at + coalesce(summary ->> 'durationMs', 0) > ? ORDER BY seq",
      Date.now() - RECENT_MS,
    );
    backup.transaction(() => {
      copyRows(rows(`SELECT * FROM settings WHERE key IN (${LOCAL_SETTINGS})`), backup, 'settings');
      // They know which rows have been run.
      for (const batch of rows('SELECT * FROM batches ORDER BY rowid')) {
        if (!backup.prepare('SELECT 1 FROM flows WHERE id = ?').get(batch.flow_id)) continue;
        copyRows([batch], backup, 'batches');
        copyRows(rows('SELECT * FROM batch_rows WHERE batch_id = ?', batch.id), backup, 'batch_rows');
      }
      for (const { seq: _seq, ...run } of recent) {
        copyRows([run], backup, 'runs');
        const pictures = JSON.stringify(new History(backup).picturesOf(String(run.id)));
        copyRows(
          rows('SELECT * FROM pictures WHERE id IN (SELECT value FROM json_each(?))', pictures),
          backup,
          'pictures',
        );
      }
    })();
  }

  private emptyLog(): void {
    try {
      this.db.pragma('wal_checkpoint(TRUNCATE)');
    } catch {
      // On a full disk the pages stay in the log, which serves as well.
    }
  }
}

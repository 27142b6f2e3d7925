/** Keeps the history within its limits. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { isDiskFull } from '../../shared/problem';
import type { Settings } from '../../shared/settings';
import { NOT_A_CHECK } from './runs';

const DAY_MS = 86_400_000;
/** A caller may still ask for its result, or repeat its call. */
export const RECENT_MS = 10 * 60_000;
/** Someone has yet to check the site. */
const UNKNOWN_MS = 30 * DAY_MS;
/** Runs, and pages, in one turn of the event loop. */
const BATCH = 200;
const PAGES = 1000;
const INCREMENTAL = 2;
const PICTURE_ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
/** Whatever part of a run names a picture, it is found in this. */
const OWN_WORDS = "summary || json_remove(detail, '$.result')";
const HELD_UP_TO = "coalesce((SELECT CAST(value AS INTEGER) FROM settings WHERE key = 'historyHeldUpTo'), 0)";

export type HistoryLimits = Pick<Settings, 'historyDays' | 'historyMegabytes'>;

export class History {
  constructor(private readonly db: Database) {}

  /** `heldRuns` came with an older library or a backup. No limit applies to them until the user says so. */
  async usage(): Promise<{ runs: number; historyBytes: number; heldRuns: number }> {
    // On a full disk the newest runs stay uncounted.
    await this.measure().catch((error: unknown) => isDiskFull(error) || Promise.reject(error));
    return {
      runs: this.count(),
      historyBytes: this.number('SELECT total(bytes) FROM run_sizes'),
      heldRuns: this.number(`SELECT count(*) FROM run_sizes WHERE seq <= ${HELD_UP_TO}`),
    };
  }

  count(): number {
    return this.number('SELECT count(*) FROM runs');
  }

  hold(): void {
    this.db.exec("INSERT OR REPLACE INTO settings SELECT 'historyHeldUpTo', coalesce(max(seq), 0) FROM runs");
  }

  release(): void {
    this.db.exec("DELETE FROM settings WHERE key = 'historyHeldUpTo'");
  }

  /** Ids that may be those of the run's pictures. */
  picturesOf(runId: string): string[] {
    const sql = `SELECT ${OWN_WORDS} FROM runs WHERE id = ?`;
    return this.db.prepare<[string], string>(sql).pluck().get(runId)?.match(PICTURE_ID) ?? [];
  }

  /** With their pictures, other than those that a flow's steps show. */
  remove(runIds: string[]): void {
    this.db.transaction(() => {
      const pictures = runIds.flatMap((id) => this.picturesOf(id));
      this.db
        .prepare(`DELETE FROM pictures WHERE id IN (SELECT value FROM json_each(?))
          AND id NOT IN (SELECT picture_id FROM thumbnails)`)
        .run(JSON.stringify(pictures));
      this.db.prepare('DELETE FROM runs WHERE id IN (SELECT value FROM json_each(?))').run(JSON.stringify(runIds));
    })();
  }

  /** Removes the oldest runs until both limits are met, and returns how many. A flow keeps its last run, and those that show its health. */
  async trim({ historyDays, historyMegabytes }: HistoryLimits, now = Date.now()): Promise<number> {
    await this.measure();
    const oldest = historyDays > 0 ? now - historyDays * DAY_MS : -Infinity;
    const used = this.number(`SELECT total(bytes) FROM run_sizes WHERE seq > ${HELD_UP_TO}`);
    let excess = historyMegabytes > 0 ? used - historyMegabytes * 1e6 : 0;
    const removable = this.db.prepare<[number], { seq: number; id: string; bytes: number; endedAt: number }>(
      `SELECT seq, id, bytes, ended_at AS endedAt FROM run_sizes JOIN runs USING (seq)
        WHERE seq > ? AND status != 'running' AND ended_at < ${now} - iif(status = 'unknown', ${UNKNOWN_MS}, ${RECENT_MS})
        AND (EXISTS (SELECT 1 FROM runs AS later WHERE later.flow_id = runs.flow_id AND later.seq > runs.seq AND ${NOT_A_CHECK})
          OR flow_id NOT IN (SELECT id FROM flows) OR NOT ${NOT_A_CHECK})
        AND runs.id NOT IN (SELECT atom FROM health, json_tree(state) WHERE key IN ('runId', 'healedRunId') AND atom IS NOT NULL)
        ORDER BY seq LIMIT ${BATCH}`,
    );
    let removed = 0;
    for (let after = this.number(`SELECT ${HELD_UP_TO}`); this.db.open; await nextTurn()) {
      const batch = removable.all(after);
      const going = batch.filter(({ bytes, endedAt }) => {
        const goes = excess > 0 || endedAt < oldest;
        if (goes) excess -= bytes;
        return goes;
      });
      if (going.length === 0) break;
      this.remove(going.map(({ id }) => id));
      removed += going.length;
      after = batch.at(-1)?.seq ?? after;
    }
    return removed;
  }

  /** Gives free pages back to the disk. An older library must be rewritten once for that, which holds everything up. */
  async shrink(mayRewrite: boolean): Promise<void> {
    const hasFreePages = (): boolean => this.db.open && this.number('PRAGMA freelist_count') > 0;
    if (!hasFreePages()) return;
    if (this.number('PRAGMA auto_vacuum') === INCREMENTAL) {
      for (; hasFreePages(); await nextTurn()) this.db.exec(`PRAGMA incremental_vacuum(${PAGES})`);
    } else if (mayRewrite && this.number('PRAGMA freelist_count') > this.number('PRAGMA page_count') / 10) {
      this.db.exec('PRAGMA auto_vacuum = INCREMENTAL; VACUUM');
    }
    if (this.db.open) this.db.pragma('wal_checkpoint(TRUNCATE)');
  }

  /** Notes the size of each ended run once, here and not when it is saved, so that no caller waits for it. */
  private async measure(): Promise<void> {
    const unmeasured = 'SELECT seq FROM runs WHERE seq NOT IN (SELECT seq FROM run_sizes)';
    const pending = this.db.prepare<[], number>(unmeasured).pluck().all();
    const read = this.db.prepare<[number], { words: string; bytes: number; endedAt: number }>(
      `SELECT ${OWN_WORDS} AS words, octet_length(summary) + octet_length(detail) AS bytes,
        started_at + coalesce(summary ->> 'durationMs', 0) AS endedAt FROM runs WHERE seq = ? AND status != 'running'`,
    );
    const note = this.db.prepare(`INSERT OR IGNORE INTO run_sizes VALUES (?, round(?),
      ? + (SELECT total(length(jpeg)) FROM pictures WHERE id IN (SELECT value FROM json_each(?))))`);
    const measureAll = this.db.transaction((batch: number[]) => {
      for (const seq of batch) {
        const run = read.get(seq);
        if (run) note.run(seq, run.endedAt, run.bytes, JSON.stringify(run.words.match(PICTURE_ID) ?? []));
      }
    });
    for (let at = 0; at < pending.length; at += BATCH, await nextTurn()) measureAll(pending.slice(at, at + BATCH));
  }

  private number(sql: string): number {
    return this.db.prepare<[], number>(sql).pluck().get() ?? 0;
  }
}

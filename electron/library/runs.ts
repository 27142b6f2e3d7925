import type { Database } from 'better-sqlite3';
import { AppError } from '../../shared/problem';
import type { Run, RunSummary } from '../../shared/run';
import type { Backlog } from './backlog';

interface RunRow {
  summary: string;
  detail: string;
  wrote: number;
}

export const NOT_A_CHECK = "summary ->> '$.caller.kind' != 'check'";
/** The opposite of `isRoutine`. */
const NOT_ROUTINE = `(${NOT_A_CHECK} OR status = 'failed' OR (status = 'done' AND summary ->> 'healed'))`;

function toRun(row: RunRow): Run {
  return { ...JSON.parse(row.summary), ...JSON.parse(row.detail) } as Run;
}

/** The history. Steps and results are kept apart from summaries, so that lists stay cheap. */
export class RunStore {
  /** Ended runs that wait for room on the disk. Their rows still say that they are under way. */
  private readonly unsaved = new Map<string, Run>();

  constructor(
    private readonly db: Database,
    private readonly backlog: Backlog,
  ) {}

  /** A full disk only delays this. */
  saveEnded(run: Run): void {
    const isSaved = this.backlog.write(run.id, () => {
      this.save(run);
      this.unsaved.delete(run.id);
    });
    if (!isSaved) this.unsaved.set(run.id, run);
  }

  save(run: Run): void {
    const { steps, result, resultFacts, partial, omissions, columns, healings, pictureId, ...summary } = run;
    this.db
      .prepare(`INSERT INTO runs (id, flow_id, status, started_at, summary, detail) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET status = excluded.status, summary = excluded.summary, detail = excluded.detail`)
      .run(
        run.id,
        run.flowId,
        run.status,
        run.startedAt,
        JSON.stringify(summary),
        JSON.stringify({ steps, result, resultFacts, partial, omissions, columns, healings, pictureId }),
      );
  }

  has(id: string): boolean {
    return this.db.prepare('SELECT 1 FROM runs WHERE id = ?').get(id) !== undefined;
  }

  /** It is on the disk when this returns, so that it outlasts a power cut too. */
  markWrote(id: string): void {
    const usual = this.db.pragma('synchronous', { simple: true });
    this.db.pragma('synchronous = FULL');
    try {
      const { changes } = this.db.prepare('UPDATE runs SET wrote = 1 WHERE id = ?').run(id);
      if (changes === 0)
        throw new AppError('internal', 'The run is missing from the history, so its change was not sent.');
    } finally {
      this.db.pragma(`synchronous = ${usual}`);
    }
  }

  /** For a run whose every change the site turned down. */
  clearWrote(id: string): void {
    this.db.prepare('UPDATE runs SET wrote = 0 WHERE id = ?').run(id);
  }

  hasWritten(id: string): boolean {
    return this.db.prepare('SELECT wrote FROM runs WHERE id = ?').pluck().get(id) === 1;
  }

  get(id: string): Run {
    const row = this.db.prepare<[string], RunRow>('SELECT * FROM runs WHERE id = ?').get(id);
    if (!row) throw new AppError('not_found', `There is no run with the id “${id.slice(0, 100)}”.`);
    return this.unsaved.get(id) ?? toRun(row);
  }

  list(query: { flowId?: string; before?: string; limit: number }): RunSummary[] {
    const conditions = [
      query.flowId === undefined ? NOT_ROUTINE : 'flow_id = @flowId',
      query.before === undefined ? '1' : 'seq < (SELECT seq FROM runs WHERE id = @before)',
    ];
    return this.db
      .prepare<[typeof query], string>(
        `SELECT summary FROM runs WHERE ${conditions.join(' AND ')} ORDER BY seq DESC LIMIT @limit`,
      )
      .pluck()
      .all(query)
      .map((text) => {
        const summary = JSON.parse(text) as RunSummary;
        const ended = this.unsaved.get(summary.id);
        return ended
          ? { ...summary, status: ended.status, durationMs: ended.durationMs, problem: ended.problem }
          : summary;
      });
  }

  /** A flow's runs over MCP that are under way, or wrote something and ended after `since`. Newest first. */
  recentCalls(flowId: string, since: number): { summary: RunSummary; wrote: boolean }[] {
    const sql = `SELECT summary, wrote FROM runs WHERE seq IN (
        SELECT seq FROM runs INDEXED BY runs_under_way WHERE status = 'running' AND flow_id = @flowId
        UNION SELECT seq FROM runs INDEXED BY runs_that_wrote
          WHERE wrote AND flow_id = @flowId AND started_at + coalesce(summary ->> 'durationMs', 0) > @since
      ) AND summary ->> '$.caller.kind' = 'mcp' ORDER BY seq DESC`;
    return this.db
      .prepare<[{ flowId: string; since: number }], Omit<RunRow, 'detail'>>(sql)
      .all({ flowId, since })
      .map((row) => ({ summary: JSON.parse(row.summary) as RunSummary, wrote: row.wrote === 1 }));
  }

  /** Runs that a host left behind when it died. */
  unfinished(): { run: Run; wrote: boolean }[] {
    return this.db
      .prepare<[], RunRow>("SELECT * FROM runs WHERE status = 'running'")
      .all()
      .map((row) => ({ run: toRun(row), wrote: row.wrote === 1 }));
  }
}

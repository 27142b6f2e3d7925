import type { Database } from 'better-sqlite3';
import { ROW_STATES, type RowState } from '../../shared/batch';
import type { Values } from '../../shared/inputs';
import { AppError, type Problem } from '../../shared/problem';
import type { Cell, Run } from '../../shared/run';

export interface StoredBatch {
  id: string;
  flowId: string;
  startedAt: number;
  /** Its own file's first, then those of the batches that it took over. */
  fileNames: string[];
  headings: string[];
  maxRows?: number;
  /** The flow changed something when its rows were last run. */
  changes: boolean;
  isReplaced?: boolean;
  /** It was told to run its rows whatever came before. */
  isRepeat?: boolean;
  problem?: Problem;
}

/** Kept with the row, since the history's limits may remove the run. */
export type RowOutcome = Pick<Run, 'result' | 'resultFacts' | 'problem' | 'partial' | 'omissions'>;

export interface StoredRow {
  line: number;
  cells: Cell[];
  values: Values;
  state: RowState;
  runId: string | null;
  tries: number;
  outcome?: RowOutcome;
}

interface RawRow extends Omit<StoredRow, 'cells' | 'values' | 'outcome'> {
  cells: string;
  inputs: string;
  outcome?: string | null;
}

const LIGHT = 'line, cells, inputs, state, run_id AS runId, tries';

function toRow({ cells, inputs, outcome, ...rest }: RawRow): StoredRow {
  return { ...rest, cells: JSON.parse(cells), values: JSON.parse(inputs), outcome: JSON.parse(outcome ?? '{}') };
}

export class BatchStore {
  constructor(private readonly db: Database) {}

  save(batch: StoredBatch): void {
    this.db
      .prepare('INSERT INTO batches VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET facts = excluded.facts')
      .run(batch.id, batch.flowId, batch.startedAt, JSON.stringify(batch));
  }

  addRows(id: string, rows: StoredRow[]): void {
    const add = this.db.prepare('INSERT INTO batch_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
    for (const { line, state, runId, tries, cells, values, outcome = {} } of rows)
      add.run(id, line, state, runId, tries, JSON.stringify(values), JSON.stringify(cells), JSON.stringify(outcome));
  }

  get(id: string): StoredBatch {
    const facts = this.db.prepare<[string], string>('SELECT facts FROM batches WHERE id = ?').pluck().get(id);
    if (!facts) throw new AppError('not_found', 'That batch is no longer in the library.');
    return JSON.parse(facts);
  }

  /** Newest first. */
  list(flowId: string): StoredBatch[] {
    const sql = 'SELECT facts FROM batches WHERE flow_id = ? ORDER BY rowid DESC';
    return this.db
      .prepare<[string], string>(sql)
      .pluck()
      .all(flowId)
      .map((facts) => JSON.parse(facts));
  }

  counts(id: string): Record<RowState, number> {
    const sql = 'SELECT state, count(*) FROM batch_rows WHERE batch_id = ? GROUP BY state';
    const found = this.db.prepare<[string], [RowState, number]>(sql).raw().all(id);
    return Object.fromEntries([...Object.keys(ROW_STATES).map((state) => [state, 0]), ...found]);
  }

  /** In the file's order, without outcomes. */
  lightRows(id: string): StoredRow[] {
    const sql = `SELECT ${LIGHT} FROM batch_rows WHERE batch_id = ? ORDER BY line`;
    return this.db.prepare<[string], RawRow>(sql).all(id).map(toRow);
  }

  rows(id: string, { onlyProblems = false, offset = 0, limit = -1 } = {}): StoredRow[] {
    const only = onlyProblems ? "AND state IN ('failed', 'changed', 'unknown')" : '';
    const sql = `SELECT ${LIGHT}, outcome FROM batch_rows WHERE batch_id = ? ${only} ORDER BY line LIMIT ? OFFSET ?`;
    return this.db.prepare<[string, number, number], RawRow>(sql).all(id, limit, offset).map(toRow);
  }

  outcomeOf(id: string, line: number): RowOutcome {
    const sql = 'SELECT outcome FROM batch_rows WHERE batch_id = ? AND line = ?';
    return JSON.parse(this.db.prepare<[string, number], string>(sql).pluck().get(id, line) ?? '{}');
  }

  begin(id: string, line: number, runId: string): void {
    this.db
      .prepare("UPDATE batch_rows SET state = 'running', run_id = ?, tries = tries + 1 WHERE batch_id = ? AND line = ?")
      .run(runId, id, line);
  }

  end(id: string, line: number, state: RowState, outcome: RowOutcome): void {
    this.db
      .prepare('UPDATE batch_rows SET state = ?, outcome = ? WHERE batch_id = ? AND line = ?')
      .run(state, JSON.stringify(outcome), id, line);
  }

  underWay(): { id: string; line: number; runId: string }[] {
    const sql = "SELECT batch_id AS id, line, run_id AS runId FROM batch_rows WHERE state = 'running'";
    return this.db.prepare<[], { id: string; line: number; runId: string }>(sql).all();
  }

  delete(id: string): void {
    this.db.prepare('DELETE FROM batches WHERE id = ?').run(id);
  }

  /** One with rows left to run, or to check on the site, stays. */
  trim(days: number, now = Date.now()): void {
    if (days <= 0) return;
    this.db
      .prepare(`DELETE FROM batches WHERE started_at < ? AND (facts ->> 'isReplaced' OR NOT EXISTS
        (SELECT 1 FROM batch_rows WHERE batch_id = id AND state IN ('waiting', 'running', 'unknown')))`)
      .run(now - days * 86_400_000);
  }

  /** For a backup that is about to be restored: the rows that it has as not run may have been run since. */
  doubtOpenRows(): void {
    const problem: Problem = {
      code: 'stopped',
      message: 'The library was restored from a backup, so it is unknown whether this row was run since.',
      advice: 'Check the site before you run this again.',
    };
    this.db
      .prepare(`UPDATE batch_rows SET state = 'unknown', run_id = batch_id || line, outcome = ?
        WHERE state IN ('waiting', 'running', 'failed')
        AND batch_id IN (SELECT id FROM batches WHERE facts ->> 'changes' AND facts ->> 'isReplaced' IS NULL)`)
      .run(JSON.stringify({ problem }));
  }
}

import type { Database } from 'better-sqlite3';
import type { Health } from '../../shared/health';

/** What is remembered between runs, and not shown. */
export interface HealthNotes {
  /** The lists that have had rows for these examples. */
  filled?: { examples: string; lists: string[] };
  /** The failed check that the user has been told of, until the examples work again. */
  told?: string;
  /** The last check's run. The next one replaces it in the history if it ends the same way. */
  lastCheck?: { runId: string; outcome: string };
  /** When a call failed in a way that only a check can explain. */
  doubtedAt?: number;
}

export interface HealthRecord {
  health: Health;
  notes: HealthNotes;
}

interface HealthRow {
  flow_id: string;
  state: string | null;
  notes: string;
}

/** What was seen of another version says nothing of this one. */
function toRecord(row: HealthRow | undefined, version: number): HealthRecord {
  const health = JSON.parse(row?.state ?? 'null') as Health | null;
  const notes = JSON.parse(row?.notes ?? '{}') as HealthNotes;
  return health?.version === version ? { health, notes } : { health: { version }, notes: { filled: notes.filled } };
}

export class HealthStore {
  constructor(private readonly db: Database) {}

  get(flowId: string, version: number): HealthRecord {
    const sql = 'SELECT * FROM health WHERE flow_id = ?';
    return toRecord(this.db.prepare<[string], HealthRow>(sql).get(flowId), version);
  }

  /** As `get`, for many flows at the price of one query. */
  all(): HealthStore['get'] {
    const rows = this.db.prepare<[], HealthRow>('SELECT * FROM health').all();
    const byFlow = new Map(rows.map((row) => [row.flow_id, row]));
    return (flowId, version) => toRecord(byFlow.get(flowId), version);
  }

  save(flowId: string, { health, notes }: HealthRecord): void {
    this.db
      .prepare(`INSERT INTO health (flow_id, state, notes) VALUES (?, ?, ?)
        ON CONFLICT (flow_id) DO UPDATE SET state = excluded.state, notes = excluded.notes`)
      .run(flowId, JSON.stringify(health), JSON.stringify(notes));
  }

  optedOut(): Set<string> {
    return new Set(this.db.prepare<[], string>('SELECT flow_id FROM health WHERE opted_out').pluck().all());
  }

  setChecked(flowId: string, checked: boolean): void {
    this.db
      .prepare(`INSERT INTO health (flow_id, opted_out) VALUES (?, ?)
        ON CONFLICT (flow_id) DO UPDATE SET opted_out = excluded.opted_out`)
      .run(flowId, Number(!checked));
  }
}

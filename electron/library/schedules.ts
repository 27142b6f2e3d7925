import type { Database } from 'better-sqlite3';
import { AppError } from '../../shared/problem';
import type { Schedule } from '../../shared/schedule';

/** A deleted flow's schedules wait for an Undo, and go with the flow. */
const SELECT = 'SELECT schedule FROM schedules JOIN flows ON flows.id = flow_id WHERE deleted_at IS NULL';

export class ScheduleStore {
  constructor(private readonly db: Database) {}

  /** Oldest first. */
  all(): Schedule[] {
    const texts = this.db.prepare<[], string>(`${SELECT} ORDER BY schedules.rowid`).pluck().all();
    return texts.map((text) => JSON.parse(text) as Schedule);
  }

  get(id: string): Schedule {
    const text = this.db.prepare<[string], string>(`${SELECT} AND schedules.id = ?`).pluck().get(id);
    if (text !== undefined) return JSON.parse(text) as Schedule;
    throw new AppError('not_found', `There is no schedule “${id.slice(0, 40)}”.`, {
      advice: '“showonce schedule list” shows them.',
    });
  }

  save(schedule: Schedule): void {
    this.db
      .prepare('INSERT INTO schedules VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET schedule = excluded.schedule')
      .run(schedule.id, schedule.flowId, JSON.stringify(schedule));
  }

  delete(id: string): void {
    this.db.prepare('DELETE FROM schedules WHERE id = ?').run(this.get(id).id);
  }
}

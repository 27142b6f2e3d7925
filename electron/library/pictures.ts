import { randomUUID } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import type { Backlog } from './backlog';

export class PictureStore {
  /** Those that wait for room on the disk. */
  private readonly unsaved = new Map<string, Buffer>();

  constructor(
    private readonly db: Database,
    private readonly backlog: Backlog,
  ) {}

  add(jpeg: Buffer): string {
    const id = randomUUID();
    const isSaved = this.backlog.write(id, () => {
      this.db.prepare('INSERT INTO pictures VALUES (?, ?)').run(id, jpeg);
      this.unsaved.delete(id);
    });
    if (!isSaved) this.unsaved.set(id, jpeg);
    return id;
  }

  get(id: string): Buffer | undefined {
    return (
      this.unsaved.get(id) ??
      this.db.prepare<[string], Buffer>('SELECT jpeg FROM pictures WHERE id = ?').pluck().get(id)
    );
  }

  delete(id: string): void {
    this.unsaved.delete(id);
    this.backlog.write(id, () => this.db.prepare('DELETE FROM pictures WHERE id = ?').run(id));
  }
}

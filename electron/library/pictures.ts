import { randomUUID } from 'node:crypto';
import type { Database } from 'better-sqlite3';

export class PictureStore {
  constructor(private readonly db: Database) {}

  add(jpeg: Buffer): string {
    const id = randomUUID();
    this.db.prepare('INSERT INTO pictures VALUES (?, ?)').run(id, jpeg);
    return id;
  }

  get(id: string): Buffer | undefined {
    return this.db.prepare<[string], Buffer>('SELECT jpeg FROM pictures WHERE id = ?').pluck().get(id);
  }

  delete(id: string): void {
    this.db.prepare('DELETE FROM pictures WHERE id = ?').run(id);
  }
}

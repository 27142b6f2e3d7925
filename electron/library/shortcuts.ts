import type { Database } from 'better-sqlite3';
import type { Learned } from '../shortcuts/learned';
import type { Vault } from './vault';

/** What has been learned about each version's shortcut, and the flows' switches. */
export class ShortcutStore {
  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
  ) {}

  get(flowId: string, version: number): Learned | undefined {
    const sealed = this.db
      .prepare<[string, number], Buffer>('SELECT learned FROM shortcuts WHERE flow_id = ? AND version = ?')
      .pluck()
      .get(flowId, version);
    return sealed && this.vault.protection !== 'locked' ? this.vault.unseal<Learned>(sealed) : undefined;
  }

  save(flowId: string, version: number, learned: Learned): void {
    this.db.prepare('INSERT OR REPLACE INTO shortcuts VALUES (?, ?, ?)').run(flowId, version, this.vault.seal(learned));
  }

  forget(flowId: string, version: number): void {
    this.db.prepare('DELETE FROM shortcuts WHERE flow_id = ? AND version = ?').run(flowId, version);
  }

  isOff(flowId: string): boolean {
    return this.db.prepare('SELECT 1 FROM shortcuts_off WHERE flow_id = ?').get(flowId) !== undefined;
  }

  setOff(flowId: string, off: boolean): void {
    this.db
      .prepare(off ? 'INSERT OR IGNORE INTO shortcuts_off VALUES (?)' : 'DELETE FROM shortcuts_off WHERE flow_id = ?')
      .run(flowId);
  }
}

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Keychain } from '../host/types';
import { Backlog } from './backlog';
import { Backups } from './backups';
import { BatchStore } from './batches';
import { openDatabase } from './database';
import { DraftStore } from './drafts';
import { FingerprintStore } from './fingerprints';
import { FlowStore } from './flows';
import { HealthStore } from './health';
import { History } from './history';
import { PictureStore } from './pictures';
import { RunStore } from './runs';
import { ScheduleStore } from './schedules';
import { SettingStore } from './settings';
import { ShortcutStore } from './shortcuts';
import { SignInStore } from './sign-ins';
import { Vault } from './vault';

export const LIBRARY_FILE = 'library.sqlite';
export const KEY_FILE = 'key.json';

/** Everything that a data folder stores. */
export interface Library {
  vault: Vault;
  flows: FlowStore;
  fingerprints: FingerprintStore;
  runs: RunStore;
  batches: BatchStore;
  schedules: ScheduleStore;
  health: HealthStore;
  shortcuts: ShortcutStore;
  signIns: SignInStore;
  settings: SettingStore;
  pictures: PictureStore;
  drafts: DraftStore;
  history: History;
  backups: Backups;
  backlog: Backlog;
  transaction<T>(work: () => T): T;
  close(): void;
}

export async function openLibrary(home: string, keychain: Keychain): Promise<Library> {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const db = openDatabase(join(home, LIBRARY_FILE));
  const vault = await Vault.open(join(home, KEY_FILE), keychain);
  const backlog = new Backlog();
  return {
    vault,
    flows: new FlowStore(db),
    fingerprints: new FingerprintStore(db),
    runs: new RunStore(db, backlog),
    batches: new BatchStore(db),
    schedules: new ScheduleStore(db),
    health: new HealthStore(db),
    shortcuts: new ShortcutStore(db, vault),
    signIns: new SignInStore(db, vault),
    settings: new SettingStore(db, vault),
    pictures: new PictureStore(db, backlog),
    drafts: new DraftStore(db, vault, backlog),
    history: new History(db),
    backups: new Backups(db, vault),
    backlog,
    transaction: (work) => db.transaction(work)(),
    close() {
      try {
        backlog.close();
      } finally {
        db.close();
      }
    },
  };
}

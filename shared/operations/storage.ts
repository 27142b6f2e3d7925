import { z } from 'zod';
import { None, returns } from './operation';

export interface StorageView {
  runs: number;
  historyBytes: number;
  /** Runs from an older library or a backup, to which no limit applies until the user sets one. */
  heldRuns: number;
  downloadsBytes: number;
  automaticBytes: number;
  /** When the newest automatic backup was made. */
  automaticAt?: number;
}

export interface Restored {
  flows: number;
  runs: number;
  signInsToRenew: number;
  /** Where the library that was replaced is kept. */
  keptAt?: string;
}

const ByPath = z.object({ path: z.string().min(1) });

export const storageOperations = {
  getStorage: returns<StorageView>()(None),
  /** What a restore would say of the present library. */
  getContents: returns<Restored>()(None),
  /** Returns the path. */
  backUp: returns<string>()(ByPath),
  /** Waits a little for runs that are under way. */
  restoreBackup: returns<Restored>()(ByPath),
};

/** The window never names a path: these take the place of the host's, and ask. Null if the person cancels. */
export const windowStorageOperations = {
  backUp: returns<string | null>()(None),
  restoreBackup: returns<Restored | null>()(z.object({ automatic: z.boolean() })),
};

export function restoredText({ flows, runs, signInsToRenew }: Restored): string {
  const count = (amount: number, noun: string): string =>
    `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
  const renew = ` ${count(signInsToRenew, 'sign-in')} must be renewed: passwords and sessions open only on the computer that saved them.`;
  return `Restored ${count(flows, 'flow')} and ${count(runs, 'run')}.${signInsToRenew > 0 ? renew : ''}`;
}

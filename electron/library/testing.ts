/** Real libraries for unit tests. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import type { Run } from '../../shared/run';
import { scratchFolder } from '../host/process/testing';
import type { Keychain } from '../host/types';
import { KEY_FILE, LIBRARY_FILE, type Library, openLibrary } from './library';

/** A system without a keychain. */
export const NO_KEYCHAIN: Keychain = {
  isAvailable: async () => false,
  encrypt: () => Promise.reject(new Error('There is no keychain.')),
  decrypt: () => Promise.reject(new Error('There is no keychain.')),
};

/** It is closed when the test ends. */
export async function libraryIn(home: string): Promise<Library> {
  const library = await openLibrary(home, NO_KEYCHAIN);
  onTestFinished(() => library.close());
  return library;
}

/** A data folder as the first release left it. */
export function releasedHome(): string {
  const home = scratchFolder();
  new Sqlite(join(home, LIBRARY_FILE)).exec(readFileSync(join(__dirname, 'released.sql'), 'utf8')).close();
  const key = Buffer.alloc(32, 7).toString('base64');
  writeFileSync(join(home, KEY_FILE), JSON.stringify({ protection: 'file', key }));
  return home;
}

export function sampleRun(id: string, changes: Partial<Run> = {}): Run {
  return {
    id,
    flowId: 'gone',
    title: 'Find orders',
    tool: 'find_orders',
    version: 1,
    caller: { kind: 'cli', name: 'Command line' },
    inputs: {},
    inputLabels: {},
    status: 'done',
    startedAt: Date.now(),
    steps: [],
    ...changes,
  };
}

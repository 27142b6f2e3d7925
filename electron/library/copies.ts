/** The copies of the library that ShowOnce makes by itself, in the data folder's `backups`. */
import { chmodSync, closeSync, fsyncSync, mkdirSync, openSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** How many of each kind are kept. */
const KEPT = { 'before-update': 3, 'before-restore': 3, daily: 5 };
const NAME = /^(before-update|before-restore|daily)-(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)\.sqlite$/;
const UNFINISHED = '.unfinished-';

export type CopyKind = keyof typeof KEPT;

export interface Copy {
  path: string;
  kind: CopyKind;
  madeAt: number;
}

export function copiesFolder(home: string): string {
  return join(home, 'backups');
}

function namesIn(home: string): string[] {
  try {
    return readdirSync(copiesFolder(home));
  } catch {
    return [];
  }
}

/** Newest first. */
export function listCopies(home: string, kind?: CopyKind): Copy[] {
  return namesIn(home)
    .flatMap((name) => {
      const [, found, hour, minute, second] = NAME.exec(name) ?? [];
      if (!found || (kind && found !== kind)) return [];
      const madeAt = Date.parse(`${hour}:${minute}:${second}`);
      return { path: join(copiesFolder(home), name), kind: found as CopyKind, madeAt };
    })
    .sort((a, b) => b.madeAt - a.madeAt);
}

/** A name for a copy that is made now. A damaged library is named too, but is never listed or removed. */
export function copyPath(home: string, kind: CopyKind | 'damaged'): string {
  mkdirSync(copiesFolder(home), { recursive: true, mode: 0o700 });
  return join(copiesFolder(home), `${kind}-${new Date().toISOString().replaceAll(':', '-')}.sqlite`);
}

/** Where a file is built. What a kill leaves there goes at the next start. */
export function unfinishedPath(home: string): string {
  mkdirSync(copiesFolder(home), { recursive: true, mode: 0o700 });
  return join(copiesFolder(home), `${UNFINISHED}${crypto.randomUUID()}`);
}

export function removeUnfinished(home: string): void {
  for (const name of namesIn(home)) {
    if (name.startsWith(UNFINISHED)) rmSync(join(copiesFolder(home), name), { force: true });
  }
}

export function removeDatabase(file: string): void {
  for (const ending of ['', '-journal', '-wal', '-shm']) rmSync(file + ending, { force: true });
}

function flush(path: string, flags: string): void {
  const handle = openSync(path, flags);
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

/** Gives a finished file its name, once it is on the disk. */
export function putInPlace(draft: string, path: string): void {
  flush(draft, 'r+');
  try {
    chmodSync(draft, 0o600);
  } catch {
    // Memory sticks have no permissions.
  }
  renameSync(draft, path);
  try {
    flush(dirname(path), 'r');
  } catch {
    // Windows cannot flush a folder.
  }
}

/** `write` fills the file that it is given. The copy is whole, or it is not there. */
export function makeCopy(home: string, kind: CopyKind, write: (file: string) => void): string {
  const draft = unfinishedPath(home);
  try {
    write(draft);
    const path = copyPath(home, kind);
    putInPlace(draft, path);
    return path;
  } finally {
    removeDatabase(draft);
  }
}

export function pruneCopies(home: string, kind: CopyKind): void {
  for (const { path } of listCopies(home, kind).slice(KEPT[kind])) removeDatabase(path);
}

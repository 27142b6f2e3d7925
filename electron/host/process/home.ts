import { randomBytes } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  constants,
  mkdirSync,
  renameSync,
  rmSync,
  statfsSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { AppError, messageOf } from '../../../shared/problem';

const STICKY_BIT = 0o1000;
const LEAST_ROOM_BYTES = 1_000_000;

const FILE_FAULTS: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk is full',
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'part of that path is a file, not a folder',
  EEXIST: 'it is a file, not a folder',
  EISDIR: 'it is a folder',
  ELOOP: 'it is a link that leads back to itself',
  ENAMETOOLONG: 'the name is too long',
};

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** Why a file operation failed, as the end of a sentence. */
export function fileFault(error: unknown): string {
  return FILE_FAULTS[errorCode(error)] ?? messageOf(error);
}

/** For failures that do not say why, such as a browser's. */
export function hasNoRoom(folder: string): boolean {
  try {
    const { bavail, bsize, blocks } = statfsSync(folder);
    return blocks > 0 && bavail * bsize < LEAST_ROOM_BYTES;
  } catch {
    return false;
  }
}

/** Not under AppData, where Windows redirects the writes of programs started by a packaged client. */
export function defaultHome(): string {
  return join(homedir(), '.showonce');
}

export function homeOf(env: NodeJS.ProcessEnv): string {
  return env.SHOWONCE_HOME ? resolve(env.SHOWONCE_HOME) : defaultHome();
}

/** Creates the data folder and keeps other users out of it. */
export function prepareHome(home: string): void {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    accessSync(home, constants.W_OK);
    const { mode, uid } = statSync(home);
    // A folder with other uses, such as /tmp, keeps its permissions.
    const shared = (mode & STICKY_BIT) !== 0 || home === homedir() || uid !== process.getuid?.();
    if (!shared) chmodSync(home, 0o700);
  } catch (error) {
    throw new AppError('internal', `ShowOnce cannot use ${home} as its data folder: ${fileFault(error)}.`, {
      advice: 'Set SHOWONCE_HOME to a folder that you can write to.',
    });
  }
}

/** Readers see the old file or the new one, never a part. */
export function writeWhole(path: string, data: string | Buffer, mode: number): void {
  const draft = join(dirname(path), `.showonce-${randomBytes(6).toString('hex')}.tmp`);
  try {
    writeFileSync(draft, data, { mode, flag: 'wx', flush: true });
    renameSync(draft, path);
  } catch (error) {
    if (errorCode(error) !== 'ENOTDIR') rmSync(draft, { force: true });
    throw error;
  }
}

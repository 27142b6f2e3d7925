/** Reads and replaces a file that belongs to another program. */
import { randomBytes } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { AppError } from '../../shared/problem';
import { writeWhole } from '../host/process/home';

/** Claude Code keeps each project's history in the same file. */
const MOST_MEGABYTES = 50;
const KEPT_BACKUPS = 10;
const BOM = '\uFEFF';

export interface ConfigFile {
  path: string;
  /** Absent if the file is. */
  bytes?: Buffer;
  /** Without a byte order mark. */
  text: string;
  bom: string;
}

function bytesOf(path: string): Buffer | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new AppError('damaged', 'It is not a file.');
  if (stats.size > MOST_MEGABYTES * 1e6) throw new AppError('damaged', `It is larger than ${MOST_MEGABYTES} MB.`);
  return readFileSync(path);
}

export function readConfig(path: string): ConfigFile {
  const bytes = bytesOf(path);
  const whole = bytes?.toString() ?? '';
  // The apps read UTF-8 only, and other bytes would not survive being written back.
  if (bytes && (bytes.includes(0) || !Buffer.from(whole).equals(bytes)))
    throw new AppError('damaged', 'It is not saved as UTF-8. Open it, and choose that encoding under Save As.');
  const bom = whole.startsWith(BOM) ? BOM : '';
  return { path, bytes, text: whole.slice(bom.length), bom };
}

/** Where links lead, even to a file that does not exist yet. A loop has failed on reading. */
function targetOf(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** Renaming would replace a read-only file as readily as any. */
export function requireWritable({ path, bytes }: ConfigFile): void {
  if (!bytes) return;
  if ((statSync(path).mode & 0o200) === 0) throw new AppError('usage', 'It is read-only.');
  accessSync(path, constants.W_OK);
}

/** The first backup, from before ShowOnce changed anything, is always kept. They hold other servers' keys. */
function backUp(folder: string, bytes: Buffer): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const name = `${new Date().toISOString().replaceAll(':', '-')}-${randomBytes(2).toString('hex')}.json`;
  writeWhole(join(folder, name), bytes, 0o600);
  for (const old of readdirSync(folder)
    .sort()
    .slice(1, 1 - KEPT_BACKUPS))
    rmSync(join(folder, old), { force: true });
}

/** False, with the file untouched, if its own program has written it since it was read. */
export function replaceConfig(file: ConfigFile, text: string, backups: string): boolean {
  const target = targetOf(file.path);
  mkdirSync(dirname(target), { recursive: true });
  if (file.bytes) backUp(backups, file.bytes);
  if (!(bytesOf(target) ?? Buffer.alloc(0)).equals(file.bytes ?? Buffer.alloc(0))) return false;
  const before = statSync(target, { throwIfNoEntry: false });
  writeWhole(target, text, 0o600);
  if (!before) return true;
  chmodSync(target, before.mode & 0o7777);
  if (process.getuid?.() === 0) chownSync(target, before.uid, before.gid);
  return true;
}

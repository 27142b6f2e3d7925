/** The temporary folder of a host's browsers. Its name lets the next host clear up after one that was killed. */
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { lstat, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Chromium puts a socket two levels down, and a socket's path holds 108 bytes. */
const LONGEST_PARENT = 34;
const TEMPORARY = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';
const SYSTEM_FOLDER = tmpdir();
const PARENT =
  process.platform === 'linux' && Buffer.byteLength(SYSTEM_FOLDER) > LONGEST_PARENT ? '/tmp' : SYSTEM_FOLDER;

/** Windows ends a program's children with it, so there is nothing to look for. */
async function commandLines(): Promise<[pid: number, line: string][]> {
  if (process.platform === 'win32') return [];
  if (process.platform !== 'linux') {
    const { stdout } = await promisify(execFile)('ps', ['-xww', '-o', 'pid=,args='], { maxBuffer: 1e8 });
    return stdout.split('\n').map((line) => [Number.parseInt(line, 10), line]);
  }
  const ids = (await readdir('/proc')).map(Number).filter(Boolean);
  return Promise.all(ids.map(async (pid) => [pid, await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')]));
}

/** Ends the browsers whose profile is in the folder, and removes it. */
async function clear(folder: string): Promise<void> {
  for (const [pid, line] of await commandLines().catch(() => [])) {
    try {
      if (line.includes(`--user-data-dir=${folder}/`)) process.kill(pid, 'SIGKILL');
    } catch {
      // It has ended by itself.
    }
  }
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}

let redirected = 0;
let usual: string | undefined;

/** Playwright makes its profile in the process's temporary folder, and has no option for another. */
export async function withTemporaryFolder<T>(folder: string, work: () => Promise<T>): Promise<T> {
  if (redirected++ === 0) usual = process.env[TEMPORARY];
  process.env[TEMPORARY] = folder;
  try {
    return await work();
  } finally {
    if (--redirected === 0) {
      if (usual === undefined) delete process.env[TEMPORARY];
      else process.env[TEMPORARY] = usual;
    }
  }
}

export class Scratch {
  private readonly prefix: string;
  private folder?: string;
  private users = 0;
  private clearing: Promise<unknown>;

  /** Only the holder of the data folder's lock may make one. */
  constructor(home: string) {
    this.prefix = `showonce-${createHash('sha256').update(home).digest('hex').slice(0, 10)}-`;
    this.clearing = this.clearLeftovers().catch(() => {});
  }

  /** The folder lasts until each taker has let go. `environment` sends a browser's own temporary files there. */
  take(): { folder: string; environment: Record<string, string>; release(): void } {
    this.folder ??= mkdtempSync(join(PARENT, this.prefix));
    this.users++;
    let isHeld = true;
    const release = (): void => {
      if (isHeld && --this.users === 0) this.drop();
      isHeld = false;
    };
    return { folder: this.folder, environment: { [TEMPORARY]: this.folder }, release };
  }

  async close(): Promise<void> {
    this.drop();
    await this.clearing;
  }

  private drop(): void {
    const { folder } = this;
    this.folder = undefined;
    if (folder) this.clearing = this.clearing.then(() => clear(folder)).catch(() => {});
  }

  private async clearLeftovers(): Promise<void> {
    // MCP clients start a host without TMPDIR.
    for (const parent of new Set(process.platform === 'win32' ? [PARENT] : [PARENT, '/tmp'])) {
      for (const name of await readdir(parent)) {
        const folder = join(parent, name);
        if (!name.startsWith(this.prefix) || folder === this.folder) continue;
        const stats = await lstat(folder);
        if (stats.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid)) await clear(folder);
      }
    }
  }
}

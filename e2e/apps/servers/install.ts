/** Fetching an app once, for every checkout on the machine. */
import { execFile } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { promisify } from 'node:util';

/** Not under the home folder: Gitea runs as "nobody" for root, and "nobody" cannot look in there. */
const CACHE = resolve(process.env.SHOWONCE_TEST_APPS || join(tmpdir(), `showonce-apps-${userInfo().username}`));

/** `advice` tells the reader how to get the program. */
export function need(program: string, advice: string): void {
  const folders = (process.env.PATH ?? '').split(delimiter);
  if (!folders.some((folder) => existsSync(join(folder, program))))
    throw new Error(`“${program}” is not on the PATH. ${advice}`);
}

/** What the program printed. A failure carries what it complained of. */
export async function output(
  [program = '', ...args]: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv; uid?: number; gid?: number } = {},
): Promise<string> {
  return (await promisify(execFile)(program, args, { ...options, maxBuffer: 50_000_000 })).stdout;
}

/**
 * The folder that holds `name`, which `install` fills the first time. It works in a folder beside the final one, so that
 * an install that is cut short, or that two runs make at once, leaves no half of an app behind.
 */
export async function installed(name: string, install: (folder: string, final: string) => Promise<unknown>) {
  mkdirSync(CACHE, { recursive: true, mode: 0o755 });
  if (process.getuid && statSync(CACHE).uid !== process.getuid())
    throw new Error(`${CACHE} belongs to another user. Set SHOWONCE_TEST_APPS to a folder of your own.`);
  const final = join(CACHE, name);
  if (existsSync(final)) return final;
  console.error(`Installing ${name} in ${CACHE}…`);
  const folder = mkdtempSync(`${final}.partial-`);
  try {
    chmodSync(folder, 0o755);
    await install(folder, final);
    renameSync(folder, final);
  } catch (error) {
    if (!existsSync(final)) throw error;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return final;
}

import { linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { readText } from './files.mjs';

const RETRY_MS = 250;

/** @param {number} pid */
function isRunning(pid) {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A link, so that the file never exists without its owner's id in it. */
function take(path) {
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, String(process.pid));
  try {
    linkSync(draft, path);
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  } finally {
    rmSync(draft);
  }
}

/**
 * Runs `work` in one process at a time. The lock of a process that was killed is taken over.
 * @template T
 * @param {string} path
 * @param {() => T | Promise<T>} work
 */
export async function withLock(path, work) {
  mkdirSync(dirname(path), { recursive: true });
  for (let told = false; !take(path); ) {
    const owner = readText(path);
    if (owner === undefined) continue;
    if (!isRunning(Number(owner))) {
      rmSync(path, { force: true });
      continue;
    }
    if (!told) console.error(`Waiting for process ${owner}, which is setting ShowOnce up…`);
    told = true;
    await delay(RETRY_MS);
  }
  try {
    return await work();
  } finally {
    rmSync(path, { force: true });
  }
}

/**
 * Slows this worker's browsers, every process of them, by holding them still for most of each moment. Chrome's own
 * throttle spins, which takes the cores from the other workers, and reaches only the tabs that it is told of.
 */
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const [HELD_MS, FREE_MS] = [60, 40];
const LOOK_MS = 2000;

/** Playwright starts each browser as the leader of a process group. */
async function ownBrowsers(): Promise<number[]> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,pgid=,comm=']);
  const all = [...stdout.matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+)\s+(.*)$/gm)].map(
    ([, id, parent, group, command = '']) => ({
      id: Number(id),
      parent: Number(parent),
      isBrowser: id === group && /chrom|edge/i.test(command) && !/crashpad/.test(command),
    }),
  );
  const under = (parent: number): number[] =>
    all.filter((each) => each.parent === parent).flatMap(({ id, isBrowser }) => (isBrowser ? [id] : under(id)));
  return under(process.pid);
}

function signal(groups: number[], name: 'SIGSTOP' | 'SIGCONT'): void {
  for (const group of groups) {
    try {
      process.kill(-group, name);
    } catch {
      // That browser has closed.
    }
  }
}

/** Returns the function that ends it, which gives the most browsers that were held at once. */
export function throttleBrowsers(): () => Promise<number> {
  let [isOn, most] = [true, 0];
  const working = (async () => {
    while (isOn) {
      const browsers = await ownBrowsers();
      most = Math.max(most, browsers.length);
      for (const until = performance.now() + LOOK_MS; isOn && performance.now() < until; await sleep(FREE_MS)) {
        signal(browsers, 'SIGSTOP');
        await sleep(HELD_MS);
        signal(browsers, 'SIGCONT');
      }
    }
  })();
  return async () => {
    isOn = false;
    await working;
    return most;
  };
}

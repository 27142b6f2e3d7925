/** How much memory a browser on this computer takes. */
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import type { Browser } from 'playwright';

const run = promisify(execFile);

/** Linux divides shared pages among their users. The other systems count them for each, so their sums are higher. */
async function kilobytesOf(pid: number): Promise<number> {
  if (process.platform === 'linux')
    return Number(/^Pss:\s*(\d+)/m.exec(await readFile(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
  if (process.platform !== 'win32') return Number((await run('ps', ['-o', 'rss=', '-p', String(pid)])).stdout);
  const { stdout } = await run('tasklist', ['/fi', `PID eq ${pid}`, '/fo', 'csv', '/nh'], { windowsHide: true });
  return Number(stdout.split('","')[4]?.replace(/\D/g, '') ?? 0);
}

/** Of all its processes. One that has just ended counts as nothing. */
export async function megabytesOf(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  try {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const sizes = await Promise.all(processInfo.map(({ id }) => kilobytesOf(id).catch(() => 0)));
    return sizes.reduce((sum, size) => sum + size, 0) / 1024;
  } finally {
    session.detach().catch(() => undefined);
  }
}

/** What the app holds while it only waits in the tray. */
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { chromium, expect } from '@playwright/test';
import { searchFlow } from '../../electron/mcp/testing';
import { electronPath, test, textOf } from '../support/cli';
import { echoSite } from './echo-site';
import { countFrom, printTable, whole } from './figures';
import { type Usage, usageOfTree } from './process-usage';

/** Long enough for the app to notice that it is idle. */
const REST_MS = 12_000;
const WATCH_MS = countFrom('BENCH_IDLE_SECONDS', 60) * 1000;

const sum = (all: Usage[], figure: 'megabytes' | 'cpuMs'): number =>
  all.reduce((total, each) => total + each[figure], 0);

async function closeWindow(debugging: string): Promise<void> {
  const browser = await chromium.connectOverCDP(debugging);
  const [context] = browser.contexts();
  const page = context?.pages()[0] ?? (await context?.waitForEvent('page'));
  await page?.getByRole('navigation', { name: 'Main' }).waitFor();
  await Promise.all([page?.waitForEvent('close'), page?.evaluate(() => void setTimeout(() => window.close()))]);
  await browser.close();
}

/** A copy, since any other Electron that runs from the same files would take a share of their pages. */
function ownRuntime(folder: string): string {
  cpSync(dirname(electronPath()), join(folder, 'runtime'), { recursive: true });
  const start = `exec "$(dirname "$0")/runtime/electron" "$@" --host-port=0 --remote-debugging-port=0`;
  writeFileSync(join(folder, 'electron'), `#!/bin/sh\n${start}\n`, { mode: 0o700 });
  return folder;
}

test('idle in the tray', async ({ cli }) => {
  test.skip(process.platform !== 'linux', 'It reads /proc.');
  const site = await echoSite();
  cli.start([], { ELECTRON_OVERRIDE_DIST_PATH: ownRuntime(cli.folder), XDG_CONFIG_HOME: cli.folder });
  const usage = (): Usage[] => usageOfTree(cli.host()?.pid ?? Number.NaN);
  const rows: string[][] = [];
  const measure = async (state: string): Promise<void> => {
    await delay(REST_MS);
    const before = sum(usage(), 'cpuMs');
    await delay(WATCH_MS);
    const all = usage();
    const cpu = (100 * (sum(all, 'cpuMs') - before)) / WATCH_MS;
    rows.push([state, `${all.length}`, whole(sum(all, 'megabytes')), `${cpu.toFixed(2)}%`]);
  };
  try {
    const portFile = join(cli.home, 'electron', 'DevToolsActivePort');
    await expect.poll(() => cli.host() && existsSync(portFile)).toBe(true);
    await closeWindow(`http://127.0.0.1:${Number.parseInt(readFileSync(portFile, 'utf8'), 10)}`);
    await measure('Window opened and closed');

    await cli.publish(searchFlow('search', `${site.url}/`));
    const client = await cli.relay();
    expect(textOf(await client.call('search', { query: 'lamp' }))).toContain('Found lamp');
    await client.close();
    // In place of the minutes until the app releases the browser itself.
    const browsers = (): Usage[] => usage().filter(({ command }) => command.includes('--remote-debugging-pipe'));
    for (const { pid } of browsers().slice(0, 1)) process.kill(pid);
    await expect.poll(browsers).toEqual([]);
    await measure('Then a call, and its browser ended');
  } finally {
    site.close();
  }
  printTable(`Idle in the tray, over ${WATCH_MS / 1000} s`, ['State', 'Processes', 'PSS, MB', 'CPU'], rows);
});

/** Many calls, step by step, through one host: memory should stay flat, and no tab or process be left over. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { findBrowser } from '../../electron/browser/find';
import { html } from '../engine/site';
import { point, test, type } from '../engine/studio';
import { ROOT, textOf } from '../support/cli';
import { browsersOf, megabytesOf } from '../support/processes';
import { countFrom, machine, median, printTable, whole } from './figures';

const CALLS = countFrom('SOAK_CALLS', 2000);
const SAMPLES = 10;
const WARM_UP_CALLS = 5;
/** The ready tab, and a renderer that Chromium keeps spare, come and go. */
const SPARE_PROCESSES = 2;
/** The browser grows until its tab is replaced. A count that divides a tab's runs would see only the low points. */
const PEAK_EVERY_CALLS = 7;
/** Room for compiled code, and for the tables that Playwright fills up to a limit. */
const SPARE_HEAP_MB = 6;

/** The browser with a debugging port, at which its tabs can be counted. */
function listeningBrowser(folder: string): string {
  const path = join(folder, 'browser');
  const real = process.env.SHOWONCE_TEST_BROWSER || findBrowser(folder)?.path;
  writeFileSync(path, `#!/bin/sh\nexec '${real}' --remote-debugging-port=0 "$@"\n`, { mode: 0o755 });
  return path;
}

async function tabsOf(commandLine = ''): Promise<number> {
  const profile = /--user-data-dir=([^\0 ]+)/.exec(commandLine)?.[1] ?? '';
  const [port] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
  const targets = (await (await fetch(`http://127.0.0.1:${port}/json/list`)).json()) as { type: string }[];
  return targets.filter(({ type }) => type === 'page').length;
}

async function liveHeapOf(host: number, file: string): Promise<number> {
  writeFileSync(file, '');
  process.kill(host, 'SIGUSR2');
  await expect.poll(() => readFileSync(file, 'utf8')).not.toBe('');
  return Number(readFileSync(file, 'utf8')) / 1e6;
}

function browserMegabytes(host: number): number {
  return megabytesOf(browsersOf(host).flatMap((processes) => processes.map(({ pid }) => pid)));
}

/** Once two counts in a row agree: a run's tabs close after it has answered. */
async function measure(host: number) {
  let counts = { tabs: -1, processes: -1 };
  const isSteady = async (): Promise<boolean> => {
    const browsers = browsersOf(host);
    // A browser that is starting or ending cannot be asked.
    const tabs = await Promise.all(browsers.map(([main]) => tabsOf(main?.line).catch(() => Number.NaN)));
    const before = counts;
    counts = { tabs: tabs.reduce((sum, count) => sum + count, 0), processes: browsers.flat().length };
    return before.tabs === counts.tabs && before.processes === counts.processes;
  };
  await expect.poll(isSteady, { intervals: [500] }).toBe(true);
  return { ...counts, host: megabytesOf([host]), browsers: browserMegabytes(host) };
}

test('soak', async ({ studio, site }) => {
  test.skip(process.platform !== 'linux', 'It reads /proc.');
  site.on('/', '<form action=/found><label>Word <input name=word></label></form>');
  site.on('/found', ({ fields: { word = '' } }) => `<h1>Result</h1><p id=found>Found ${html(word)}.</p>`);
  const { flow } = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Word'), 'lamp\n');
    await point(page.locator('#found'));
  });
  const { cli } = studio;
  await studio.browser.close();
  await cli.output('publish', flow.name);
  await cli.endHost();
  const HEAP_FILE = join(cli.folder, 'heap');
  await cli.serve({ HEAP_FILE, NODE_OPTIONS: `--require "${join(ROOT, 'e2e', 'bench', 'heap-probe.cjs')}"` });
  const client = await cli.relay({ SHOWONCE_BROWSER: listeningBrowser(cli.folder) });
  const host = cli.host()?.pid ?? 0;

  const call = async (word: string): Promise<number> => {
    const began = performance.now();
    expect(textOf(await client.call(flow.name, { word }))).toContain(`Found ${word}.`);
    site.asked.length = 0;
    return performance.now() - began;
  };
  for (let count = 0; count < WARM_UP_CALLS; count++) await call(`warm${count}`);
  const rows: string[][] = [];
  const heaps: number[] = [];
  let peak = 0;
  const sample = async (calls: number, times: number[]) => {
    const now = await measure(host);
    const heap = await liveHeapOf(host, HEAP_FILE);
    if (calls > 0) heaps.push(heap);
    const figures = [calls, now.host, heap, now.browsers, Math.max(peak, now.browsers), now.tabs, now.processes].map(
      whole,
    );
    peak = 0;
    rows.push([...figures, times.length > 0 ? whole(median(times)) : '']);
    console.log(rows.at(-1)?.join('\t'));
    return now;
  };
  const head = [
    'Calls',
    'Host, MB',
    'Live heap, MB',
    'Browser, MB',
    'Its peak, MB',
    'Tabs',
    'Browser processes',
    'Median call, ms',
  ];
  console.log(head.join('\t'));
  const before = await sample(0, []);
  let after = before;
  const times: number[] = [];
  for (let count = 1; count <= CALLS; count++) {
    times.push(await call(`w${count}`));
    if (count % PEAK_EVERY_CALLS === 0) peak = Math.max(peak, browserMegabytes(host));
    if (count % Math.ceil(CALLS / SAMPLES) === 0 || count === CALLS) after = await sample(count, times.splice(0));
  }
  printTable(`Soak, PSS (${machine()})`, head, rows);
  expect(heaps.at(-1)).toBeLessThan((heaps[0] ?? 0) + SPARE_HEAP_MB);
  expect(after.tabs).toBeLessThanOrEqual(before.tabs);
  expect(after.processes).toBeLessThanOrEqual(before.processes + SPARE_PROCESSES);
});

/** Many calls, step by step, through one host: memory should stay flat, and no tab or process be left over. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { findBrowser } from '../../electron/browser/find';
import { html } from '../engine/site';
import { point, test, type } from '../engine/studio';
import { textOf } from '../support/cli';
import { browsersOf, megabytesOf } from '../support/processes';
import { countFrom, machine, median, printTable, whole } from './figures';

const CALLS = countFrom('SOAK_CALLS', 2000);
const SAMPLES = 10;
const WARM_UP_CALLS = 5;
/** The ready tab, and a renderer that Chromium keeps spare, come and go. */
const SPARE_PROCESSES = 2;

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
  const pids = browsersOf(host).flatMap((processes) => processes.map(({ pid }) => pid));
  return { ...counts, browserId: pids[0], host: megabytesOf([host]), browsers: megabytesOf(pids) };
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
  const sample = async (calls: number, times: number[]) => {
    const now = await measure(host);
    const figures = [calls, now.host, now.browsers, now.tabs, now.processes].map(whole);
    rows.push([...figures, times.length > 0 ? whole(median(times)) : '']);
    console.log(`${rows.at(-1)?.join('\t')}\tbrowser ${now.browserId}`);
    return now;
  };
  const head = ['Calls', 'Host, MB', 'Browser, MB', 'Tabs', 'Browser processes', 'Median call, ms'];
  console.log(head.join('\t'));
  const before = await sample(0, []);
  let after = before;
  const times: number[] = [];
  for (let count = 1; count <= CALLS; count++) {
    times.push(await call(`w${count}`));
    if (count % Math.ceil(CALLS / SAMPLES) === 0 || count === CALLS) after = await sample(count, times.splice(0));
  }
  printTable(`Soak, PSS (${machine()})`, head, rows);
  expect(after.tabs).toBeLessThanOrEqual(before.tabs);
  expect(after.processes).toBeLessThanOrEqual(before.processes + SPARE_PROCESSES);
});

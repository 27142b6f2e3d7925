/** What 1,000 and 10,000 rows cost. Each size gets a fresh host, warmed by one short run. It prints, and judges only the rows. */
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { found, LONG_LISTS, recordList, rowsFor } from '../engine/long-lists';
import type { Site } from '../engine/site';
import { Recorded, type Studio, test } from '../engine/studio';

const SAMPLE_MS = 200;
const CASES = [
  ['One page', 'a Next link', 10_000],
  ['Next, 100 a page', 'a Next link', 100],
  ['Load more, 100 at a time', 'Load more', 100],
  ['Endless scroll, 100 at a time', 'endless scroll with a mark, above a long footer', 100],
  ['Virtual grid', 'a virtual grid', 0],
] as const;

/** Resident megabytes of the process and all its descendants. */
async function memoryOf(root: number): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const all = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const sum = (id: number): number =>
    all.reduce((total, [pid = 0, parent, size = 0]) => total + (pid === id ? size : parent === id ? sum(pid) : 0), 0);
  return sum(root) / 1024;
}

async function measure(studio: Studio, { detail }: Recorded, count: number) {
  await studio.cli.endHost();
  await studio.connect();
  const flow = new Recorded(studio.host, detail);
  await rowsFor(flow, 'warm5');
  const pid = studio.cli.host()?.pid ?? 0;
  const samples = [await memoryOf(pid)];
  let isRunning = true;
  const sampling = (async () => {
    for (; isRunning; await sleep(SAMPLE_MS)) samples.push(await memoryOf(pid));
  })();
  const began = performance.now();
  const answer = await rowsFor(flow, `globex${count}`, count).finally(() => {
    isRunning = false;
  });
  const seconds = (performance.now() - began) / 1000;
  await sampling;
  expect(answer).toEqual({ rows: found(`globex${count}`), more: false });
  const peak = Math.max(...samples);
  return { seconds, peak, growth: peak - (samples[0] ?? 0) };
}

/** The seconds that the browser needs to load and draw a growing list with nothing of ShowOnce in the page. */
async function siteAlone(studio: Studio, site: Site, count: number): Promise<number> {
  const page = await studio.browser.newPage();
  await page.goto(`${site.url}/?q=globex${count}`);
  const ms = await page.evaluate(async (total) => {
    const began = performance.now();
    const rows = document.getElementById('rows') as HTMLElement;
    const frame = (): Promise<void> => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    for (let shown = 0; shown < total; ) {
      while (rows.childElementCount === shown) await frame();
      // A mark that loads rows must be drawn out of view before it can come into view again.
      await frame();
      shown = rows.childElementCount;
      rows.lastElementChild?.scrollIntoView({ block: 'center' });
      document.getElementById('more')?.click();
    }
    return performance.now() - began;
  }, count);
  await page.close();
  return ms / 1000;
}

for (const [title, name, size] of CASES) {
  test(title, async ({ studio, site }) => {
    LONG_LISTS[name].serve(site, size);
    const flow = await recordList(studio, site);
    const [small, large] = [await measure(studio, flow, 1000), await measure(studio, flow, 10_000)];
    const pair = (key: keyof typeof small, digits: number): string =>
      `${key} ${small[key].toFixed(digits)} and ${large[key].toFixed(digits)} (×${(large[key] / small[key]).toFixed(1)})`;
    console.log(
      `${title}, 1,000 and 10,000 rows: ${pair('seconds', 1)}; MB at the ${pair('peak', 0)}, of which ${pair('growth', 0)}`,
    );
    if (!['button', 'scroll'].includes(LONG_LISTS[name].by)) return;
    const [few, many] = [await siteAlone(studio, site, 1000), await siteAlone(studio, site, 10_000)];
    console.log(
      `  The site alone: seconds ${few.toFixed(1)} and ${many.toFixed(1)} (×${(many / few).toFixed(1)}); the rest of the run ×${((large.seconds - many) / (small.seconds - few)).toFixed(1)}`,
    );
  });
}

/** A small library beside a large one, in turns. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, type Locator, test } from '@playwright/test';
import { buildSync } from 'esbuild';
import { App } from '../support/app';
import { Cli, electronPath, ROOT, textOf } from '../support/cli';
import { echoSite } from './echo-site';
import { countFrom, median, printTable, whole } from './figures';

const ROUNDS = countFrom('BENCH_STARTS', 5);
const CALLS = 10;
const SIZES = [
  { flows: 10, runs: 10 },
  { flows: 1000, runs: 100_000 },
];

function fill(home: string, site: string, { flows, runs }: (typeof SIZES)[number]): void {
  const outfile = join(ROOT, 'test-results', 'large-library.cjs');
  const entryPoints = [join(__dirname, 'large-library.ts')];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', external: ['better-sqlite3'] });
  execFileSync(electronPath(), [outfile, home, site, `${flows}`, `${runs}`], { env: { ELECTRON_RUN_AS_NODE: '1' } });
}

/** From the click to the frame after the one that has the list, by the window's own clock. */
function timeScreen(link: Locator, list: string): Promise<number> {
  return link.evaluate(async (element: HTMLElement, list) => {
    const frame = (): Promise<number> => new Promise(requestAnimationFrame);
    const start = performance.now();
    element.click();
    while (!document.querySelector(`ul[aria-label="${list}"] li`)) await frame();
    await frame();
    return performance.now() - start;
  }, list);
}

test('a library of 1,000 flows and 100,000 runs', async () => {
  const site = await echoSite();
  const sides = SIZES.map((size) => ({ size, cli: new Cli(), times: new Map<string, number[]>() }));
  try {
    for (const { cli, size } of sides) fill(cli.home, site.url, size);
    for (let round = 0; round < ROUNDS; round++) {
      for (const { cli, size, times } of sides) {
        const note = (what: string, ms: number): unknown => times.set(what, [...(times.get(what) ?? []), ms]);
        const time = async (what: string, work: () => Promise<unknown>): Promise<void> => {
          const start = performance.now();
          await work();
          note(what, performance.now() - start);
        };
        await time('Start a host and list the flows', async () => {
          expect(JSON.parse(await cli.output('list', '--json'))).toHaveLength(size.flows);
        });
        await cli.endHost();

        const app = new App(cli);
        await time('Start the app, to its Library screen', async () => {
          await app.start();
          await (await app.window()).waitForSelector('.flow-row');
        });
        const menu = (await app.window()).getByRole('navigation', { name: 'Main' });
        for (let visit = 0; visit < 3; visit++) {
          note('Open History', await timeScreen(menu.getByText('History'), 'Runs'));
          note('Open the Library screen', await timeScreen(menu.getByText('Library'), 'Flows'));
        }
        const client = await cli.relay();
        await client.call('search', { query: 'first' });
        for (let call = 0; call < CALLS; call++) {
          await time('A call, with the window open', async () => {
            expect(textOf(await client.call('search', { query: `word${call}` }))).toContain(`word${call}`);
          });
        }
        await client.close();
        await app.quit();
      }
    }
  } finally {
    for (const { cli } of sides) await cli.dispose();
    site.close();
  }
  const rows = [...(sides[0]?.times.keys() ?? [])].map((what) => {
    const [small = 0, large = 0] = sides.map(({ times }) => median(times.get(what) ?? []));
    return [what, whole(small), whole(large), (large / small).toFixed(1)];
  });
  const sizes = SIZES.map(({ flows, runs }) => `${whole(flows)} flows, ${whole(runs)} runs`);
  printTable(`A large library: medians in ms, of ${ROUNDS} starts`, ['What', ...sizes, 'Times'], rows);
});

/** Records flows on Verdaccio 5.0.4, and replays them at the same address on 6.8.0, whose pages were rebuilt. */
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, type Page } from '@playwright/test';
import { startVerdaccio, type Verdaccio } from '../apps/servers/verdaccio';
import { point, type Recorded, test, type } from '../engine/studio';

interface Errand {
  person(page: Page, app: Verdaccio): Promise<unknown>;
  /** For the flow's only input. */
  value?: string;
  /** What the result must hold, in this order. */
  expected: string[];
}

async function open(page: Page, name: string): Promise<void> {
  await page.getByRole('link', { name, exact: true }).click();
  await page.getByText('Ask at desk').waitFor();
}

async function choose(page: Page, typed: string, name: string): Promise<void> {
  await type(page.getByPlaceholder(/search/i).first(), typed);
  await page.getByRole('option').filter({ hasText: name }).first().click();
  await page.getByText('Ask at desk').waitFor();
}

const ERRANDS: Record<string, Errand> = {
  'Open a package, return its readme’s text': {
    async person(page) {
      await open(page, 'anchor-charts');
      await point(page.getByText('Ask at desk'));
    },
    expected: ['desk 702'],
  },
  'Return the list of packages': {
    person: (page) => point(page.getByText('Part 201 of')),
    expected: ['anchor-alerts', 'Part 201', 'anchor-charts', 'Part 202', 'tide-planner', 'Part 235'],
  },
  'Search, pick a suggestion, return its readme’s text': {
    async person(page) {
      await choose(page, 'berth', 'berth-charts');
      await point(page.getByText('Ask at desk'));
    },
    value: 'ferry-planner',
    expected: ['desk 723'],
  },
  'Open a package’s versions, return the list': {
    async person(page) {
      await open(page, 'anchor-charts');
      await page.getByRole('tab', { name: 'Versions' }).click();
      await point(page.getByText('2.0.1', { exact: true }));
    },
    expected: ['2.1.1', '2.0.1'],
  },
  'Open a package’s dependencies, return the page': {
    async person(page) {
      await open(page, 'anchor-charts');
      await page.getByRole('tab', { name: 'Dependencies' }).click();
      await page.getByText('cargo-core').waitFor();
    },
    expected: ['berth-core', 'cargo-core'],
  },
  'Sign in, open a private package, return its readme’s text': {
    async person(page, { account }) {
      await page.getByRole('button', { name: 'Login' }).click();
      await type(page.getByRole('textbox', { name: /^Username/ }), account.name);
      await type(page.locator('input[type=password]'), `${account.password}\n`);
      await page.locator('input[type=password]').waitFor({ state: 'hidden' });
      await open(page, '@harbour/anchor-keys');
      await point(page.getByText('Ask at desk'));
    },
    expected: ['desk 706'],
  },
};

async function verdictOf(recorded: Recorded, { value, expected }: Errand): Promise<string> {
  const run = await recorded.run(Object.fromEntries(recorded.flow.inputs.map(({ name }) => [name, value])));
  if (run.problem) return `stopped: ${run.problem.message}`;
  const result = JSON.stringify(run.result);
  const isRight = new RegExp(expected.map((text) => text.replaceAll('.', '\\.')).join('.*')).test(result);
  return `${isRight ? 'right' : 'WRONG'}: ${result.slice(0, 300)}`;
}

test('flows outlive an upgrade of Verdaccio', async ({ studio }) => {
  const [before, after] = await Promise.all([startVerdaccio('5.0.4'), startVerdaccio('6.8.0')]);
  let serving = before;
  const front = createServer((asked, response) => {
    const { method, headers } = asked;
    const onward = request(serving.url + asked.url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, { ...answer.headers, 'cache-control': 'no-store' })),
    );
    asked.pipe(onward.on('error', () => response.destroy()));
  }).listen(0, '127.0.0.1');
  await once(front, 'listening');
  const url = `http://127.0.0.1:${(front.address() as AddressInfo).port}`;
  try {
    for (const [title, errand] of Object.entries(ERRANDS)) {
      serving = before;
      const page = await studio.begin(url);
      page.setDefaultTimeout(8000);
      const fault = await errand.person(page, before).then(() => undefined, String);
      const recorded = await studio.end();
      expect.soft(fault, title).toBeUndefined();
      if (fault) continue;
      await recorded.hurry(8);
      serving = after;
      console.log([title, ...recorded.sentences, await verdictOf(recorded, errand)].join('\n  '));
    }
  } finally {
    front.closeAllConnections();
    front.close();
    await Promise.all([before.stop(), after.stop()]);
  }
});

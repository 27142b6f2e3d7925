/** Many callers at once, and browsers that end. */
import { expect } from '@playwright/test';
import { searchFlow } from '../../electron/mcp/testing';
import { html, Site } from '../engine/site';
import { test as base, type Cli, type McpClient, textOf } from '../support/cli';
import { browsersOf } from '../support/processes';

const SLOW = { tag: '@slow' };
const BROWSER = { SHOWONCE_BROWSER: process.env.SHOWONCE_TEST_BROWSER || undefined };

/** Says back what it was asked. A word that starts with “hold” gets no answer until it is let go. */
class Echo {
  readonly held: (() => void)[] = [];

  constructor(readonly site: Site) {
    site.on('/', ({ fields: { q = '' } }, response) => {
      const page = `<h1>Found ${html(q)}.</h1>`;
      if (!q.startsWith('hold')) return page;
      this.held.push(() => response.writeHead(200, { 'content-type': 'text/html' }).end(page));
      return undefined;
    });
  }

  get words(): string[] {
    return this.site.asked.flatMap(({ fields }) => fields.q ?? []);
  }

  letGo(): void {
    for (const answer of this.held.splice(0)) answer();
  }
}

const test = base.extend<{ echo: Echo }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  echo: async ({}, use) => {
    const site = await new Site().start();
    await use(new Echo(site));
    await site.stop();
  },
});

async function serve(
  cli: Cli,
  echo: Echo,
  settings: Record<string, number> = {},
  sideBySide?: boolean,
): Promise<string> {
  const { url } = await cli.serve(BROWSER);
  await cli.publish(searchFlow('search', `${echo.site.url}/`, { sideBySide }));
  for (const [key, value] of Object.entries(settings)) await cli.ask((host) => host.call('setSetting', { key, value }));
  return url;
}

const search = async (client: McpClient, query: string, messages?: string[]): Promise<string> =>
  textOf(await client.call('search', { query }, { onprogress: ({ message = '' }) => messages?.push(message) }));

for (const sideBySide of [false, true]) {
  const how = sideBySide ? 'side by side' : 'in turn';
  test(`twenty clients at once each get their own answer, ${how}`, sideBySide ? SLOW : {}, async ({ cli, echo }) => {
    const url = await serve(cli, echo, {}, sideBySide);
    const clients = await Promise.all(Array.from({ length: 20 }, () => cli.http(url)));
    const answers = await Promise.all(clients.map((client, index) => search(client, `word${index}`)));
    expect(answers.map((text) => text.match(/word\d+/g))).toEqual(clients.map((_, index) => [`word${index}`]));
  });
}

test('the queue is fair, tells each caller its place, and refuses when full', SLOW, async ({ cli, echo }) => {
  const url = await serve(cli, echo, { queueSize: 5 });
  const [busy, modest] = [await cli.http(url), await cli.http(url)];
  const calls = [search(busy, 'hold')];
  await expect.poll(() => echo.held).toHaveLength(1);
  const told: string[][] = [[], [], []];
  for (const [index, [client, word]] of (
    [
      [busy, 'a1'],
      [busy, 'a2'],
      [modest, 'b1'],
    ] as const
  ).entries()) {
    calls.push(search(client, word, told[index]));
    await expect.poll(() => told[index]).not.toEqual([]);
  }
  const command = cli.start(['run', 'search', '--input', 'query=c1'], BROWSER);
  await expect.poll(() => command.stderr).toBe('Waiting for its turn: number 2 in the queue.\n');
  expect(told.map((messages) => messages.at(-1)?.match(/next|\d/)?.[0])).toEqual(['3', '4', 'next']);
  expect(await search(modest, 'b2')).toContain('The queue is full, so nothing was run: 5 runs are already');
  echo.letGo();
  await Promise.all([...calls, command.finished]);
  expect(echo.words).toEqual(['hold', 'b1', 'c1', 'a1', 'a2']);
});

test('runs that may go side by side keep to the limit for a site', SLOW, async ({ cli, echo }) => {
  const client = await cli.http(await serve(cli, echo, { runsPerSite: 2 }, true));
  const told: string[] = [];
  const calls = ['hold1', 'hold2', 'hold3'].map((word) => search(client, word, told));
  await expect.poll(() => told).toContain('Waiting for its turn: next in the queue.');
  await expect.poll(() => echo.held).toHaveLength(2);
  await cli.output('config', 'set', 'runsPerSite', '3');
  await expect.poll(() => echo.held).toHaveLength(3);
  echo.letGo();
  expect((await Promise.all(calls)).map((text) => text.match(/hold\d/)?.[0])).toEqual(['hold1', 'hold2', 'hold3']);
});

test('a client starts the browser, and killing it costs at most the runs in it', SLOW, async ({ cli, echo }) => {
  test.skip(process.platform !== 'linux', 'It reads /proc.');
  const url = await serve(cli, echo);
  const mains = (): number[] => browsersOf(cli.host()?.pid ?? 0).flatMap(([main]) => main?.pid ?? []);
  const kill = (): void => {
    for (const pid of mains()) process.kill(pid, 'SIGKILL');
  };
  expect(mains()).toEqual([]);
  const client = await cli.http(url);
  await expect.poll(mains).toHaveLength(1);

  const inIt = search(client, 'hold');
  await expect.poll(() => echo.held).toHaveLength(1);
  const waiting = ['w1', 'w2'].map((word) => search(client, word));
  echo.site.on('/', ({ fields: { q = '' } }) => `<h1>Found ${html(q)}.</h1>`);
  kill();
  expect(await inIt).toMatch(/Found hold|browser/);
  expect(await Promise.all(waiting)).toEqual([
    expect.stringContaining('Found w1'),
    expect.stringContaining('Found w2'),
  ]);

  // Each call starts a browser, which is killed at another moment of its start.
  for (const afterMs of [0, 60, 120, 200, 300]) {
    const [old] = mains();
    kill();
    const call = search(client, `after${afterMs}`);
    await expect.poll(() => mains().some((pid) => pid !== old), { intervals: [5] }).toBe(true);
    await new Promise((done) => setTimeout(done, afterMs));
    kill();
    expect(await call).toMatch(new RegExp(`Found after${afterMs}|browser tab|browser (was )?closed`));
    expect(await search(client, 'next')).toContain('Found next');
  }
  expect(mains()).toHaveLength(1);
});

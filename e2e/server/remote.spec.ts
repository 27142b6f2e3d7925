/** `serve` on the browsers of two real Playwright servers. */
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import type { ServerHealth } from '../../electron/mcp/health-route';
import { searchFlow } from '../../electron/mcp/testing';
import { type Cli, TOKEN, textOf } from '../support/cli';
import { PlaywrightServer, testBrowser } from '../support/playwright-server';
import { test as base, listen, Site } from './fixtures';

const SLOW = { tag: '@slow' };

const test = base.extend<{ servers: [PlaywrightServer, PlaywrightServer]; other: Site }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  servers: async ({}, use) => {
    const servers = await Promise.all([new PlaywrightServer().start(), new PlaywrightServer().start()]);
    await use(servers);
    await Promise.all(servers.map((server) => server.kill()));
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  other: async ({}, use) => {
    const site = new Site();
    site.origin = `http://127.0.0.1:${await listen(site.server)}`;
    await use(site);
    site.server.close().closeAllConnections();
  },
});

async function healthOf(url: string): Promise<ServerHealth> {
  const response = await fetch(new URL('/health', url), { headers: { authorization: `Bearer ${TOKEN}` } });
  return (await response.json()) as ServerHealth;
}

const statesAt = async (url: string) => (await healthOf(url)).browsers?.map(({ state }) => state);
const logOf = (cli: Cli): string => readFileSync(join(cli.home, 'logs', 'showonce.log'), 'utf8');

test('a server that dies is skipped, and with none left the call and the health route say so', async ({
  cli,
  site,
  servers,
}) => {
  const [first, second] = servers;
  const flags = servers.flatMap(({ address }) => ['--browser', address]);
  const { url, command } = await cli.serve({ DISPLAY: undefined }, flags);
  await cli.publish(site.flow('search'));
  const client = await cli.http(url);
  await expect.poll(() => statesAt(url)).toEqual(['up', 'up']);
  expect(textOf(await client.call('search', { query: 'one' }))).toContain('Found one');
  await first.kill();
  expect(textOf(await client.call('search', { query: 'two' }))).toContain('Found two');
  await second.kill();
  const reply = textOf(await client.call('search', { query: 'three' }));
  expect(reply).toContain(`None of the 2 browsers answers: ${first.place} refused the connection; ${second.place}`);
  const bare = await fetch(new URL('/healthz', url));
  expect([bare.status, await bare.json()]).toEqual([503, { status: 'no_browser' }]);
  await expect.poll(() => command.stderr).toContain(`The browser at ${first.place} closed the connection: skipped`);
  const runs = await cli.ask((host) => host.call('listRuns', { limit: 10 }));
  const shown = JSON.stringify([reply, command.stderr, logOf(cli), await healthOf(url), runs]);
  for (const { token } of servers) expect(shown).not.toContain(token);
});

test(
  'work is spread, a death costs only the change in it, and the server is used again',
  SLOW,
  async ({ cli, site, other, servers }) => {
    const [first] = servers;
    const { url } = await cli.serve({ SHOWONCE_BROWSER: servers.map(({ address }) => address).join(',') });
    await cli.import(site.orderFlow());
    await cli.output('publish', 'order', '--no-approval');
    await cli.publish(other.flow('held'));
    const client = await cli.http(url);
    await expect.poll(() => statesAt(url)).toEqual(['up', 'up']);
    const order = client.call('order', { query: 'order' });
    await expect.poll(() => site.asked).toEqual(['order']);
    const read = client.call('held', { query: 'read' });
    await expect.poll(() => other.asked).toEqual(['read']);
    expect((await healthOf(url)).browsers?.map(({ contexts }) => contexts)).toEqual([1, 1]);

    await first.kill();
    expect(textOf(await order)).toMatch(/unknown/);
    other.release();
    expect(textOf(await read)).toContain('Released at last');
    expect([site.asked, other.asked]).toEqual([['order'], ['read']]);

    await first.start();
    await expect.poll(() => statesAt(url)).toEqual(['up', 'up']);
    await cli.publish(site.flow('search'));
    expect(textOf(await client.call('search', { query: 'back' }))).toContain('Found back');
    expect((await healthOf(url)).browsers?.map(({ contexts }) => contexts)).toEqual([1, 1]);
    expect(logOf(cli)).not.toContain(first.token);
  },
);

test('a run on a server that freezes starts again on the other', SLOW, async ({ cli, site, servers }) => {
  const { url } = await cli.serve({ SHOWONCE_BROWSER: servers.map(({ address }) => address).join(', ') });
  await cli.publish(site.flow('held'));
  const client = await cli.http(url);
  await expect.poll(() => statesAt(url)).toEqual(['up', 'up']);
  const read = client.call('held', { query: 'read' });
  await expect.poll(() => site.asked).toEqual(['read']);
  servers[0].freeze();
  await expect.poll(() => site.asked, { timeout: 30_000 }).toEqual(['read', 'read']);
  site.release();
  expect(textOf(await read)).toContain('Released at last');
  expect(logOf(cli)).toContain(`${servers[0].place} stopped answering`);
});

test('servers that hang, have another version or lack a browser are skipped', SLOW, async ({ cli, site, servers }) => {
  const [older, good] = servers;
  await older.kill();
  await older.start({ PW_VERSION_OVERRIDE: '1.40.0' });
  const silent = createServer().on('upgrade', (_, socket) => socket.on('error', () => undefined).unref());
  const place = `127.0.0.1:${await listen(silent)}`;
  const bare = `ws://${good.place}/${good.token}?launch-options={"executablePath":"/no/such/browser"}`;
  const { url } = await cli.serve({ SHOWONCE_BROWSER: [`ws://${place}/`, older.address, bare, good.address].join() });
  await cli.publish(searchFlow('search', `${site.origin}/search`));
  expect(textOf(await (await cli.http(url)).call('search', { query: 'lamp' }))).toContain('Found lamp');
  expect((await healthOf(url)).browsers).toMatchObject([
    { state: 'connecting' },
    { state: 'down', reason: expect.stringMatching(/^runs Playwright 1\.40, and ShowOnce needs 1\.\d+$/) },
    { state: 'down', reason: expect.stringContaining('has no browser installed') },
    { state: 'up', contexts: 1 },
  ]);
  expect(logOf(cli)).toContain(`${place} is slow to answer`);
  for (const { token } of servers) expect(logOf(cli)).not.toContain(token);
  silent.close();
});

test(
  'a CDP endpoint and a Playwright server share a list, and a frozen endpoint is left',
  SLOW,
  async ({ cli, site, servers: [server] }) => {
    const profile = join(cli.folder, 'profile');
    const options = { executablePath: testBrowser(), args: ['--remote-debugging-port=0'] };
    const running = await chromium.launchPersistentContext(profile, options);
    const session = await running.browser()?.newBrowserCDPSession();
    const pid = (await session?.send('SystemInfo.getProcessInfo'))?.processInfo.find(
      ({ type }) => type === 'browser',
    )?.id;
    if (!pid) throw new Error('The browser did not give its process id.');
    const [port] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
    const { url } = await cli.serve({ SHOWONCE_BROWSER: `http://127.0.0.1:${port}/?key=hush,${server.address}` });
    await cli.publish(site.flow('search'));
    const client = await cli.http(url);
    await expect.poll(() => statesAt(url)).toEqual(['up', 'up']);
    expect(textOf(await client.call('search', { query: 'one' }))).toContain('Found one');
    expect((await healthOf(url)).browsers?.map(({ contexts }) => contexts)).toEqual([1, 0]);
    process.kill(pid, 'SIGSTOP');
    try {
      await expect.poll(() => statesAt(url), { timeout: 20_000 }).toEqual(['down', 'up']);
      expect(textOf(await client.call('search', { query: 'two' }))).toContain('Found two');
    } finally {
      process.kill(pid, 'SIGCONT');
    }
    expect(logOf(cli)).not.toContain('hush');
    await running.close();
  },
);

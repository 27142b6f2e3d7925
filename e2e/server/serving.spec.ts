/** `serve` as a team's server: who can reach it, its health, and how it stops. */
import { get } from 'node:http';
import { expect } from '@playwright/test';
import { TOKEN, textOf } from '../support/cli';
import { test } from './fixtures';

const SLOW = { tag: '@slow' };

function statusOf(url: string, headers: Record<string, string>): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    get(url, { headers }, (response) => resolve(response.resume().statusCode)).on('error', reject);
  });
}

test('serve refuses to open a port to others without a good token, or with wrong flags', SLOW, async ({ cli }) => {
  const cases: [string, string | undefined, RegExp][] = [
    ['--host 0.0.0.0', undefined, /SHOWONCE_TOKEN is not set/],
    ['--host ::', 'short', /SHOWONCE_TOKEN is too short/],
    ['--allow-host tools.example', undefined, /--allow-host lets other computers/],
    ['--host 0.0.0.0:80', TOKEN, /with no port/],
    ['--host 192.0.2.1', TOKEN, /not an address of this computer/],
    [
      '--browser ws://127.0.0.1:1/ --browser ftp://a/?key=hush',
      undefined,
      /^Entry 2 of --browser is not an(?!.*hush)/s,
    ],
  ];
  for (const [flags, SHOWONCE_TOKEN, cause] of cases) {
    const ended = await cli.run(['serve', '--port', '0', ...flags.split(' ')], { SHOWONCE_TOKEN });
    expect(ended, flags).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(cause) });
  }
});

test('beyond loopback, names and origins are checked, and SIGTERM lets a call end', SLOW, async ({ cli, site }) => {
  const served = await cli.serve({}, ['--host', '0.0.0.0', '--allow-host', 'tools.example']);
  const url = served.url.replace('0.0.0.0', '127.0.0.1');
  const health = url.replace('/mcp', '/health');
  expect(await (await fetch(health)).text()).toBe('{"status":"ok"}');
  expect(await statusOf(health, { host: 'tools.example' })).toBe(200);
  expect(await statusOf(health, { host: 'rebound.example' })).toBe(403);
  expect(await statusOf(url, { host: 'tools.example' })).toBe(401);
  expect(await statusOf(url, { host: 'tools.example', origin: 'https://shop.example' })).toBe(403);

  await cli.publish(site.flow('held'));
  const client = await cli.http(url);
  const call = client.call('held', { query: 'first' });
  await expect.poll(() => site.asked).toEqual(['first']);
  served.command.child.kill('SIGTERM');
  await expect.poll(async () => (await fetch(health)).json()).toEqual({ status: 'closing' });
  expect(textOf(await client.call('held', { query: 'second' }))).toContain('closing, so nothing was run');
  site.release();
  expect(textOf(await call)).toContain('Released at last');
  expect((await served.command.finished).code).toBe(0);
});

test('the health route knows a browser that is there but does not start', SLOW, async ({ cli }) => {
  const { url } = await cli.serve({ SHOWONCE_BROWSER: process.execPath });
  const response = await fetch(new URL('/health', url));
  expect([response.status, await response.json()]).toEqual([503, { status: 'no_browser' }]);
});

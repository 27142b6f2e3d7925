import { execFile } from 'node:child_process';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect } from '@playwright/test';
import { electronPath, ROOT, TOKEN } from '../support/cli';
import { FIXED_TOOLS, listen, test } from './fixtures';

const CONFORMANCE = join(ROOT, 'node_modules', '@modelcontextprotocol', 'conformance', 'dist', 'index.js');
const SCENARIOS = [
  'server-initialize',
  'ping',
  'tools-list',
  'dns-rebinding-protection',
  'server-sse-multiple-streams',
];
const AUTHORIZATION = `Bearer ${TOKEN}`;
const INITIALIZE = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'script', version: '1' } },
});

/** Not `fetch`, which does not let a caller set Host. */
function statusOf(url: string, extra: Record<string, string>, body = INITIALIZE): Promise<number | undefined> {
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...extra };
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end(body);
  });
}

test('HTTP needs the token, a local Host and no foreign Origin', async ({ cli, site }) => {
  const { url } = await cli.serve();
  const authorization = AUTHORIZATION;
  expect(await statusOf(url, { authorization })).toBe(200);
  expect(await statusOf(url, { authorization, origin: new URL(url).origin })).toBe(200);
  expect(await statusOf(url, {})).toBe(401);
  expect(await statusOf(url, { authorization: `${authorization}x` })).toBe(401);
  expect(await statusOf(url, { authorization, host: 'shop.example' })).toBe(403);
  expect(await statusOf(url, { authorization, origin: 'https://shop.example' })).toBe(403);
  expect(await statusOf(url, { authorization, 'mcp-session-id': 'gone' })).toBe(404);
  expect(await statusOf(url.replace('/mcp', '/other'), { authorization })).toBe(404);
  expect(await statusOf(url, { authorization, accept: 'application/json' })).toBe(406);
  expect(await statusOf(url, { authorization }, '{ not JSON')).toBe(400);
  expect(await statusOf(url, { authorization }, ' '.repeat(5_000_000))).toBe(413);

  const client = await cli.http(url);
  const clients = async (): Promise<unknown> => (await cli.ask((host) => host.call('getServing', undefined))).clients;
  await expect.poll(clients).toMatchObject([{ name: 'test client', transport: 'http' }]);
  await cli.publish(site.flow('search'));
  await expect.poll(() => client.listChanges).toBe(1);
  expect(await client.toolNames()).toEqual(['search', ...FIXED_TOOLS]);
  await client.close();
  await expect.poll(clients).toEqual([]);
});

test('passes the conformance scenarios for a tool server', async ({ cli, site }) => {
  const { url } = await cli.serve();
  await cli.publish(site.flow('search'));
  // The suite has no option for headers. This adds the token and leaves Host and Origin as they are.
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: AUTHORIZATION };
    const forwarded = request(url, { method: incoming.method, headers }, (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      answer.pipe(outgoing);
    });
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
    outgoing.once('close', () => forwarded.destroy());
  }).unref();
  const proxyUrl = `http://127.0.0.1:${await listen(proxy)}/mcp`;
  for (const scenario of SCENARIOS) {
    // On Electron's Node, because the suite needs Node 22.
    const { stdout } = await promisify(execFile)(
      electronPath(),
      [join(__dirname, 'as-node.mjs'), CONFORMANCE, 'server', '--url', proxyUrl, '--scenario', scenario],
      { cwd: cli.folder, env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } },
    );
    expect(stdout, scenario).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
  }
  proxy.close().closeAllConnections();
});

test('a client on the v2 SDK calls a tool over both transports', { tag: '@slow' }, async ({ cli, site }) => {
  const { url } = await cli.serve();
  await cli.publish(site.flow('search'));
  const transports = [
    () => new StdioClientTransport(cli.stdioEntry()),
    () =>
      new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: { authorization: AUTHORIZATION } } }),
  ];
  for (const transport of transports) {
    for (const mode of ['legacy', 'auto'] as const) {
      const client = new Client({ name: 'v2 client', version: '1' }, { versionNegotiation: { mode } });
      await client.connect(transport());
      expect((await client.listTools()).tools.map((tool) => tool.name)).toEqual(['search', ...FIXED_TOOLS]);
      const { structuredContent } = await client.callTool({ name: 'search', arguments: { query: mode } });
      expect(structuredContent).toEqual({ status: 'done', content: expect.stringContaining(`Found ${mode}`) });
      await client.close();
    }
  }
});

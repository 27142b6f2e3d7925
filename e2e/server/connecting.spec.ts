import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect } from '@playwright/test';
import type { Finding } from '../../shared/operations/clients';
import { test } from '../support/app';
import { McpClient, ROOT } from '../support/cli';

function put(file: string, text: string): string {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

async function expectAnswer(server: StdioServerParameters): Promise<void> {
  const client = new McpClient();
  try {
    await client.connect(new StdioClientTransport(server));
    expect((await client.call('list_flows')).structuredContent).toMatchObject({ flows: [] });
  } finally {
    await client.close();
  }
}

test('the entry that connect writes, Gemini’s and the bundle each lead a client to the host', async ({ app, cli }) => {
  const run = async (...args: string[]): Promise<number | null> => (await cli.run(args, app.userVariables)).code;
  const file = put(join(app.userFolder, '.cursor', 'mcp.json'), '{"mcpServers": {"other": {}}}');
  expect([await run('connect', 'cursor'), await run('connect', 'notepad')]).toEqual([0, 2]);
  const entry: StdioServerParameters = JSON.parse(readFileSync(file, 'utf8')).mcpServers.showonce;
  await expectAnswer({ ...entry, env: { ...entry.env, HOME: app.userFolder } });
  expect(await run('disconnect', 'cursor')).toBe(0);
  expect(readFileSync(file, 'utf8')).toBe('{"mcpServers": {"other": {}}}');

  const gemini = JSON.parse(await cli.output('connect', 'gemini', '--print')).mcpServers.showonce;
  expect(gemini.env).toEqual({ SHOWONCE_HOME: cli.home });
  await expectAnswer(gemini);

  expect(await run('connect', '--bundle', 'ShowOnce.mcpb')).toBe(0);
  const tool = join(ROOT, 'node_modules', '@anthropic-ai', 'mcpb', 'dist', 'cli', 'cli.js');
  const mcpb = (...args: string[]): string =>
    execFileSync(process.execPath, [tool, ...args], { cwd: cli.folder }).toString();
  const extensionPath = join(cli.folder, 'my extension');
  mcpb('unpack', 'ShowOnce.mcpb', extensionPath);
  expect(mcpb('validate', extensionPath)).toContain('validation passes');
  const { mcp_config } = JSON.parse(readFileSync(join(extensionPath, 'manifest.json'), 'utf8')).server;
  const args = mcp_config.args.map((word: string) => word.replace(/\$\{__dirname\}/, extensionPath));
  await cli.endHost();
  await expectAnswer({ ...mcp_config, args, env: { ...mcp_config.env, HOME: app.userFolder } });
});

test('doctor names what is wrong, and its report holds no secret', { tag: '@slow' }, async ({ app, cli }) => {
  const busy = createServer((socket) => socket.destroy())
    .listen(0, '127.0.0.1')
    .unref();
  await new Promise((listening) => busy.once('listening', listening));
  const { port } = busy.address() as AddressInfo;
  const env = {
    ...app.userVariables,
    SHOWONCE_SECRET_PLANTED_NAME: 'PLANTED-password',
    SHOWONCE_TOKEN: 'PLANTED-token',
    HTTPS_PROXY: `http://me:PLANTED-proxy@127.0.0.1:${port}`,
  };
  const doctor = async (more = {}): Promise<[number | null, Record<string, Finding>]> => {
    const { code, stdout, stderr } = await cli.run(['doctor', '--json', '--out', 'report.txt'], { ...env, ...more });
    expect(stdout + stderr + report()).not.toMatch(new RegExp(`PLANTED|${token}`, 'i'));
    return [code, Object.fromEntries((JSON.parse(stdout) as Finding[]).map((each) => [each.title, each]))];
  };
  const report = (): string => readFileSync(join(cli.folder, 'report.txt'), 'utf8');
  await cli.run(['config', 'set', 'port', String(port)], app.userVariables);
  const token = (await cli.run(['config', 'get', 'token'], app.userVariables)).stdout.trim();
  const old = { command: '/gone', args: ['--key=PLANTED-argument'], env: { KEY: 'PLANTED-variable' } };
  put(join(app.userFolder, '.cursor', 'mcp.json'), JSON.stringify({ mcpServers: { showonce: old, PLANTED: old } }));
  const err = { type: 'TypeError', message: 'typed PLANTED-value', stack: 'PLANTED-cookie' };
  for (const msg of ['could not store a run', err.message]) {
    const line = { level: 50, time: new Date().toISOString(), err, msg };
    appendFileSync(join(cli.home, 'logs', 'showonce.log'), `${JSON.stringify(line)}\n`);
  }
  expect(await doctor()).toMatchObject([
    0,
    {
      Browser: { state: 'ok' },
      Connection: { state: 'ok' },
      Port: { state: 'warning', text: `Port ${port} is in use by another program.` },
      Cursor: { state: 'warning', text: expect.stringContaining('out of date') },
    },
  ]);
  expect(report()).toContain('could not store a run (TypeError)');

  await new Promise((closed) => busy.close(closed));
  put(join(app.userFolder, '.claude.json'), '{\n"apiKey": PLANTED-key}');
  expect(await doctor({ SHOWONCE_BROWSER: `${join(cli.folder, 'gone')}?token=PLANTED-browser` })).toMatchObject([
    1,
    {
      Browser: { state: 'failed' },
      Port: { state: 'ok' },
      'Claude Code': { state: 'failed', advice: expect.stringContaining('line 2') },
    },
  ]);
  const home = join(put(join(cli.folder, 'a file'), ''), 'home');
  expect(await doctor({ SHOWONCE_HOME: home })).toMatchObject([1, { ShowOnce: { state: 'failed' } }]);
});

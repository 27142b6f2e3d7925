/** What someone does with an installed `showonce`: record, publish, serve, connect an app, run a batch and export. */
import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { chromium, expect } from '@playwright/test';
import { readAddress } from '../../electron/host/process/address';
import { listen } from '../server/fixtures';
import { Command, isRunning, McpClient, TOKEN, textOf } from '../support/cli';
import { testBrowser } from '../support/playwright-server';

export interface Installed {
  command: string;
  /** The user's home folder. The data folder is the default one in it. */
  userFolder: string;
  /** What every program is started through, such as a change of user. */
  through?: string[];
}

function start({ command, userFolder, through = [] }: Installed, args: string[], variables = {}): Command {
  const [program = '', ...rest] = [...through, command, ...args];
  const env = { PATH: process.env.PATH, HOME: userFolder, ...variables };
  return new Command(spawn(program, rest, { env, cwd: userFolder, detached: true }));
}

export async function output(installed: Installed, args: string[], variables = {}): Promise<string> {
  const { code, stdout, stderr } = await start(installed, args, variables).finished;
  expect(code, stderr).toBe(0);
  return stdout;
}

async function record(installed: Installed, url: string): Promise<void> {
  const profile = mkdtempSync(join(tmpdir(), 'showonce-person-'));
  const options = { executablePath: testBrowser(), args: ['--remote-debugging-port=0'] };
  const browser = await chromium.launchPersistentContext(profile, options);
  const [port] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
  const recording = start(installed, ['record', url, '--name', 'find', '--read-only'], {
    SHOWONCE_BROWSER: `http://127.0.0.1:${port}`,
  });
  try {
    await expect.poll(() => recording.stderr, { timeout: 45_000 }).toMatch(/^Recording /m);
    const page = browser.pages().find((tab) => tab.url().startsWith(url)) ?? (await browser.waitForEvent('page'));
    await page.getByLabel('Product').click();
    await page.keyboard.type('lamp');
    await page.getByRole('button', { name: 'Search' }).click();
    await expect(page.getByText('Found lamp')).toBeVisible();
    expect(await recording.pressCtrlC()).toMatchObject({ code: 0 });
  } finally {
    recording.child.kill();
    await browser.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function expectToFind(transport: Transport, product: string): Promise<void> {
  const client = new McpClient();
  await client.connect(transport);
  const reply = await client.call('find', { product }).finally(() => client.close());
  expect(textOf(reply)).toContain(`Found ${product}`);
}

/** These read files of the installed copy, from inside its archive too. */
async function batchAndExport(installed: Installed, variables: Record<string, string>): Promise<void> {
  const at = (...path: string[]): string => join(installed.userFolder, ...path);
  writeFileSync(at('rows.csv'), 'Product\nvase\ndesk\n');
  await output(installed, ['batch', 'find', 'rows.csv', '--out', 'results.csv'], variables);
  expect(readFileSync(at('results.csv'), 'utf8')).toMatch(/Found vase.*Found desk/s);

  expect(await output(installed, ['export', 'find', '--format', 'playwright-test'])).toContain('test.describe(');
  await output(installed, ['export', 'find', '--format', 'mcp-server', '--out', 'server']);
  const server = { command: process.execPath, args: [at('server', 'server.js'), '--data', at('server-data')] };
  await expectToFind(new StdioClientTransport({ ...server, env: variables, stderr: 'ignore' }), 'bench');

  await output(installed, ['connect', '--bundle', 'ShowOnce.mcpb']);
  expect(await output(installed, ['doctor'], variables)).toMatch(/^ok +Connection.*^ok +Cursor/ms);
}

/** `update` runs after a client has been given its command, and before it uses that. */
export async function recordPublishAndServe(installed: Installed, update?: () => unknown): Promise<void> {
  const home = join(installed.userFolder, '.showonce');
  const site = createServer((request, response) => {
    const product = new URLSearchParams(request.url?.split('?')[1]).get('product');
    const form = '<form><label>Product <input name="product"></label><button>Search</button></form>';
    response.setHeader('Content-Type', 'text/html');
    response.end(`<!doctype html><title>Shelf</title><main>${product ? `<p>Found ${product}</p>` : form}</main>`);
  });
  const SHOWONCE_BROWSER = testBrowser() ?? '';
  try {
    await record(installed, `http://127.0.0.1:${await listen(site)}/`);
    await output(installed, ['publish', 'find']);

    const serving = start(installed, ['serve', '--port', '0'], { SHOWONCE_TOKEN: TOKEN, SHOWONCE_BROWSER });
    await expect.poll(() => serving.stdout || serving.stderr, { timeout: 45_000 }).toMatch(/^http:.*\n/);
    const requestInit = { headers: { Authorization: `Bearer ${TOKEN}` } };
    await expectToFind(new StreamableHTTPClientTransport(new URL(serving.stdout.trim()), { requestInit }), 'rug');
    await output({ ...installed, command: 'mkdir' }, ['-p', '.cursor']);
    await output(installed, ['connect', 'cursor']);
    await batchAndExport(installed, { SHOWONCE_BROWSER });
    expect(await serving.pressCtrlC()).toMatchObject({ code: 0 });

    await update?.();
    const entry = JSON.parse(readFileSync(join(installed.userFolder, '.cursor', 'mcp.json'), 'utf8')).mcpServers
      .showonce;
    const [command, ...args] = [...(installed.through ?? []), entry.command, ...entry.args];
    const env = { ...entry.env, HOME: installed.userFolder, SHOWONCE_BROWSER };
    await expectToFind(new StdioClientTransport({ command, args, env, cwd: tmpdir() }), 'stool');
  } finally {
    site.close().closeAllConnections();
    const pid = readAddress(home)?.pid;
    if (pid && isRunning(pid)) process.kill(pid, 'SIGINT');
    if (pid) await expect.poll(() => isRunning(pid)).toBe(false);
  }
}

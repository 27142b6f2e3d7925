/** Runs exports outside the checkout, as someone who was handed them would. */
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type CallToolResult, ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from '@playwright/test';
import { findBrowser } from '../../electron/browser/find';
import { ROOT } from '../support/cli';
import type { Recorded, Studio } from './studio';

type Variables = Record<string, string>;

// biome-ignore lint/suspicious/noTemplateCurlyInString: it must stay text.
export const AWKWARD = 'O\'Neil "Q" `tick` ${process.exit(3)} */ \\n {{x}} evaluate 李';
export const LINES = `${AWKWARD}\n// second line`;
export const BROWSER = { SHOWONCE_BROWSER: process.env.SHOWONCE_TEST_BROWSER || (findBrowser('')?.path ?? '') };
const BANNED = /waitForTimeout|waitForLoadState|waitForNavigation|evaluate/;

/** Exports each flow as a test with the command, and runs them. */
export async function runAsTests({ cli }: Studio, flows: Recorded[], secrets: Variables = {}) {
  const project = mkdtempSync(join(cli.folder, 'project-'));
  let told = '';
  for (const flow of flows) {
    await flow.hurry(10);
    const args = ['--format', 'playwright-test', '--out', `${project}/tests/`];
    const { code, stderr } = await cli.run(['export', flow.flow.name, ...args]);
    expect(code, stderr).toBe(0);
    told += stderr;
  }
  return { told, ...(await runTests(project, secrets)) };
}

/** Runs what is in the folder's `tests`, with nothing installed but @playwright/test. */
export async function runTests(folder: string, secrets: Variables) {
  mkdirSync(join(folder, 'node_modules', '@playwright'), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules/@playwright/test'), join(folder, 'node_modules/@playwright/test'), 'junction');
  writeFileSync(join(folder, 'note.txt'), 'A note to upload');
  const files = readdirSync(join(folder, 'tests'));
  const text = files.map((name) => readFileSync(join(folder, 'tests', name), 'utf8')).join('\n');
  expect(text).not.toMatch(BANNED);
  for (const secret of Object.values(secrets)) expect(text).not.toContain(secret);
  const command = [join(ROOT, 'node_modules/@playwright/test/cli.js'), 'test', '--workers=1', '--reporter=line'];
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: process.env.HOME, ...BROWSER, ...secrets } };
  const output = await new Promise<string>((done) =>
    execFile(process.execPath, command, options, (_, stdout, stderr) => done(stdout + stderr)),
  );
  writeFileSync(test.info().outputPath('exported.txt'), `${text}\n${output}\n`, { flag: 'a' });
  return { text, output };
}

export const passes = (count: number): RegExp => new RegExp(`^(?![^]*\\d failed)[^]*\\b${count} passed`);

/** Starts an exported server with the entry in its README. */
export async function startServer(folder: string, secrets: Variables, flags: string[] = [], approves?: () => boolean) {
  const [, config = ''] = /```json\n([^`]*)```/.exec(readFileSync(join(folder, 'README.md'), 'utf8')) ?? [];
  const servers: Record<string, { command: string; args: string[]; env?: Variables }> = JSON.parse(config).mcpServers;
  const [{ command, args, env } = { command: '', args: [] }] = Object.values(servers);
  expect(Object.keys(env ?? {})).toEqual(expect.arrayContaining(Object.keys(secrets)));
  const client = new Client({ name: 'test', version: '1' }, { capabilities: approves ? { elicitation: {} } : {} });
  if (approves) client.setRequestHandler(ElicitRequestSchema, () => ({ action: approves() ? 'accept' : 'decline' }));
  const transport = new StdioClientTransport({
    command,
    args: [...args.map((each) => each.replace('/path/to/this/folder', folder)), '--data', `${folder}-data`, ...flags],
    env: { ...env, ...BROWSER, ...secrets },
    cwd: dirname(folder),
    stderr: 'ignore',
  });
  await client.connect(transport);
  const call = async (name: string, values: object = {}) =>
    (await client.callTool({ name, arguments: { ...values } })) as CallToolResult;
  return { client, call, pid: transport.pid ?? Number.NaN };
}

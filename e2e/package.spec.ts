import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { extractFile, listPackage } from '@electron/asar';
import { FuseV1Options, FuseVersion, flipFuses, getCurrentFuseWire } from '@electron/fuses';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, mergeTests } from '@playwright/test';
import { FIXED_TOOLS, test as withSite } from './server/fixtures';
import { test as withApp } from './support/app';
import { McpClient, ROOT, textOf } from './support/cli';

const test = mergeTests(withApp, withSite);
const BUILDER = join(ROOT, 'node_modules', 'electron-builder', 'cli.js');
const FUSE_ON = '1'.charCodeAt(0);
const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'ShowOnce.app/Contents/MacOS/ShowOnce',
  win32: 'ShowOnce.exe',
};

let folder: string;
let executable: string;
let fusesOn: string[];

test.beforeAll(async () => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'ShowOnce package ')));
  await promisify(execFile)(process.execPath, [BUILDER, '--dir', `-c.directories.output=${folder}`], { cwd: ROOT });
  const unpacked = readdirSync(folder).find((name) => /^mac|-unpacked$/.test(name)) ?? '';
  executable = join(folder, unpacked, EXECUTABLES[process.platform] ?? 'showonce');
  const wire = Object.entries(await getCurrentFuseWire(executable));
  fusesOn = wire.flatMap(([fuse, state]) => (state === FUSE_ON ? (FuseV1Options[Number(fuse)] ?? []) : []));
  // Playwright drives Electron through --inspect, so this copy gets that back.
  await flipFuses(executable, {
    version: FuseVersion.V1,
    resetAdHocDarwinSignature: process.platform === 'darwin',
    [FuseV1Options.EnableNodeCliInspectArguments]: true,
  });
});

test.afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));

test('the package has its fuses set, and holds its libraries’ licences and no library for tests', () => {
  expect(fusesOn).toEqual(['RunAsNode', 'EnableEmbeddedAsarIntegrityValidation', 'OnlyLoadAppFromAsar']);
  const archive = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((path) => path.endsWith('app.asar'));
  const paths = listPackage(join(folder, archive ?? ''), { isPack: false }).map((path) => path.replaceAll('\\', '/'));
  const packages = paths.flatMap((path) => /^\/node_modules\/([^/]+)$/.exec(path)?.[1] ?? []);
  expect(packages.sort()).toEqual(['better-sqlite3', 'playwright', 'playwright-core']);
  expect(paths).not.toContain('/node_modules/playwright/lib');
  const notices = (path: string): string => extractFile(join(folder, archive ?? ''), join('dist', path)).toString();
  expect(notices('electron/main.js.LICENSES.md')).toMatch(/^## zod [^#]*Permission is hereby granted/m);
  expect(notices('renderer/LICENSES.md')).toMatch(/^## react /m);
});

test('the config copied from a packaged app calls a tool, with the app open and after Quit', async ({ app, site }) => {
  const window = await app.launch({ executable });
  const flow = site.flow('search');
  await app.call('publishFlow', { id: await app.addFlow(flow) });

  await window.getByRole('navigation', { name: 'Main' }).getByRole('button', { name: 'Connect' }).click();
  await window.getByRole('button', { name: 'Copy config for Claude Desktop' }).click();
  const offered = (await app.call('getClientConfig')).json;
  await expect.poll(() => app.clipboard()).toBe(offered);
  const entry: StdioServerParameters = JSON.parse(offered).mcpServers.showonce;
  expect(entry.command).toBe(executable);
  expect(entry.args?.[0]).toContain(folder);

  const client = new McpClient();
  const search = async (query: string): Promise<unknown> => {
    const reply = await client.call(flow.name, { query });
    return reply.structuredContent ?? { error: textOf(reply) };
  };
  try {
    await client.connect(new StdioClientTransport({ ...entry, cwd: tmpdir() }));
    expect((await client.toolNames()).sort()).toEqual([...FIXED_TOOLS, flow.name].sort());
    expect(await search('a rug')).toMatchObject({ status: 'done', content: 'Found a rug' });
    await app.quit();
    expect(await search('a stool')).toMatchObject({ status: 'done', content: 'Found a stool' });
  } finally {
    await client.close();
  }
});

test('a packaged app serves the practice site', async ({ app }) => {
  await app.launch({ executable });
  const { url } = await app.call('openPractice');
  const script = /src="([^"]+)"/.exec(await (await fetch(url)).text())?.[1] ?? '';
  expect(await (await fetch(new URL(script, url))).text()).toContain('No products match');
});

test('a packaged app exports a server that runs on plain Node', async ({ app, site, cli }) => {
  await app.launch({ executable });
  const out = join(cli.folder, 'server');
  await app.call('exportServer', { ids: [await app.addFlow(site.flow('search'))], folder: out });
  await app.quit();
  const client = new McpClient();
  const args = [join(out, 'server.js'), '--data', join(cli.folder, 'data')];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }));
  const reply = await client.call('search', { query: 'a rug' }).finally(() => client.close());
  expect(reply.structuredContent).toEqual({ status: 'done', content: 'Found a rug' });
});

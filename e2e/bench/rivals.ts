/** What a person would use in place of ShowOnce. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type BrowserContextOptions, chromium, type Page } from '@playwright/test';
import { McpClient } from '../support/cli';
import type { Task, ToolCall } from './task';
import { goodText, LAUNCH, VIEWPORT, type Way } from './way';

const TYPING_MS = 30;
const PLAYWRIGHT_MCP = join(__dirname, 'node_modules', '@playwright', 'mcp', 'cli.js');

async function openTab(storageState?: BrowserContextOptions['storageState']) {
  const browser = await chromium.launch(LAUNCH);
  const page = await browser.newPage({ viewport: VIEWPORT, storageState });
  page.setDefaultTimeout(10_000);
  return { page, close: () => browser.close() };
}

async function signedInTab(task: Task) {
  const tab = await openTab();
  await task.signIn?.(tab.page);
  return tab;
}

async function savedSession(task: Task) {
  if (!task.signIn) return undefined;
  const { page, close } = await signedInTab(task);
  return page.context().storageState().finally(close);
}

async function runScript(task: Task, page: Page, input: string, enter: Parameters<Task['script']>[2]) {
  await page.goto(task.start);
  return { answer: await task.script(page, input, enter) };
}

/** Starts a browser for each call, and types a key at a time. */
export const cold: Way = async (task) => {
  const session = await savedSession(task);
  return {
    async call(input) {
      const { page, close } = await openTab(session);
      const enter = (selector: string, text: string) =>
        page.locator(selector).pressSequentially(text, { delay: TYPING_MS });
      return runScript(task, page, input, enter).finally(close);
    },
    close: async () => {},
  };
};

export const baseline: Way = async (task) => {
  const { page, close } = await signedInTab(task);
  return { call: (input) => runScript(task, page, input, (selector, text) => page.fill(selector, text)), close };
};

export const bare: Way = async (task) => {
  const { page, close } = await signedInTab(task);
  await page.goto(task.start);
  return { call: async (input) => ({ answer: await task.request(page, input) }), close };
};

/** With its own defaults. The script knows every selector, so it never asks for the snapshots that a model would need. */
export const playwrightMcp: Way = async (task) => {
  const folder = mkdtempSync(join(tmpdir(), 'showonce-rival-'));
  const config = join(folder, 'config.json');
  const browser = {
    browserName: 'chromium',
    isolated: true,
    launchOptions: { ...LAUNCH, chromiumSandbox: false },
    contextOptions: { viewport: VIEWPORT, storageState: await savedSession(task) },
  };
  writeFileSync(config, JSON.stringify({ browser }));
  const client = new McpClient();
  const args = [PLAYWRIGHT_MCP, '--config', config];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder }));
  return {
    definitionBytes: Buffer.byteLength(JSON.stringify((await client.listTools()).tools)),
    async call(input) {
      const outcome = { answer: [] as string[], replyBytes: 0 };
      const calls: ToolCall[] = [['browser_navigate', { url: task.start }], ...task.toolCalls(input)];
      for (const [name, values] of calls) {
        const text = goodText(await client.call(name, values));
        outcome.replyBytes += Buffer.byteLength(text);
        if (name === 'browser_evaluate') outcome.answer.push(...JSON.parse(text.split(/^### .*$/m)[1] ?? ''));
      }
      return outcome;
    },
    async close() {
      await client.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
};

/** Runs the real `showonce` command, each test in a data folder of its own. */
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { type CallToolResult, ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { test as base, expect } from '@playwright/test';
import { type HostAddress, readAddress } from '../../electron/host/process/address';
import { connectToHost, type HostLink } from '../../electron/host/process/link';
import type { Flow } from '../../shared/flow';

export const ROOT = resolve(__dirname, '..', '..');
export const BIN = join(ROOT, 'bin', 'showonce.js');
export const TOKEN = 'a-token-for-tests';

type Variables = Record<string, string | undefined>;

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

export function electronPath(): string {
  return readFileSync(join(ROOT, '.runtime', 'electron-path'), 'utf8').trim();
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // An orphan that has ended stays listed until it is collected, which a container may never do.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export function textOf(reply: CallToolResult): string {
  return reply.content.map((part) => (part.type === 'text' ? part.text : '')).join('');
}

/** A command under way, with its output so far. */
export class Command {
  stdout = '';
  stderr = '';
  readonly finished: Promise<Finished>;

  constructor(readonly child: ChildProcessWithoutNullStreams) {
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.stdout += text;
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr += text;
    });
    this.finished = new Promise((done) =>
      child.once('close', (code) => done({ code, stdout: this.stdout, stderr: this.stderr })),
    );
  }

  /** What a terminal does at Ctrl+C: it signals the whole process group. */
  pressCtrlC(): Promise<Finished> {
    if (this.child.pid) process.kill(-this.child.pid, 'SIGINT');
    return this.finished;
  }
}

/** The SDK's client, with a count of the `list_changed` notifications that it got. */
export class McpClient extends Client {
  listChanges = 0;

  constructor(name = 'test client') {
    super({ name, version: '1.2.3' });
    this.setNotificationHandler(ToolListChangedNotificationSchema, () => {
      this.listChanges++;
    });
  }

  async toolNames(): Promise<string[]> {
    return (await this.listTools()).tools.map((tool) => tool.name);
  }

  async call(name: string, values?: object, options?: Parameters<Client['callTool']>[2]): Promise<CallToolResult> {
    return (await this.callTool({ name, arguments: { ...values } }, undefined, options)) as CallToolResult;
  }
}

export class Cli {
  /** For the test's own files. The data folder is inside it. */
  readonly folder = mkdtempSync(join(tmpdir(), 'showonce-test-'));
  home = join(this.folder, 'home');
  private readonly commands: Command[] = [];
  private readonly clients: Client[] = [];

  start(args: string[], variables: Variables = {}): Command {
    const env = { ...process.env, SHOWONCE_HOME: this.home, ...variables };
    const command = new Command(spawn(process.execPath, [BIN, ...args], { env, cwd: this.folder, detached: true }));
    this.commands.push(command);
    return command;
  }

  run(args: string[], variables: Variables = {}): Promise<Finished> {
    return this.start(args, variables).finished;
  }

  /** The stdout of a command that must succeed. */
  async output(...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.run(args);
    expect(code, stderr).toBe(0);
    return stdout;
  }

  async import(flow: Flow): Promise<void> {
    writeFileSync(join(this.folder, `${flow.name}.json`), JSON.stringify(flow));
    await this.output('import', `${flow.name}.json`);
  }

  async publish(flow: Flow): Promise<void> {
    await this.import(flow);
    await this.output('publish', flow.name);
  }

  /** `showonce serve` on a free port, with `TOKEN`. */
  async serve(variables: Variables = {}, flags: string[] = []): Promise<{ command: Command; url: string }> {
    const command = this.start(['serve', '--port', '0', ...flags], { SHOWONCE_TOKEN: TOKEN, ...variables });
    await expect.poll(() => command.stdout || command.stderr).toMatch(/^http:.*\n/);
    return { command, url: command.stdout.trim() };
  }

  /** Starts the relay as the copied config does: on Electron as Node, with the few variables that the SDK passes on. */
  stdioEntry(variables: Record<string, string> = {}): { command: string; args: string[]; env: Record<string, string> } {
    const env = { ELECTRON_RUN_AS_NODE: '1', SHOWONCE_HOME: this.home, ...variables };
    return { command: electronPath(), args: [join(ROOT, 'dist', 'cli', 'showonce.js'), 'mcp'], env };
  }

  relay(variables: Record<string, string> = {}, name?: string): Promise<McpClient> {
    return this.connect(new StdioClientTransport({ ...this.stdioEntry(variables), cwd: tmpdir() }), name);
  }

  http(url: string, token = TOKEN): Promise<McpClient> {
    const requestInit = { headers: { Authorization: `Bearer ${token}` } };
    return this.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  }

  /** The host that answers for the data folder now. */
  host(): HostAddress | undefined {
    const address = readAddress(this.home);
    return address && isRunning(address.pid) ? address : undefined;
  }

  /** Asks the running host what the window would ask it. */
  async ask<T>(question: (host: HostLink) => Promise<T>): Promise<T> {
    const link = await connectToHost(this.home, 'command');
    if (!link) throw new Error('No host is running.');
    return question(link).finally(() => link.channel.end());
  }

  async endHost(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    const pid = this.host()?.pid;
    if (!pid) return;
    process.kill(pid, signal);
    await expect.poll(() => isRunning(pid), { intervals: [50] }).toBe(false);
  }

  async dispose(): Promise<void> {
    await Promise.all(this.clients.map((client) => client.close()));
    for (const { child } of this.commands) child.kill();
    // After SIGTERM, `serve` would wait for the runs that a test has left hanging.
    await this.endHost('SIGINT');
    await Promise.all(this.commands.map((command) => command.finished));
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  private async connect(transport: Transport, name?: string): Promise<McpClient> {
    const client = new McpClient(name);
    this.clients.push(client);
    await client.connect(transport);
    return client;
  }
}

export const test = base.extend<{ cli: Cli }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  cli: async ({}, use) => {
    const cli = new Cli();
    await use(cli);
    await cli.dispose();
  },
});

/** What the real apps have in common: a folder and a port of their own, and a process that serves them. */
import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const START_MS = 90_000;

export const ACCOUNT = { name: 'maria', password: 'Harbour-7-lantern' };

export interface App {
  /** With no slash at the end. */
  url: string;
  /** An administrator. */
  account: typeof ACCOUNT;
  /** Ends the server and removes its data. */
  stop(): Promise<void>;
}

interface Place {
  folder: string;
  port: number;
  url: string;
  /** Starts the server, and returns once `path` answers. */
  serve(command: string[], path: string, options?: SpawnOptions): Promise<void>;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

function answers(url: string): Promise<boolean> {
  return fetch(url, { signal: AbortSignal.timeout(10_000) }).then(
    (response) => response.arrayBuffer().then(() => response.ok),
    () => false,
  );
}

/** `setUp` starts and seeds the app, and gives the ways to ask it for the truth. If it fails, nothing is left behind. */
export async function startApp<Truth>(name: string, setUp: (place: Place) => Promise<Truth>): Promise<App & Truth> {
  const folder = mkdtempSync(join(tmpdir(), `showonce-${name}-`));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  let end = async (): Promise<void> => {};
  const stop = async (): Promise<void> => {
    await end();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const serve: Place['serve'] = async ([program = '', ...args], path, options) => {
    const server = spawn(program, args, { cwd: folder, ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    let said = '';
    let hasEnded = false;
    const hear = (text: unknown): void => {
      said = `${said}${text}`.slice(-4000);
    };
    server.stdout.on('data', hear);
    server.stderr.on('data', hear);
    server.on('error', hear);
    const ended = new Promise((done) => server.on('close', done)).then(() => {
      hasEnded = true;
    });
    // Its data is thrown away, so it need not end in good order.
    const kill = (): void => void server.kill('SIGKILL');
    process.once('exit', kill);
    end = () => {
      process.off('exit', kill);
      kill();
      return ended;
    };
    const deadline = Date.now() + START_MS;
    while (!(await answers(url + path))) {
      if (hasEnded || Date.now() > deadline) throw new Error(`${name} did not start. It said:\n${said}`);
      await sleep(100);
    }
  };
  try {
    return { url, account: ACCOUNT, stop, ...(await setUp({ folder, port, url, serve })) };
  } catch (error) {
    await stop();
    throw error;
  }
}

export type Api = <Answer>(path: string, body?: unknown, method?: string) => Promise<Answer>;

/** Calls a JSON API: a GET, or with a body a POST. */
export function apiAt(base: string, authorization?: string): Api {
  return async <Answer>(path: string, body?: unknown, method = body ? 'POST' : 'GET') => {
    const response = await fetch(base + path, {
      method,
      headers: { 'content-type': 'application/json', ...(authorization && { authorization }) },
      body: body ? JSON.stringify(body) : undefined,
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${base}${path} answered ${response.status}: ${text}`);
    return JSON.parse(text || 'null') as Answer;
  };
}

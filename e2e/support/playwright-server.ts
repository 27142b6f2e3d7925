/** A real `playwright run-server` on loopback. Its path is a token that must never be shown. */
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { findBrowser } from '../../electron/browser/find';
import { ROOT } from './cli';

const PROGRAM = join(dirname(require.resolve('playwright/package.json')), 'cli.js');

export function testBrowser(): string | undefined {
  return process.env.SHOWONCE_TEST_BROWSER || findBrowser(join(ROOT, '.runtime', 'browsers'))?.path;
}

export class PlaywrightServer {
  readonly token = randomBytes(12).toString('hex');
  private port = 0;
  private child?: ChildProcessWithoutNullStreams;

  get place(): string {
    return `127.0.0.1:${this.port}`;
  }

  /** Asks for the installed browser, since Playwright's own need not have been downloaded. */
  get address(): string {
    return `ws://${this.place}/${this.token}?launch-options=${JSON.stringify({ executablePath: testBrowser(), headless: true })}`;
  }

  /** A second start takes the port of the first. */
  async start(env: Record<string, string> = {}): Promise<this> {
    const flags = ['--host', '127.0.0.1', '--port', String(this.port), '--path', `/${this.token}`, '--unsafe'];
    this.child = spawn(process.execPath, [PROGRAM, 'run-server', ...flags], { env: { ...process.env, ...env } });
    const [line] = await once(this.child.stdout, 'data');
    this.port = Number(/:(\d+)\//.exec(String(line))?.[1]);
    return this;
  }

  freeze(): void {
    this.child?.kill('SIGSTOP');
  }

  /** Its browsers end when their pipes close. */
  async kill(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child?.kill('SIGKILL')) await once(child, 'exit');
  }
}

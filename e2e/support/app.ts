/** Opens the real desktop app, each test with a data folder of its own. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, type ElectronApplication, expect, type Page } from '@playwright/test';
import type { Bridge } from '../../renderer/bridge';
import type { InputOf, OutputOf, windowOperations } from '../../shared/contract';
import type { Flow } from '../../shared/flow';
import { type Result, unwrap } from '../../shared/problem';
import { test as base, type Cli, electronPath, ROOT } from './cli';

type Operations = typeof windowOperations;

export interface LaunchOptions {
  /** A packaged app, in place of the checkout. */
  executable?: string;
  args?: string[];
  env?: Record<string, string>;
}

export class App {
  /** Stands in for the user's own config folder, where start at login is kept on Linux. */
  readonly configFolder: string;
  /** Stands in for the user's own folder, where AI apps keep their settings. */
  readonly userFolder: string;
  /** Errors that the window threw or logged. */
  readonly errors: string[] = [];
  private running?: ElectronApplication;

  constructor(private readonly cli: Pick<Cli, 'folder' | 'home'>) {
    this.configFolder = join(cli.folder, 'config');
    this.userFolder = join(cli.folder, 'user');
    mkdirSync(this.userFolder, { recursive: true });
  }

  get electron(): ElectronApplication {
    if (!this.running) throw new Error('The app is not running.');
    return this.running;
  }

  get userVariables(): Record<string, string> {
    const { userFolder: HOME, configFolder: XDG_CONFIG_HOME } = this;
    const windows = { USERPROFILE: HOME, APPDATA: XDG_CONFIG_HOME };
    return { HOME, XDG_CONFIG_HOME, ...windows, CLAUDE_CONFIG_DIR: '', CODEX_HOME: '' };
  }

  /** What starts the app, as a launcher would. */
  command(options: LaunchOptions = {}): { executablePath: string; args: string[]; env: Record<string, string> } {
    const { ELECTRON_RUN_AS_NODE: _asNode, ...inherited } = process.env as Record<string, string>;
    const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    return {
      executablePath: options.executable ?? electronPath(),
      args: [...(options.executable ? [] : [ROOT]), ...asRoot, ...(options.args ?? [])],
      env: { ...inherited, SHOWONCE_HOME: this.cli.home, ...this.userVariables, ...options.env },
    };
  }

  /** Starts the app without waiting for a window. */
  async start(options?: LaunchOptions): Promise<void> {
    // Playwright would otherwise force the light scheme on the window.
    this.running = await _electron.launch({ ...this.command(options), colorScheme: null });
    this.running.on('window', (window) => {
      window.on('pageerror', (error) => this.errors.push(error.message));
      window.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    });
  }

  /** Starts the app and moves HTTP to a free port, away from any ShowOnce that is in real use. */
  async launch(options?: LaunchOptions): Promise<Page> {
    await this.start(options);
    await this.call('setSetting', { key: 'port', value: 0 });
    return this.window();
  }

  /** The open window, once it has drawn itself. */
  async window(): Promise<Page> {
    const window = this.electron.windows()[0] ?? (await this.electron.waitForEvent('window'));
    await expect(window.locator('nav.sidebar')).toBeAttached();
    return window;
  }

  /** Asks the host through the window's own bridge, to set a scene or to check what was stored. */
  async call<K extends keyof Operations>(name: K, input?: InputOf<Operations[K]>): Promise<OutputOf<Operations[K]>> {
    const result = await (await this.window()).evaluate(
      ([name, input]) => (window as unknown as { showonce: Bridge }).showonce.call(name, input),
      [name, input] as [string, unknown],
    );
    return unwrap(result as Result<OutputOf<Operations[K]>>);
  }

  /** Returns the flow's id. */
  async addFlow(flow: Flow): Promise<string> {
    return (await this.call('importFlow', { base64: Buffer.from(JSON.stringify(flow)).toString('base64') })).id;
  }

  clipboard(): Promise<string> {
    return this.electron.evaluate(({ clipboard }) => clipboard.readText());
  }

  windowCount(): Promise<number> {
    return this.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length);
  }

  /** As the window's close button does. */
  async closeWindow(): Promise<void> {
    const closed = (await this.window()).waitForEvent('close');
    await this.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.close());
    await closed;
  }

  /** As the tray's Quit does. */
  async quit(): Promise<void> {
    const running = this.running;
    this.running = undefined;
    await running?.close();
  }
}

export const test = base.extend<{ app: App }>({
  app: async ({ cli }, use) => {
    const app = new App(cli);
    await use(app);
    await app.quit();
    expect(app.errors).toEqual([]);
  },
});

/** The installed browser as an ordinary process, with nothing attached to it. Its session is read once it has closed. */
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { originOf } from '../../shared/address';
import { AppError, messageOf } from '../../shared/problem';
import type { BrowserChoice, Browsers } from '../browser/launch';
import { readWholeSession, type Session, within } from '../browser/session';
import { isSameSite } from '../browser/traffic';
import type { Destination, Visit } from './visit';

const CLOSE_TIMEOUT_MS = 15_000;
const TAB_TIMEOUT_MS = 3000;

/** A browser keeps cookies without an expiry, and session storage, only if it is to go on where it left off. */
const PREFERENCES = {
  session: { restore_on_startup: 1 },
  credentials_enable_service: false,
  signin: { allowed: false },
};
/** For both starts. The cookies are written under a key that the second can use without asking the keychain. */
const FLAGS = [
  '--restore-last-session',
  '--password-store=basic',
  '--use-mock-keychain',
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-background-mode',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
/** The tabs that come back at the second start must not reach their sites. */
const OFFLINE = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND'];

export interface PlainOptions extends Destination {
  browsers: Browsers;
  choice: BrowserChoice;
}

export class PlainVisit implements Visit {
  readonly ended: Promise<void>;
  private hasEnded = false;

  private constructor(
    private readonly options: PlainOptions,
    private readonly browser: ChildProcess,
    private readonly profile: string,
    private readonly release: () => void,
  ) {
    this.ended = new Promise((resolve) => {
      browser.once('exit', () => {
        this.hasEnded = true;
        resolve();
      });
    });
  }

  static async open(options: PlainOptions): Promise<Visit> {
    const { browsers, choice, url } = options;
    const { path, env } = browsers.program(choice, true);
    const { folder, environment, release } = browsers.scratch.take();
    try {
      const profile = await mkdtemp(join(folder, 'plain-'));
      await mkdir(join(profile, 'Default'));
      await writeFile(join(profile, 'Default', 'Preferences'), JSON.stringify(PREFERENCES));
      // Chromium refuses to start as root with its sandbox on.
      const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
      const browser = spawn(path, [`--user-data-dir=${profile}`, ...FLAGS, ...asRoot, url], {
        env: { ...env, ...environment },
        stdio: 'ignore',
      });
      const visit = new PlainVisit(options, browser, profile, release);
      await once(browser, 'spawn');
      return visit;
    } catch (error) {
      release();
      throw new AppError('browser', `The browser at ${path} did not start.`, {
        advice: 'Check that it opens by itself, or install Chrome or Edge.',
        details: messageOf(error),
      });
    }
  }

  async takeOver(): Promise<Session | undefined> {
    try {
      await this.quit();
      if (this.browser.exitCode !== 0) {
        throw new AppError('browser', 'The browser did not close properly, so the sign-in could not be taken over.', {
          advice: 'Try again, and close its window yourself when you are signed in.',
        });
      }
      return await this.readProfile();
    } finally {
      await this.discard();
    }
  }

  async discard(): Promise<void> {
    await this.quit();
    try {
      await rm(this.profile, { recursive: true, force: true, maxRetries: 5 });
    } finally {
      this.release();
    }
  }

  /** As its own menu would, since only then does it write its newest cookies. */
  private async quit(): Promise<void> {
    if (this.hasEnded) return;
    if (process.platform === 'win32') execFile('taskkill', ['/pid', String(this.browser.pid)], () => undefined);
    else this.browser.kill('SIGINT');
    await within(CLOSE_TIMEOUT_MS, this.ended);
    if (this.hasEnded) return;
    this.browser.kill('SIGKILL');
    await this.ended;
  }

  private async readProfile(): Promise<Session | undefined> {
    const { browsers, choice, sites } = this.options;
    // A service worker would run the site without a network, and it might take that for being signed out.
    await rm(join(this.profile, 'Default', 'Service Worker'), { recursive: true, force: true, maxRetries: 5 });
    const context = await browsers.openProfile(choice, this.profile, [...FLAGS, ...OFFLINE]);
    try {
      await context.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
      const shown: string[] = [];
      const tabs = context.pages();
      for (const tab of tabs) {
        await within(TAB_TIMEOUT_MS, tab.reload());
        if (/^http/.test(tab.url()) && isSameSite(tab.url(), sites)) shown.push(originOf(tab.url()));
      }
      // Storage is read only for origins that have been opened.
      const opener = await context.newPage();
      for (const site of sites) await within(TAB_TIMEOUT_MS, opener.goto(site));
      return await readWholeSession(context, tabs, [...sites, ...shown]);
    } finally {
      await within(CLOSE_TIMEOUT_MS, context.close());
    }
  }
}

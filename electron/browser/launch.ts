import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import type { Browser, BrowserContext, BrowserType, LaunchOptions } from 'playwright';
import { AppError, diskFull, isDiskFull, messageOf } from '../../shared/problem';
import { hasNoRoom } from '../host/process/home';
import type { Caller } from '../host/types';
import { ENGINE_NAME } from '../page/protocol';
import { launchWithoutPreloading } from './connections';
import { downloadChromium } from './download';
import { findBrowser, type InstalledBrowser } from './find';
import { browserFlags } from './flags';
import { entriesIn, isAddress, notAnAddress, placeOf } from './remote/addresses';
import { connect } from './remote/connect';
import { RemoteBrowsers } from './remote/remote-browsers';
import { Scratch, withTemporaryFolder } from './scratch';
import type { PageScripts } from './scripts';

export type BrowserChoice = Pick<Caller, 'browser' | 'environment'>;

const START_TIMEOUT_MS = 60_000;
/** A path has had its double slashes resolved. */
const MEANT_AS_ADDRESS = /^\S+:\/\/|\b(https?|wss?):[\\/]|\?/i;
const PROXY_VARIABLE = /_proxy$/i;

let playwright: Promise<BrowserType> | undefined;

/** Playwright takes a good part of a second to load, which commands that open no browser should not pay. */
function loadChromium(scripts: PageScripts): Promise<BrowserType> {
  playwright ??= (async () => {
    const { chromium, selectors } = require('playwright') as typeof import('playwright');
    await selectors.register(ENGINE_NAME, { content: scripts.expression('engine') }, { contentScript: true });
    return chromium;
  })();
  return playwright;
}

export function isRunningBrowser(choice: BrowserChoice): choice is BrowserChoice & { browser: string } {
  return isAddress(choice.browser ?? '');
}

/** Equal for callers that can share a browser. */
export function browserKey(choice: BrowserChoice, visible: boolean): string {
  if (isRunningBrowser(choice)) return choice.browser;
  const relevant = Object.entries(browserEnvironment(choice)).filter(
    ([name]) => PROXY_VARIABLE.test(name) || (visible && name.endsWith('DISPLAY')),
  );
  return JSON.stringify([choice.browser, visible, relevant.sort()]);
}

function browserEnvironment({ environment }: BrowserChoice): Record<string, string> {
  const all = Object.entries({ ...process.env, ...environment });
  return Object.fromEntries(
    all.filter((entry): entry is [string, string] => !!entry[1] && !/^(SHOWONCE|ELECTRON)_/.test(entry[0])),
  );
}

function noDisplay(): AppError {
  return new AppError('no_display', 'This needs a browser window, and there is no screen to show it on.', {
    advice: 'Run it on a desktop, or set SHOWONCE_BROWSER to the address of a browser that is running.',
  });
}

/** Finds, downloads and starts browsers. */
export class Browsers {
  readonly scratch: Scratch;
  readonly remote: RemoteBrowsers;
  /** Whether the last start of a hidden browser worked, by its path. */
  readonly started = new Map<string, boolean>();
  private readonly downloadFolder: string;
  private downloading?: Promise<void>;

  constructor(
    home: string,
    private readonly scripts: PageScripts,
    log: Logger,
  ) {
    this.remote = new RemoteBrowsers(async (address) => connect(await loadChromium(scripts), address), log);
    this.scratch = new Scratch(home);
    this.downloadFolder = join(home, 'browsers');
  }

  get isDownloading(): boolean {
    return this.downloading !== undefined;
  }

  describe(choice: BrowserChoice): InstalledBrowser | null {
    const { browser } = choice;
    if (!browser) return findBrowser(this.downloadFolder) ?? null;
    const path = MEANT_AS_ADDRESS.test(browser) ? entriesIn(browser).map(placeOf).join(', ') : browser;
    return { name: 'the browser that SHOWONCE_BROWSER names', path };
  }

  download(onProgress: (percent: number) => void): Promise<void> {
    this.downloading ??= downloadChromium(this.downloadFolder, onProgress).finally(() => {
      this.downloading = undefined;
    });
    return this.downloading;
  }

  /** Closing the result ends a browser that was started here, and only lets go of one that was running. */
  async open(choice: BrowserChoice, visible: boolean): Promise<Browser> {
    if (isRunningBrowser(choice)) return this.remote.open(choice.browser);
    const chromium = await loadChromium(this.scripts);
    return this.start(choice, visible, async (options, release, folder) => {
      // A visible browser would show the window of a profile that it is given.
      const browser = await (visible ? chromium.launch(options) : launchWithoutPreloading(chromium, folder, options));
      return browser.once('disconnected', release);
    });
  }

  /** Starts a hidden browser on a profile that another has left. */
  async openProfile(choice: BrowserChoice, profile: string, flags: string[]): Promise<BrowserContext> {
    const chromium = await loadChromium(this.scripts);
    return this.start(choice, false, async (options, release) => {
      const context = await chromium.launchPersistentContext(profile, {
        ...options,
        args: [...options.args, ...flags],
      });
      return context.once('close', release);
    });
  }

  /** What to start, and with which variables. */
  program(choice: BrowserChoice, visible: boolean): { path: string; env: Record<string, string> } {
    const path = this.requirePath(choice);
    const env = browserEnvironment(choice);
    if (visible && process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) throw noDisplay();
    return { path, env };
  }

  /** `launch` calls `release` once the browser has ended. */
  private async start<T>(
    choice: BrowserChoice,
    visible: boolean,
    launch: (options: LaunchOptions & { args: string[] }, release: () => void, folder: string) => Promise<T>,
  ): Promise<T> {
    const { path: executablePath, env } = this.program(choice, visible);
    const { folder, environment, release } = this.scratch.take();
    try {
      const options = {
        executablePath,
        headless: !visible,
        env: { ...env, ...environment },
        args: browserFlags(visible),
        // Chromium refuses to start as root with its sandbox on.
        chromiumSandbox: process.getuid?.() !== 0,
        // Scroll bars take up room, so hiding them would lay pages out differently from the recording.
        ignoreDefaultArgs: ['--hide-scrollbars'],
        timeout: START_TIMEOUT_MS,
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      };
      const started = await withTemporaryFolder(folder, () => launch(options, release, folder));
      if (!visible) this.started.set(executablePath, true);
      return started;
    } catch (error) {
      if (!visible) this.started.set(executablePath, false);
      const isFull = isDiskFull(error) || hasNoRoom(folder);
      release();
      if (isFull) throw diskFull(messageOf(error));
      const details = messageOf(error);
      if (/Missing X server|XServer/i.test(details)) throw noDisplay();
      const sandbox = /sandboxing failed|No usable sandbox/i.test(details);
      throw new AppError('browser', `The browser at ${executablePath} did not start.`, {
        advice: sandbox
          ? 'This system does not let it use its sandbox. Install Chrome, Edge or Chromium from its package.'
          : 'Check that it opens by itself, or install Chrome or Edge.',
        details,
      });
    }
  }

  private requirePath({ browser }: BrowserChoice): string {
    if (browser && !existsSync(browser)) {
      // It may hold a token, so it is not repeated.
      if (MEANT_AS_ADDRESS.test(browser)) throw notAnAddress(1);
      throw new AppError('browser', `There is no browser at ${browser}, the path in SHOWONCE_BROWSER.`, {
        advice: 'Correct the variable, or unset it.',
      });
    }
    const path = browser || findBrowser(this.downloadFolder)?.path;
    if (path) return path;
    throw new AppError('no_browser', 'ShowOnce needs Chrome, Edge or Chromium, and found none of them.', {
      advice: 'Install one, or let ShowOnce download one from its Record screen.',
    });
  }
}

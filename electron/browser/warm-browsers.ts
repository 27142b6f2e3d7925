import type { Logger } from 'pino';
import type { Browser } from 'playwright';
import { type BrowserChoice, type Browsers, browserKey } from './launch';
import { megabytesOf } from './memory';
import { within } from './session';

export interface Wear {
  ageMs: number;
  megabytes: number;
  checkEveryMs: number;
}

/** A browser that passes either limit is replaced. */
const WEAR: Wear = { ageMs: 60 * 60_000, megabytes: 1500, checkEveryMs: 60_000 };
const ANSWER_TIMEOUT_MS = 10_000;

/** One browser for each kind of caller, started when first needed and replaced when worn. */
export class WarmBrowsers {
  private readonly current = new Map<string, Promise<Browser>>();
  /** Also those that are starting, or finishing their last runs. */
  private readonly all = new Set<Promise<Browser>>();
  private readonly retired = new WeakSet<Browser>();

  constructor(
    private readonly browsers: Browsers,
    private readonly log: Logger,
    /** Resolves when the runs that are under way now have ended. */
    private readonly afterPresentRuns: () => Promise<unknown>,
    private readonly wear = WEAR,
  ) {}

  get(choice: BrowserChoice, visible: boolean): Promise<Browser> {
    const key = browserKey(choice, visible);
    const opening = this.current.get(key) ?? this.start(choice, visible);
    this.current.set(key, opening);
    return opening;
  }

  /** No new run may begin in it. */
  isRetired(browser: Browser | null): boolean {
    return browser !== null && this.retired.has(browser);
  }

  async release(): Promise<void> {
    const all = [...this.all];
    this.current.clear();
    this.all.clear();
    await Promise.all(all.map((opening) => this.close(opening)));
  }

  private close(opening: Promise<Browser>): Promise<void> {
    return within(
      ANSWER_TIMEOUT_MS,
      opening.then((browser) => browser.close()),
    );
  }

  private start(choice: BrowserChoice, visible: boolean): Promise<Browser> {
    const key = browserKey(choice, visible);
    const opening = this.browsers.open(choice, visible);
    const forget = (): void => {
      this.all.delete(opening);
      if (this.current.get(key) === opening) this.current.delete(key);
    };
    this.all.add(opening);
    opening.then((browser) => {
      if (!browser.isConnected()) return forget();
      this.log.info({ version: browser.version(), visible }, 'browser ready');
      browser.once('disconnected', forget);
      this.watch(browser, (reason) => this.replace(opening, choice, visible, reason));
    }, forget);
    return opening;
  }

  private watch(browser: Browser, onWorn: (reason: string) => Promise<void>): void {
    const { ageMs, megabytes, checkEveryMs } = this.wear;
    const startedAt = performance.now();
    const check = async (): Promise<void> => {
      if (performance.now() - startedAt >= ageMs) await onWorn('age');
      else if (((await within(ANSWER_TIMEOUT_MS, megabytesOf(browser))) ?? 0) > megabytes) await onWorn('memory');
      if (browser.isConnected()) timer.refresh();
    };
    const timer = setTimeout(() => void check(), checkEveryMs).unref();
    browser.once('disconnected', () => clearTimeout(timer));
  }

  /** The old one serves until the new one is ready, and stays if none starts. */
  private async replace(old: Promise<Browser>, choice: BrowserChoice, visible: boolean, reason: string): Promise<void> {
    const key = browserKey(choice, visible);
    if (this.current.get(key) !== old) return;
    const next = this.start(choice, visible);
    if (!(await next.catch(() => undefined))?.isConnected()) return;
    if (this.current.get(key) !== old) return this.close(next);
    this.current.set(key, next);
    this.retired.add(await old);
    this.log.info({ reason }, 'browser replaced');
    await this.afterPresentRuns();
    await this.close(old);
  }
}

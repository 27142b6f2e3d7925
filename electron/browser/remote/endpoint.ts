import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright';
import { whileConnected } from '../connected';
import { within } from '../session';
import { placeOf } from './addresses';
import { Unreachable } from './connect';

/** How long work waits for an endpoint that is connecting, when another could take it. */
const PATIENCE_MS = 2000;
const RETRY_MS = { first: 2000, most: 30_000 };
/** A machine that freezes or is cut off closes no connection, so only a question shows that it is gone. */
const PULSE = { everyMs: 2000, lateMs: 1000, lostMs: 10_000 };
const CLOSE_TIMEOUT_MS = 5000;

export interface EndpointState {
  place: string;
  state: 'up' | 'down' | 'connecting';
  reason?: string;
  /** How many contexts ShowOnce has there. */
  contexts: number;
}

export interface Attempt {
  /** Never rejects. */
  ended: Promise<void>;
  /** Resolves when it is no longer worth waiting for. */
  overdue: Promise<void>;
}

/** The connection to a frozen CDP endpoint takes 30 s to close, and until then its contexts look open. */
const lost = new WeakSet<Browser>();

export function isLost(browser: Browser | null): boolean {
  return browser !== null && lost.has(browser);
}

/** The shared connection to one running browser, and what is known of it. */
export class Endpoint {
  readonly place: string;
  attempt?: Attempt;
  /** Its contexts, with those being made. */
  load = 0;
  usedAt = 0;
  private browser?: Browser;
  private reason?: string;
  private failures = 0;
  private retry?: NodeJS.Timeout;
  private askedAt?: number;
  private pulse?: NodeJS.Timeout;

  constructor(
    readonly address: string,
    private readonly open: (address: string) => Promise<Browser>,
    private readonly report: (level: 'info' | 'warn', news: string) => void,
  ) {
    this.place = placeOf(address);
  }

  get isUp(): boolean {
    return this.browser?.isConnected() ?? false;
  }

  get isLate(): boolean {
    return this.askedAt !== undefined && performance.now() - this.askedAt > PULSE.lateMs;
  }

  /** It failed a moment ago, and its next try is set. */
  get isResting(): boolean {
    return this.retry !== undefined;
  }

  get hasFailed(): boolean {
    return this.reason !== undefined;
  }

  describe(): EndpointState {
    const { place, reason, load: contexts } = this;
    return { place, state: this.isUp ? 'up' : reason ? 'down' : 'connecting', reason, contexts };
  }

  connect(): void {
    if (this.isUp || this.attempt) return;
    this.forget();
    const ended = this.open(this.address).then(
      (browser) => {
        if (this.attempt !== attempt) return void within(CLOSE_TIMEOUT_MS, browser.close());
        this.attempt = undefined;
        this.adopt(browser);
      },
      (error: unknown) => {
        if (this.attempt !== attempt) return;
        this.attempt = undefined;
        this.markDown(error instanceof Unreachable ? error.message : 'could not be connected to');
      },
    );
    // Nobody waits for one that has failed before.
    const overdue = this.reason
      ? Promise.resolve()
      : within(PATIENCE_MS, ended).then(() => {
          if (this.attempt === attempt) this.report('warn', 'is slow to answer: others go first');
        });
    const attempt: Attempt = { ended, overdue };
    this.attempt = attempt;
  }

  /** Undefined if the browser has gone. */
  async newContext(options: BrowserContextOptions): Promise<BrowserContext | undefined> {
    const { browser } = this;
    if (!browser) return undefined;
    this.load++;
    this.usedAt = performance.now();
    try {
      const context = await whileConnected(browser, browser.newContext(options));
      return context.once('close', () => this.load--);
    } catch (error) {
      this.load--;
      // A Playwright server's calls fail a moment before it is reported as gone.
      if (browser.isConnected() && (await this.answers(browser))) throw error;
      this.lose(browser, 'closed the connection');
      return undefined;
    }
  }

  async release(): Promise<void> {
    const { browser } = this;
    this.attempt = undefined;
    this.forget();
    if (browser) await within(CLOSE_TIMEOUT_MS, browser.close());
  }

  private adopt(browser: Browser): void {
    this.browser = browser;
    this.reason = undefined;
    this.failures = 0;
    this.report('info', `is ready (${browser.version()})`);
    browser.once('disconnected', () => this.lose(browser, 'closed the connection'));
    this.watch(browser);
  }

  private watch(browser: Browser): void {
    this.pulse = setTimeout(async () => {
      this.askedAt = performance.now();
      const isAlive = await this.answers(browser);
      if (this.browser !== browser) return;
      this.askedAt = undefined;
      if (isAlive) this.watch(browser);
      else this.lose(browser, 'stopped answering');
    }, PULSE.everyMs).unref();
  }

  private async answers(browser: Browser): Promise<boolean> {
    const asking = browser.newBrowserCDPSession().then((session) => session.detach());
    // A grid that refuses the question has answered too.
    const answer = asking.then(
      () => true,
      (error: unknown) => !/closed/i.test(String(error)),
    );
    return (await within(PULSE.lostMs, answer)) ?? false;
  }

  private lose(browser: Browser, reason: string): void {
    if (this.browser !== browser) return;
    lost.add(browser);
    this.forget();
    this.markDown(reason);
    // This fails the runs in it, which would otherwise wait for their time limits.
    browser.close().catch(() => undefined);
  }

  private forget(): void {
    clearTimeout(this.pulse);
    clearTimeout(this.retry);
    this.retry = undefined;
    this.browser = undefined;
    this.askedAt = undefined;
  }

  private markDown(reason: string): void {
    const isNews = reason !== this.reason;
    this.reason = reason;
    const pause = Math.min(RETRY_MS.most, RETRY_MS.first * 2 ** this.failures++);
    this.retry = setTimeout(() => this.connect(), pause).unref();
    if (isNews) this.report('warn', `${reason}: skipped, and tried again later`);
  }
}

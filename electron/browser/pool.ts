import type { Logger } from 'pino';
import type { Browser, BrowserContext } from 'playwright';
import type { Flow } from '../../shared/flow';
import { whileConnected } from './connected';
import { FRESH_CONNECTIONS } from './connections';
import { type BrowserChoice, type Browsers, browserKey } from './launch';
import { type Session, storageStateOf, within } from './session';

/** Browsers are released after this long without a run. */
const IDLE_MS = 5 * 60_000;
const RUNS_AT_ONCE = 4;
const KEPT_CONTEXTS = 12;
const CLOSE_TIMEOUT_MS = 10_000;

export interface ContextRequest {
  /** Runs with the same key share a context. */
  signInKey: string;
  /** A kept context from an older revision of the sign-in is replaced. */
  revision: number;
  session?: Session;
  choice: BrowserChoice;
  browser: Flow['browser'];
  /** The run changes something, so its context must have no idle connections. */
  writes?: boolean;
}

interface Kept {
  context: BrowserContext;
  /** What it was made with. */
  recipe: string;
  /** Runs that only read go on using it, so that the sign-in's context is replaced only once. */
  closesConnections: boolean;
}

/** One warm browser for each kind of caller, and a kept context for each sign-in. */
export class ContextPool {
  private readonly open = new Map<string, Promise<Browser>>();
  /** Least recently used first. */
  private readonly kept = new Map<string, Kept>();
  private readonly inUse = new Set<string>();
  private readonly waiting: { key: string; start: () => void }[] = [];
  private idleTimer?: NodeJS.Timeout;
  private onDrained?: () => void;

  constructor(
    private readonly browsers: Browsers,
    private readonly log: Logger,
  ) {}

  /** Waits for the sign-in's turn: sites keep filters and drafts per session, so its runs go one at a time. */
  takeTurn(key: string, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = (): void => {
        this.waiting.splice(this.waiting.indexOf(entry), 1);
        reject(signal.reason);
      };
      const entry = {
        key,
        start: (): void => {
          signal.removeEventListener('abort', leave);
          resolve(() => {
            this.inUse.delete(key);
            this.advance();
          });
        },
      };
      signal.addEventListener('abort', leave, { once: true });
      this.waiting.push(entry);
      this.advance();
    });
  }

  /** Whether a run is waiting that could start if this sign-in's turn ended. */
  isInTheWay(key: string): boolean {
    return this.waiting.some((entry) => entry.key === key || !this.inUse.has(entry.key));
  }

  /** Call it only while holding the sign-in's turn. */
  async context(request: ContextRequest): Promise<BrowserContext> {
    const { signInKey, revision, choice, session } = request;
    const { visible, locale, timeZone, width, height } = request.browser;
    const recipe = JSON.stringify([browserKey(choice, visible), revision, locale, timeZone]);
    let kept = this.kept.get(signInKey);
    this.kept.delete(signInKey);
    if (kept?.recipe !== recipe || kept.context.isClosed() || (request.writes && !kept.closesConnections)) {
      await kept?.context.close().catch(() => undefined);
      const browser = await this.browser(choice, visible);
      const context = await whileConnected(
        browser,
        browser.newContext({
          storageState: storageStateOf(session),
          viewport: { width, height },
          locale,
          timezoneId: timeZone,
          extraHTTPHeaders: request.writes ? FRESH_CONNECTIONS : undefined,
        }),
      );
      kept = { closesConnections: request.writes === true, context, recipe };
    }
    this.kept.set(signInKey, kept);
    this.dropOldContexts();
    return kept.context;
  }

  /** Closes the sign-in's kept context: now, or once the run that uses it has ended. */
  async forget(key: string): Promise<void> {
    const isBusy = this.inUse.has(key);
    const drop = async (): Promise<void> => {
      const context = this.kept.get(key)?.context;
      this.kept.delete(key);
      await context?.close().catch(() => undefined);
    };
    if (isBusy) void this.takeTurn(key, new AbortController().signal).then((endTurn) => drop().finally(endTurn));
    else await drop();
  }

  async close(): Promise<void> {
    // A run that has answered may still be saving its session.
    if (this.inUse.size > 0) {
      await within(
        CLOSE_TIMEOUT_MS,
        new Promise<void>((resolve) => {
          this.onDrained = resolve;
        }),
      );
    }
    await this.release();
  }

  private advance(): void {
    clearTimeout(this.idleTimer);
    for (const entry of [...this.waiting]) {
      if (this.inUse.size >= RUNS_AT_ONCE || this.inUse.has(entry.key)) continue;
      this.waiting.splice(this.waiting.indexOf(entry), 1);
      this.inUse.add(entry.key);
      entry.start();
    }
    if (this.inUse.size > 0) return;
    this.idleTimer = setTimeout(() => void this.release(), IDLE_MS).unref();
    this.onDrained?.();
  }

  private browser(choice: BrowserChoice, visible: boolean): Promise<Browser> {
    const key = browserKey(choice, visible);
    const known = this.open.get(key);
    if (known) return known;
    const opening = this.browsers.open(choice, visible);
    const forget = (): void => {
      if (this.open.get(key) === opening) this.open.delete(key);
    };
    this.open.set(key, opening);
    opening.then((browser) => {
      this.log.info({ version: browser.version(), visible }, 'browser ready');
      browser.once('disconnected', forget);
    }, forget);
    return opening;
  }

  private dropOldContexts(): void {
    for (const [key, { context }] of this.kept) {
      if (this.kept.size <= KEPT_CONTEXTS) return;
      if (this.inUse.has(key)) continue;
      this.kept.delete(key);
      context.close().catch(() => undefined);
    }
  }

  private async release(): Promise<void> {
    clearTimeout(this.idleTimer);
    const browsers = [...this.open.values()];
    this.open.clear();
    this.kept.clear();
    await Promise.all(
      browsers.map((opening) =>
        within(
          CLOSE_TIMEOUT_MS,
          opening.then((browser) => browser.close()),
        ),
      ),
    );
  }
}

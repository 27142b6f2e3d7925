import type { Logger } from 'pino';
import type { BrowserContext } from 'playwright';
import type { Flow } from '../../shared/flow';
import { whileConnected } from './connected';
import { FRESH_CONNECTIONS } from './connections';
import { type BrowserChoice, type Browsers, browserKey, isRunningBrowser } from './launch';
import { type QueueLimits, RunQueue, type Ticket, type Turn } from './queue';
import { isLost } from './remote/endpoint';
import { type Session, storageStateOf, within } from './session';
import { WarmBrowsers, type Wear } from './warm-browsers';

/** Browsers are released after this long without a run. */
const IDLE_MS = 5 * 60_000;
const KEPT_CONTEXTS = 12;
/** Playwright and the browser hold on to a little of every run for as long as its context lasts. */
const RUNS_PER_CONTEXT = 250;
const CLOSE_TIMEOUT_MS = 10_000;

export interface ContextRequest {
  /** Runs with the same sign-in and seat use the same context, one after another. */
  turn: Turn;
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
  signIn: string;
  /** What it was made with. */
  recipe: string;
  /** Runs that only read go on using it, so that the sign-in's context is replaced only once. */
  closesConnections: boolean;
  runs: number;
  /** The sites' storage, as it last had it. */
  storage: string;
  /** A run in another seat has saved a newer session. */
  isBehind?: boolean;
}

const seatOf = ({ seat, signIn }: Turn): string => `${seat} ${signIn}`;
const storageOf = (session?: Session): string => JSON.stringify(session?.origins ?? []);

/** Turns in the warm browsers, and a kept context for each sign-in. Runs that go side by side have one each. */
export class ContextPool {
  readonly queue: RunQueue;
  private readonly warm: WarmBrowsers;
  /** By seat, least recently used first. */
  private readonly kept = new Map<string, Kept>();
  /** Their sign-in was forgotten while they ran. */
  private readonly forgotten = new WeakSet<Turn>();
  private readonly idleMs: number;
  private idleTimer?: NodeJS.Timeout;

  constructor(
    private readonly browsers: Browsers,
    log: Logger,
    limits: () => QueueLimits,
    tuning: { idleMs?: number; wear?: Wear } = {},
  ) {
    this.queue = new RunQueue(limits);
    this.warm = new WarmBrowsers(browsers, log, () => this.afterPresentRuns(), tuning.wear);
    this.idleMs = tuning.idleMs ?? IDLE_MS;
  }

  async takeTurn(ticket: Ticket, signal: AbortSignal): Promise<Turn> {
    const turn = await this.queue.takeTurn(ticket, signal);
    const end = (): void => {
      const kept = this.kept.get(seatOf(turn));
      // Only the ready tab may stay, and Chromium now and then misses the order to close one.
      const isSpent = kept && (kept.runs >= RUNS_PER_CONTEXT || kept.context.pages().length > 1);
      if (isSpent || this.forgotten.has(turn)) void this.drop(seatOf(turn));
      turn.end();
      this.releaseWhenIdle();
    };
    return { ...turn, end };
  }

  /** Starts the caller's hidden browser ahead of its first run. That run reports whatever goes wrong. */
  wake(choice: BrowserChoice): void {
    if (isRunningBrowser(choice)) this.browsers.remote.wake(choice.browser);
    else this.warm.get(choice, false).catch(() => undefined);
    this.releaseWhenIdle();
  }

  /** Call it only during the turn. */
  async context(request: ContextRequest): Promise<BrowserContext> {
    const { turn, revision, choice, session, writes = false } = request;
    const { visible, locale, timeZone } = request.browser;
    const recipe = JSON.stringify([browserKey(choice, visible), revision, locale, timeZone]);
    const seat = seatOf(turn);
    let kept = this.kept.get(seat);
    const fits =
      kept?.recipe === recipe &&
      !kept.context.isClosed() &&
      !this.warm.isRetired(kept.context.browser()) &&
      !isLost(kept.context.browser()) &&
      (kept.closesConnections || !writes);
    if (!kept || !fits || (kept.isBehind && !(await this.catchUp(kept, session)))) {
      void this.drop(seat);
      const context = await this.newContext(request);
      // Another seat may have saved a session meanwhile.
      const isBehind = this.queue.turns.some((other) => other.signIn === turn.signIn && other.seat !== turn.seat);
      const storage = storageOf(session);
      kept = { context, signIn: turn.signIn, recipe, closesConnections: writes, runs: 0, storage, isBehind };
    }
    kept.runs++;
    this.kept.delete(seat);
    this.kept.set(seat, kept);
    this.dropOldContexts();
    return kept.context;
  }

  /** The turn's run has saved this session, so the sign-in's other contexts take it over before their next run. */
  sessionSaved(turn: Turn, session: Session): void {
    for (const [seat, kept] of this.kept) {
      if (kept.signIn !== turn.signIn) continue;
      kept.isBehind = seat !== seatOf(turn);
      if (!kept.isBehind) kept.storage = storageOf(session);
    }
  }

  /** Closes the sign-in's kept contexts: now, or once the runs that use them have ended. */
  async forget(signIn: string): Promise<void> {
    const turns = this.queue.turns.filter((turn) => turn.signIn === signIn);
    for (const turn of turns) this.forgotten.add(turn);
    const busy = turns.map(seatOf);
    const idle = [...this.kept].filter(([seat, kept]) => kept.signIn === signIn && !busy.includes(seat));
    await Promise.all(idle.map(([seat]) => this.drop(seat)));
  }

  async close(): Promise<void> {
    // A run that has answered may still be saving its session.
    await within(CLOSE_TIMEOUT_MS, this.afterPresentRuns());
    await this.release();
  }

  private async newContext({ choice, session, writes, browser: settings }: ContextRequest): Promise<BrowserContext> {
    const { visible, locale, timeZone, width, height } = settings;
    const options = {
      storageState: storageStateOf(session),
      viewport: { width, height },
      locale,
      timezoneId: timeZone,
      extraHTTPHeaders: writes ? FRESH_CONNECTIONS : undefined,
    };
    if (isRunningBrowser(choice)) return this.browsers.remote.newContext(choice.browser, options);
    const browser = await this.warm.get(choice, visible);
    return whileConnected(browser, browser.newContext(options));
  }

  /** Cookies can be exchanged in place. False if it takes a new context. */
  private async catchUp(kept: Kept, session?: Session): Promise<boolean> {
    if (kept.storage !== storageOf(session)) return false;
    kept.isBehind = false;
    const { context } = kept;
    const exchange = context.clearCookies().then(() => context.addCookies(session?.cookies ?? []));
    return whileConnected(context.browser(), exchange).then(
      () => true,
      () => false,
    );
  }

  private afterPresentRuns(): Promise<unknown> {
    return Promise.all(this.queue.turns.map(({ ended }) => ended));
  }

  private async drop(seat: string): Promise<void> {
    const context = this.kept.get(seat)?.context;
    this.kept.delete(seat);
    if (context) await within(CLOSE_TIMEOUT_MS, whileConnected(context.browser(), context.close()));
  }

  private dropOldContexts(): void {
    const busy = this.queue.turns.map(seatOf);
    for (const seat of this.kept.keys()) {
      if (this.kept.size <= KEPT_CONTEXTS) return;
      if (!busy.includes(seat)) void this.drop(seat);
    }
  }

  /** A run that is under way when the time is up starts the wait again as it ends. */
  private releaseWhenIdle(): void {
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => {
      if (this.queue.turns.length === 0) void this.release();
    }, this.idleMs).unref();
  }

  private async release(): Promise<void> {
    clearTimeout(this.idleTimer);
    this.kept.clear();
    await Promise.all([this.warm.release(), this.browsers.remote.release()]);
  }
}

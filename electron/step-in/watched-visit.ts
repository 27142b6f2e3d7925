/** A browser window that starts from a run's session. ShowOnce only looks at its pages, to see when the person is through. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContext, Page } from 'playwright';
import { isWebAddress } from '../../shared/address';
import { isSignInAddress } from '../../shared/challenges';
import { whileConnected } from '../browser/connected';
import type { BrowserChoice, Browsers } from '../browser/launch';
import type { PageScripts } from '../browser/scripts';
import { readOpenSession, readWholeSession, restoreStorage, type Session, within } from '../browser/session';
import { navigationFault } from '../browser/site-errors';
import { isSameSite } from '../browser/traffic';
import { openWindowContext } from '../browser/window-context';
import { World } from '../browser/world';
import type * as Agent from '../page/entries/agent';
import type { Obstacle } from '../replay/obstacle';
import type { Destination, Visit } from './visit';

const LOOK_EVERY_MS = 300;
/** A page can look finished for a moment between two steps of signing in. */
const LOOKS_IN_A_ROW = 4;
const ANSWER_MS = 2000;
const OPEN_TIMEOUT_MS = 30_000;
const CLOSE_TIMEOUT_MS = 10_000;

export interface WatchedOptions extends Destination, Partial<Omit<Obstacle, 'url'>> {
  browsers: Browsers;
  scripts: PageScripts;
  choice: BrowserChoice;
  /** Sites may tie a session to the language and time zone that it began with. */
  like?: { locale: string; timeZone: string };
}

interface Watched {
  world: Promise<World<typeof Agent> | undefined>;
  status: number;
}

export class WatchedVisit implements Visit {
  ended: Promise<void> = Promise.resolve();
  private readonly tabs = new Map<Page, Watched>();
  private session?: Session;
  /** Until something has stood in the way, a page without obstacles may only be one that ShowOnce cannot read. */
  private wasHeldUp: boolean;

  private constructor(
    private readonly options: WatchedOptions,
    private readonly browser: Browser,
    private readonly context: BrowserContext,
  ) {
    this.session = options.session;
    this.wasHeldUp = options.hurdle === 'captcha';
    context.on('page', (page) => this.adopt(page));
  }

  static async open(options: WatchedOptions): Promise<Visit> {
    const { browsers, choice, session, like } = options;
    const browser = await browsers.open(choice, true);
    try {
      const context = await openWindowContext(browser, session, like);
      const visit = new WatchedVisit(options, browser, context);
      await whileConnected(browser, visit.show());
      visit.ended = visit.watch();
      return visit;
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  async takeOver(): Promise<Session | undefined> {
    const pages = [...this.tabs.keys()];
    // A context without tabs may have been cleared already.
    const last = pages.length > 0 && (await readWholeSession(this.context, pages, this.options.sites, this.session));
    await this.discard();
    return last || this.session;
  }

  async discard(): Promise<void> {
    await within(CLOSE_TIMEOUT_MS, this.browser.close());
  }

  private adopt(page: Page): void {
    const script = this.options.scripts.expression('agent');
    const tab = { world: World.attach<typeof Agent>(page, { script }).catch(() => undefined), status: 200 };
    this.tabs.set(page, tab);
    page.on('close', () => this.tabs.delete(page));
    // Without a listener, Playwright would dismiss each dialog before the person could answer it.
    page.on('dialog', () => undefined);
    page.on('response', (response) => {
      if (response.request().isNavigationRequest() && response.frame() === page.mainFrame())
        tab.status = response.status();
    });
  }

  private async show(): Promise<void> {
    const { url, html, session } = this.options;
    const page = await this.context.newPage();
    await Promise.all([this.tabs.get(page)?.world, restoreStorage(page, session, 'sessionStorage')]);
    if (html !== undefined) {
      // Sending the form again would ask for another code.
      const copy = { contentType: 'text/html; charset=utf-8', body: html };
      await page.route('**', (route) => route.fulfill(copy), { times: 1 });
    }
    await page.goto(url, { waitUntil: 'commit', timeout: OPEN_TIMEOUT_MS }).catch((error: unknown) => {
      const fault = navigationFault(url, error);
      if (fault && !page.isClosed()) throw fault;
    });
  }

  private async watch(): Promise<void> {
    for (let looks = 0; looks < LOOKS_IN_A_ROW; ) {
      await sleep(LOOK_EVERY_MS);
      const pages = [...this.tabs.keys()];
      if (pages.length === 0 || !this.browser.isConnected()) return;
      const states = await Promise.all(pages.map((page) => within(ANSWER_MS, this.stateOf(page))));
      this.wasHeldUp ||= states.includes('held');
      looks = states.includes('through') && !states.includes('held') ? looks + 1 : 0;
      // A browser that the person has closed can no longer be asked.
      const session = await readOpenSession(this.context, pages, this.options.sites, this.session);
      if (session && this.tabs.size > 0) this.session = session;
    }
  }

  private async stateOf(page: Page): Promise<'held' | 'through' | undefined> {
    const { sites, hurdle } = this.options;
    const [url, tab] = [page.url(), this.tabs.get(page)];
    const world = await tab?.world;
    const shown = isWebAddress(url) ? await world?.call(world.mainFrameId, 'standing') : undefined;
    if (!tab || !shown) return undefined;
    // A public site offers to sign in all along.
    const isOut = shown.offersSignIn && hurdle !== 'captcha';
    if (shown.challenge || shown.asksToSignIn || isOut || !isSameSite(url, sites)) return 'held';
    if (shown.offersSignOut && !shown.isOnTheWay && !(shown.isBare && isSignInAddress(url))) return 'through';
    return this.wasHeldUp && tab.status < 400 && !shown.isOnTheWay && !isSignInAddress(url) ? 'through' : undefined;
  }
}

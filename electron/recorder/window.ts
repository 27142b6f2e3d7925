import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContext, Page } from 'playwright';
import { isWebAddress } from '../../shared/address';
import type { Flow } from '../../shared/flow';
import { whileConnected } from '../browser/connected';
import { type BrowserChoice, type Browsers, isRunningBrowser } from '../browser/launch';
import {
  readOpenSession,
  readWholeSession,
  restoreStorage,
  type Session,
  usesDatabase,
  within,
} from '../browser/session';
import { Traffic } from '../browser/traffic';
import { openWindowContext } from '../browser/window-context';
import type { Keyring } from '../replay/keyring';
import type { TabSource } from '../replay/stage';
import { promptForLogin } from './login-prompt';
import { Logins } from './logins';
import { RecordedTab, type TabListener } from './tab';

/** How long Stop waits for an answer that is still on its way. */
const LAST_ANSWER_MS = 3000;
/** A body that takes longer than this is one that the page never reads. */
const BODY_MS = 300;
const CLOSE_TIMEOUT_MS = 10_000;

export interface WindowListener extends TabListener {
  /** A tab is ready. `isPopup`: a page opened it. */
  onTab(tab: RecordedTab, isPopup: boolean): void;
  onTabClosed(tab: RecordedTab): void;
  /** The browser, or its last tab, was closed. */
  onClosed(): void;
  onTraffic(): void;
}

export interface WindowOptions {
  /** Of the sign-in that it starts from. */
  keyring: Keyring;
  /** The browser that a flow was recorded in, so that pages are laid out and worded as they were. */
  like?: Flow['browser'];
  /** The person has chosen the account, so whoever a running browser is signed in as must not count. */
  isApart?: boolean;
  /** Nobody watches, so there is no window and nobody to ask for a login. */
  isHidden?: boolean;
}

/** The browser that a person records in, with its tabs and its session. */
export class RecordingWindow implements TabSource {
  readonly tabs: RecordedTab[] = [];
  readonly traffic: Traffic;
  readonly logins: Logins;
  onPage?: (page: Page) => void;
  private listener?: WindowListener;
  private readonly adopted = new Map<Page, Promise<RecordedTab>>();

  private constructor(
    private readonly browser: Browser,
    readonly context: BrowserContext,
    /** The context belongs to a browser that was already running, and has other people's tabs. */
    private readonly isBorrowed: boolean,
    private readonly script: string,
    public session: Session | undefined,
    private readonly like: Flow['browser'] | undefined,
    { keyring, isHidden }: Pick<WindowOptions, 'keyring' | 'isHidden'>,
  ) {
    this.logins = new Logins(keyring, async (origin, refused) =>
      isHidden ? undefined : promptForLogin(browser, origin, refused),
    );
    this.traffic = new Traffic(
      context,
      (page) => this.owns(page),
      () => this.listener?.onTraffic(),
    );
  }

  static async open(
    browsers: Browsers,
    choice: BrowserChoice,
    script: string,
    { keyring, like, isApart, isHidden }: WindowOptions,
  ): Promise<RecordingWindow> {
    const { session } = keyring.signIn;
    const browser = await browsers.open(choice, !isHidden);
    try {
      const borrowed = isRunningBrowser(choice) && !isApart ? browser.contexts()[0] : undefined;
      if (borrowed && session) {
        const present = new Set((await borrowed.cookies()).map(({ name, domain }) => `${domain} ${name}`));
        await borrowed.addCookies(session.cookies.filter(({ name, domain }) => !present.has(`${domain} ${name}`)));
      }
      const viewport = isHidden ? { width: like?.width ?? 1280, height: like?.height ?? 800 } : null;
      const context = borrowed ?? (await openWindowContext(browser, session, like, viewport));
      return new RecordingWindow(browser, context, borrowed !== undefined, script, session, like, {
        keyring,
        isHidden,
      });
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  get openTabs(): RecordedTab[] {
    return this.tabs.filter((tab) => !tab.page.isClosed());
  }

  owns(page: Page): boolean {
    return !this.isBorrowed || this.adopted.has(page);
  }

  listen(listener: WindowListener): void {
    this.listener = listener;
    // A pop-up can close before it is ready.
    this.context.on('page', (opened) => void this.onNewPage(opened).catch(() => undefined));
    this.browser.on('disconnected', () => listener.onClosed());
  }

  openTab(): Promise<RecordedTab> {
    return whileConnected(this.browser, this.addTab());
  }

  private async addTab(): Promise<RecordedTab> {
    const page = await this.context.newPage();
    await restoreStorage(page, this.session, 'sessionStorage');
    if (this.isBorrowed) await restoreStorage(page, this.session, 'localStorage');
    const tab = await this.adopt(page, false);
    // Some window managers refuse, and the flow most likely works all the same.
    if (this.like && !this.isBorrowed && tab.index === 0) await tab.resize(this.like).catch(() => undefined);
    return tab;
  }

  async openPage(): Promise<Page> {
    return (await this.openTab()).page;
  }

  /** Whether the session has changed. A closed browser cannot be asked, so this is called as the recording goes. */
  async readSession(sites: string[], isLast: boolean): Promise<boolean> {
    // Reading everything makes Playwright visit each origin that the context knows, which in a borrowed one are not ours.
    const pages = this.openTabs.map((tab) => tab.page);
    const read = isLast && (!this.isBorrowed || (await usesDatabase(pages))) ? readWholeSession : readOpenSession;
    const session = await read(this.context, pages, sites, this.session);
    // A context without tabs may have been cleared already.
    if (!session || (pages.length === 0 && session.cookies.length === 0)) return false;
    const isNew = JSON.stringify(session) !== JSON.stringify(this.session);
    this.session = session;
    return isNew;
  }

  /** Waits for the requests made since then, so that a quick Stop does not lose a sign-in that is under way. */
  async answersSince(since: number): Promise<void> {
    const isAwaited = (): boolean =>
      this.traffic.exchanges.some(
        ({ startedAt, answeredAt, endedAt, kind }) =>
          kind !== 'asset' &&
          startedAt >= since &&
          endedAt === undefined &&
          performance.now() - (answeredAt ?? Infinity) < BODY_MS &&
          performance.now() - startedAt < LAST_ANSWER_MS,
      );
    const giveUpAt = performance.now() + LAST_ANSWER_MS;
    while (isAwaited() && this.openTabs.length > 0 && performance.now() < giveUpAt) await sleep(20);
  }

  async close(): Promise<void> {
    this.traffic.stop();
    if (this.isBorrowed) await Promise.all(this.openTabs.map((tab) => within(CLOSE_TIMEOUT_MS, tab.page.close())));
    await within(CLOSE_TIMEOUT_MS, this.browser.close());
  }

  private async onNewPage(page: Page): Promise<void> {
    const opener = await page.opener();
    // A middle click gives a tab that names no opener, but has an address from the start.
    const isPopup = opener
      ? this.tabs.some((tab) => tab.page === opener)
      : !this.isBorrowed && isWebAddress(page.url());
    if (isPopup || !this.isBorrowed) await this.adopt(page, isPopup);
  }

  private adopt(page: Page, isPopup: boolean): Promise<RecordedTab> {
    const known = this.adopted.get(page);
    if (known) return known;
    const tab = new RecordedTab(page, this.tabs.length, this.requireListener(), this.logins);
    this.tabs.push(tab);
    this.traffic.watchSockets(page);
    page.on('close', () => (this.openTabs.length > 0 ? this.listener?.onTabClosed(tab) : this.listener?.onClosed()));
    this.listener?.onTab(tab, isPopup);
    const attached = tab.attach(this.script).then(() => tab);
    this.adopted.set(page, attached);
    this.onPage?.(page);
    return attached;
  }

  private requireListener(): WindowListener {
    if (!this.listener) throw new Error('Nothing listens to this window yet.');
    return this.listener;
  }
}

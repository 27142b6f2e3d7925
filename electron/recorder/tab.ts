import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from 'playwright';
import { isWebAddress, splitLogin } from '../../shared/address';
import type { Box, ElementTarget } from '../../shared/target';
import { answerChallenges } from '../browser/http-auth';
import { showsSecret } from '../browser/masking';
import { navigationFault } from '../browser/site-errors';
import { World } from '../browser/world';
import type * as Capture from '../page/entries/capture';
import type { PreviewEdit } from '../page/preview';
import type { CaptureState, PageFacts, Report } from '../page/protocol';
import type { Redactor } from '../redact';
import type { Deed, Happening } from './journal';
import type { Logins } from './logins';

export interface TabListener {
  onReport(tab: RecordedTab, frameId: string, report: Report): void;
  /** The person used the browser's own address bar or buttons, unless a page's script went back for them. */
  onBrowserDeed(tab: RecordedTab, deed: Promise<Deed>, at: number, url: string): void;
  onHappening(happening: Happening): void;
}

const OPEN_TIMEOUT_MS = 30_000;
const HISTORY_TRIES = 20;

/** Back or forward by one page. A longer jump is recorded as opening the address. */
async function traversal(session: CDPSession, from: string, to: string): Promise<Deed> {
  for (let tries = 0; tries < HISTORY_TRIES; tries++) {
    // The browser refuses the question while it swaps one document for the next.
    const history = await session.send('Page.getNavigationHistory').catch(() => sleep(25));
    if (!history) continue;
    if (history.entries[history.currentIndex + 1]?.url === from) return { kind: 'history', go: 'back' };
    if (history.entries[history.currentIndex - 1]?.url === from) return { kind: 'history', go: 'forward' };
    break;
  }
  return { kind: 'open', url: to };
}

/** One tab of a recording: its capture code, and its navigations and dialogs. */
export class RecordedTab {
  url: string;
  /** Of its own frame, as last reported. */
  facts?: PageFacts;
  /** Set while ShowOnce itself navigates, which is no step. */
  private isSteered = false;
  world?: World<typeof Capture>;

  constructor(
    readonly page: Page,
    readonly index: number,
    private readonly listener: TabListener,
    private readonly logins: Logins,
  ) {
    this.url = page.url();
    // Without a listener, Playwright would dismiss each dialog before the person could answer it.
    page.on('dialog', () => undefined);
  }

  async attach(script: string): Promise<void> {
    const early: [string, string][] = [];
    const deliver = (frameId: string, json: string): void =>
      this.listener.onReport(this, frameId, JSON.parse(json) as Report);
    this.world = await World.attach<typeof Capture>(this.page, {
      script,
      onFileChooser: (frameId, node) => {
        this.listener.onHappening({ kind: 'chooser', tab: this.index, at: performance.now() });
        if (node !== undefined) this.world?.callWithNode(frameId, 'watchFileInput', node).catch(() => undefined);
      },
      onReport: (frameId, json) => (this.world ? deliver(frameId, json) : early.push([frameId, json])),
    });
    this.url = this.logins.takeFrom(this.page.url());
    this.watchNavigation(this.world);
    this.watchDialogs(this.world);
    for (const [frameId, json] of early) deliver(frameId, json);
    await answerChallenges(this.world, this.logins.answer);
  }

  /** Opens an address without making it a step. Resolves once the page listens. */
  async steer(url: string): Promise<void> {
    this.isSteered = true;
    try {
      await this.page.goto(url, { waitUntil: 'commit', timeout: OPEN_TIMEOUT_MS });
    } catch (error) {
      const fault = navigationFault(url, error);
      if (fault) throw fault;
    } finally {
      this.isSteered = false;
    }
    await this.page.waitForLoadState('domcontentloaded', { timeout: OPEN_TIMEOUT_MS }).catch(() => undefined);
  }

  /** Sizes the window so that this much of the page shows. Emulating the size would stop the person from changing it. */
  async resize({ width, height }: Pick<Box, 'width' | 'height'>): Promise<void> {
    const session = this.world?.session;
    if (!session) return;
    const { windowId, bounds } = await session.send('Browser.getWindowForTarget');
    const inner = await this.page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
    if (inner.width === width && inner.height === height) return;
    await session.send('Browser.setWindowBounds', {
      windowId,
      bounds: {
        width: (bounds.width ?? 0) + width - inner.width,
        height: (bounds.height ?? 0) + height - inner.height,
      },
    });
  }

  isMainFrame(frameId: string): boolean {
    return frameId === this.world?.mainFrameId;
  }

  async show(state: CaptureState): Promise<void> {
    await Promise.all(this.world?.frameIds.map((id) => this.world?.call(id, 'setState', state)) ?? []);
  }

  /** False if the frame has no preview any more. */
  async editPreview(frameId: string, edit: PreviewEdit): Promise<boolean> {
    return (await this.world?.call(frameId, 'editPreview', edit)) === true;
  }

  async readFacts(): Promise<PageFacts | undefined> {
    this.facts = (await this.world?.call(this.world.mainFrameId, 'pageFacts')) ?? this.facts;
    return this.facts;
  }

  async showsSecret(redact: Redactor): Promise<boolean | undefined> {
    return this.world && showsSecret(this.world, redact);
  }

  /** The frames that lead to this one, and where it lies in the viewport. Undefined if one of them is gone. */
  async pathTo(frameId: string): Promise<{ frames: ElementTarget[]; offset: Pick<Box, 'x' | 'y'> } | undefined> {
    const path = { frames: [] as ElementTarget[], offset: { x: 0, y: 0 } };
    for (let id = frameId; !this.isMainFrame(id); id = this.world?.parentOf(id) ?? '') {
      const owner = await this.world?.callWithOwner(id, 'describeFrame');
      if (!owner) return undefined;
      path.frames.unshift(owner.target);
      path.offset = { x: path.offset.x + owner.box.x, y: path.offset.y + owner.box.y };
    }
    return path;
  }

  private watchNavigation({ session, mainFrameId }: World<typeof Capture>): void {
    const askedByPage = new Set<string>();
    let started: { at: number; url: string; type: string; isByBrowser: boolean; from: string } | undefined;
    session.on('Page.frameRequestedNavigation', ({ frameId, disposition, url }) => {
      if (frameId === mainFrameId && disposition === 'currentTab') askedByPage.add(url);
    });
    session.on('Page.frameStartedNavigating', ({ frameId, url, navigationType: type }) => {
      if (frameId !== mainFrameId) return;
      const isByBrowser = askedByPage.size === 0 && !this.isSteered;
      started = { at: performance.now(), url: this.logins.takeFrom(url), type, isByBrowser, from: this.url };
      askedByPage.clear();
    });
    const arrive = (kind: 'load' | 'route', address: string, hasFailed: boolean): void => {
      const url = splitLogin(address).address;
      const navigation = started;
      started = undefined;
      // A link to “#” that sends a form arrives there first, and the form's page is still to come.
      if (kind === 'route') askedByPage.delete(address);
      else askedByPage.clear();
      this.url = url;
      this.listener.onHappening({ kind, url, tab: this.index, at: navigation?.at ?? performance.now() });
      if (!navigation?.isByBrowser || !isWebAddress(url)) return;
      const report = (deed: Deed | Promise<Deed>): void =>
        this.listener.onBrowserDeed(this, Promise.resolve(deed), navigation.at, navigation.from);
      if (/history|restore/i.test(navigation.type)) report(traversal(session, navigation.from, url));
      else if (/reload/i.test(navigation.type)) report({ kind: 'history', go: 'reload' });
      else if (!hasFailed) report({ kind: 'open', url: isWebAddress(navigation.url) ? navigation.url : url });
    };
    session.on('Page.frameNavigated', ({ frame: { id, url, urlFragment = '', unreachableUrl } }) => {
      if (id === mainFrameId) arrive('load', unreachableUrl ?? url + urlFragment, unreachableUrl !== undefined);
    });
    // A download, or an answer without content, starts a navigation that never arrives.
    session.on('Page.frameStoppedLoading', ({ frameId }) => {
      if (frameId === mainFrameId && started && !/samedocument/i.test(started.type)) started = undefined;
    });
    session.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      if (frameId !== mainFrameId) return;
      // A page that rewrites its address while the next one loads has not arrived there.
      if (started && !/samedocument/i.test(started.type)) this.url = splitLogin(url).address;
      else arrive('route', url, false);
    });
  }

  private watchDialogs({ session }: World<typeof Capture>): void {
    let open: { type: string; message: string; at: number } | undefined;
    session.on('Page.javascriptDialogOpening', ({ type, message }) => {
      open = type === 'beforeunload' ? undefined : { type, message: message.slice(0, 500), at: performance.now() };
    });
    session.on('Page.javascriptDialogClosed', ({ result, userInput }) => {
      if (!open) return;
      const { at, ...asked } = open;
      const dialog = { ...asked, accept: result, text: asked.type === 'prompt' && result ? userInput : undefined };
      this.listener.onHappening({ kind: 'dialog', dialog, tab: this.index, at });
    });
  }
}

import type { Logger } from 'pino';
import type { Browser, BrowserContext, Page } from 'playwright';
import { isWebAddress, originOf } from '../../shared/address';
import { LIMITS } from '../../shared/limits';
import { messageOf } from '../../shared/problem';
import { sentenceText } from '../../shared/sentences';
import type { RecordingView } from '../../shared/views';
import { type Browsers, isRunningBrowser } from '../browser/launch';
import type { PageScripts } from '../browser/scripts';
import {
  readOpenSession,
  readWholeSession,
  restoreSessionStorage,
  type Session,
  storageStateOf,
  within,
} from '../browser/session';
import { unreachable } from '../browser/site-errors';
import { Traffic } from '../browser/traffic';
import type { Caller, CropPicture } from '../host/types';
import type { Draft } from '../library/drafts';
import type { PictureStore } from '../library/pictures';
import type { Mode, Report, ToolbarPlace } from '../page/protocol';
import { type Compiled, type CompileOptions, compile } from './compile';
import { addEntry, type Deed, type Entry, type Happening, type Journal, newStepId, subjectOf } from './journal';
import { RecordedTab, type TabListener } from './tab';
import { Thumbnails } from './thumbnails';

/** Changes are gathered for this long before the flow is compiled, stored and shown. */
const PUBLISH_MS = 60;
/** A field's picture is taken once its text has been drawn, and a page's once it has had a moment to fill. */
const PICTURE_MS = { field: 350, page: 900 };
/** Going back this soon after a click is the page's own doing. */
const SCRIPTED_BACK_MS = 150;
/** How long Stop waits for an answer that is still on its way. */
const LAST_ANSWER_MS = 3000;
const OPEN_TIMEOUT_MS = 30_000;

export interface RecordingOptions extends Pick<CompileOptions, 'url' | 'name' | 'readOnly' | 'signIn'> {
  caller: Caller;
  browsers: Browsers;
  scripts: PageScripts;
  log: Logger;
  testIdAttribute: string;
  pictures: PictureStore;
  cropPicture: CropPicture;
  onChange(view: RecordingView, draft: Draft): void;
  /** The person pressed Stop or closed the browser. */
  onStop(): void;
}

/** One recording in a browser that the person works in. */
export class Recording implements TabListener {
  private readonly journal: Journal;
  private readonly traffic: Traffic;
  private readonly thumbnails: Thumbnails;
  private readonly tabs: RecordedTab[] = [];
  private readonly notices: string[] = [];
  private readonly timers = new Map<string, NodeJS.Timeout>();
  /** Reports are handled one after another, since describing a frame takes a moment. */
  private queue: Promise<unknown> = Promise.resolve();
  private compiled: Compiled;
  private session?: Session;
  private mode: Mode = 'recording';
  private status = '';
  private place?: ToolbarPlace;
  private pausedAt?: string;
  private isOver = false;

  private constructor(
    private readonly options: RecordingOptions,
    private readonly browser: Browser,
    private readonly context: BrowserContext,
    /** The context belongs to a browser that was already running, and has other people's tabs. */
    private readonly isBorrowed: boolean,
  ) {
    this.traffic = new Traffic(
      context,
      (page) => !isBorrowed || this.tabs.some((tab) => tab.page === page),
      () => this.changed(),
    );
    const { url } = options;
    const first: Entry = {
      id: newStepId(),
      deed: { kind: 'open', url },
      at: performance.now(),
      tab: 0,
      url,
      origin: originOf(url),
    };
    this.journal = {
      entries: [first],
      happenings: [],
      exchanges: this.traffic.exchanges,
      socketMessages: this.traffic.socketMessages,
    };
    this.thumbnails = new Thumbnails(options.pictures, options.cropPicture);
    this.session = options.signIn.session;
    this.compiled = this.compile();
  }

  /** Resolves once the first page listens. */
  static async start(options: RecordingOptions): Promise<Recording> {
    const browser = await options.browsers.open(options.caller, true);
    let recording: Recording | undefined;
    try {
      const borrowed = isRunningBrowser(options.caller) ? browser.contexts()[0] : undefined;
      // A context of its own keeps cookies in memory. A profile on disk would hold them under a fixed key.
      const context =
        borrowed ??
        (await browser.newContext({
          viewport: null,
          colorScheme: null,
          storageState: storageStateOf(options.signIn.session),
        }));
      recording = new Recording(options, browser, context, borrowed !== undefined);
      await recording.open();
      return recording;
    } catch (error) {
      if (recording) recording.isOver = true;
      await (recording?.closeBrowser() ?? browser.close());
      throw error;
    }
  }

  view(): RecordingView {
    const { flow, procedure, previews } = this.compiled;
    const { mode, notices } = this;
    return {
      mode,
      url: this.options.url,
      signInSteps: procedure?.steps ?? [],
      steps: flow.steps,
      inputs: flow.inputs,
      thumbnails: this.pictureIds(),
      previews,
      notices,
    };
  }

  setMode(mode: Mode): void {
    const tab = this.currentTab();
    if (mode === 'paused') this.pausedAt ??= tab?.url;
    else if (tab && this.pausedAt !== undefined) {
      // Replay has to get to wherever the person went meanwhile.
      const hasMoved = tab.url !== this.pausedAt && isWebAddress(tab.url);
      this.pausedAt = undefined;
      if (hasMoved) this.record(tab, { kind: 'open', url: tab.url }, performance.now(), { void: false });
    }
    if (mode === 'paused' && this.mode !== 'paused' && tab)
      this.record(tab, { kind: 'history', go: 'reload' }, performance.now(), { void: true });
    this.mode = mode;
    if (mode.startsWith('picking')) tab?.page.bringToFront().catch(() => undefined);
    this.publish();
  }

  undo(): void {
    const { used } = this.compile();
    const last = used.length > 1 ? used.at(-1) : undefined;
    if (!last) return;
    const { entries } = this.journal;
    // With it go the clicks that only led up to it, which would otherwise become steps.
    for (const entry of entries.slice(entries.indexOf(used.at(-2) ?? last) + 1)) entry.void = true;
    const tab = this.tabs[last.tab];
    if (tab && tab.url !== last.url && isWebAddress(last.url)) void this.steer(tab, last.url).catch(() => undefined);
    this.publish();
  }

  async stop(): Promise<Draft> {
    await within(LAST_ANSWER_MS, this.lastAnswer());
    await within(
      LAST_ANSWER_MS,
      this.queue.then(() => this.currentTab()?.readFacts()),
    );
    this.isOver = true;
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.compiled = this.compile();
    // Reading everything makes Playwright visit each origin that the context knows, which in a borrowed one are not ours.
    await this.saveSession(this.isBorrowed ? readOpenSession : readWholeSession);
    await this.closeBrowser();
    const kept = Object.values(this.pictureIds());
    for (const [entryId, pictureId] of this.thumbnails.ids)
      if (!kept.includes(pictureId)) this.thumbnails.drop(entryId);
    return this.draft();
  }

  onReport(tab: RecordedTab, frameId: string, report: Report): void {
    if (this.isOver) return;
    const now = performance.now();
    switch (report.type) {
      case 'action':
        return this.onAction(tab, frameId, report, now - report.agoMs);
      case 'reaction':
        return this.onHappening({
          kind: 'reaction',
          added: report.added,
          busy: report.busy,
          tab: tab.index,
          at: now - report.agoMs,
        });
      case 'ready':
        if (tab.isMainFrame(frameId)) this.onPageReady(tab, report.page);
        return this.show();
      case 'notice':
        return this.notice(report.text);
      case 'command':
        return this.enqueue(() => (report.command === 'stop' ? this.options.onStop() : this.undo()));
      case 'mode':
        return this.enqueue(() => this.setMode(report.mode));
      case 'moved':
        this.place = report.place;
        return this.show();
    }
  }

  onBrowserDeed(tab: RecordedTab, deed: Deed, at: number, url: string): void {
    this.enqueue(() => {
      const last = this.journal.entries.at(-1);
      const followsClick = last?.deed.kind === 'click' && at - last.at < SCRIPTED_BACK_MS && last.url === url;
      if (deed.kind === 'history' && followsClick) return;
      const entry = this.record(tab, deed, at, { url, page: undefined });
      if (entry) this.pictureLater(tab, entry, PICTURE_MS.page);
    });
  }

  onHappening(happening: Happening): void {
    this.journal.happenings.push(happening);
    if (happening.kind === 'load' && this.tabs[happening.tab])
      this.traffic.documentReplaced((this.tabs[happening.tab] as RecordedTab).page);
    this.changed();
  }

  private async open(): Promise<void> {
    const { url, signIn } = this.options;
    const page = await this.context.newPage();
    if (this.isBorrowed) {
      const present = new Set((await this.context.cookies()).map(({ name, domain }) => `${domain} ${name}`));
      await this.context.addCookies(
        signIn.session?.cookies.filter(({ name, domain }) => !present.has(`${domain} ${name}`)) ?? [],
      );
    }
    await restoreSessionStorage(page, signIn.session);
    const tab = await this.adopt(page);
    this.context.on('page', (opened) => void this.onNewPage(opened).catch(() => undefined));
    this.browser.on('disconnected', () => this.isOver || this.options.onStop());
    const [first] = this.journal.entries as [Entry];
    first.at = performance.now();
    await this.steer(tab, url).catch((error: unknown) => {
      const failure = messageOf(error);
      if (!/ERR_HTTP_RESPONSE_CODE_FAILURE|interrupted by another/.test(failure))
        throw /net::|Timeout|Download/.test(failure) ? unreachable(url, failure) : error;
    });
    await page.waitForLoadState('domcontentloaded', { timeout: OPEN_TIMEOUT_MS }).catch(() => undefined);
    this.pictureLater(tab, first, PICTURE_MS.page);
    this.publish();
  }

  private async steer(tab: RecordedTab, url: string): Promise<void> {
    tab.isSteered = true;
    try {
      await tab.page.goto(url, { waitUntil: 'commit', timeout: OPEN_TIMEOUT_MS });
    } finally {
      tab.isSteered = false;
    }
  }

  private async onNewPage(page: Page): Promise<void> {
    if (this.isOver) return;
    const at = performance.now();
    const opener = await page.opener();
    const last = this.journal.entries.at(-1);
    // A link with rel=noopener, or a middle click, gives a tab that names no opener.
    const isPopup = opener
      ? this.tabs.some((tab) => tab.page === opener)
      : isWebAddress(page.url()) && last?.deed.kind === 'click';
    if (this.isBorrowed && !isPopup) return;
    if (isPopup) this.onHappening({ kind: 'tab', tab: this.tabs.length, at });
    await this.adopt(page);
  }

  private async adopt(page: Page): Promise<RecordedTab> {
    const tab = new RecordedTab(page, this.tabs.length, this);
    this.tabs.push(tab);
    this.traffic.watchSockets(page);
    page.on('download', () => this.notice('A downloaded file cannot be a result, so the flow will not return it.'));
    page.on('close', () => {
      if (this.isOver) return;
      if (!this.currentTab()) this.options.onStop();
      // A tab that the person closes, long after their last step in it, did not close itself.
      else if (tab.index > 0 && this.isAnswering(tab))
        this.onHappening({ kind: 'close', tab: tab.index, at: performance.now() });
    });
    await tab.attach(this.options.scripts.expression('capture'));
    await this.thumbnails
      .watch(page)
      .catch((error: unknown) => this.options.log.warn({ err: error }, 'no thumbnails for a tab'));
    return tab;
  }

  private isAnswering(tab: RecordedTab): boolean {
    const last = this.journal.entries.at(-1);
    const answeredAt = this.journal.exchanges.findLast((exchange) => exchange.tab === tab.page)?.answeredAt ?? 0;
    return (
      last?.tab === tab.index &&
      /^(click|press)$/.test(last.deed.kind) &&
      performance.now() - Math.max(last.at, answeredAt) < 1000
    );
  }

  private onPageReady(tab: RecordedTab, page: RecordedTab['facts']): void {
    tab.facts = page;
    this.enqueue(() => {
      const last = this.journal.entries.at(-1);
      if (last && !subjectOf(last) && last.tab === tab.index) last.page ??= page;
    });
    this.sessionChanged();
  }

  private onAction(
    tab: RecordedTab,
    frameId: string,
    { action, page, origin }: Extract<Report, { type: 'action' }>,
    at: number,
  ): void {
    if (tab.isMainFrame(frameId)) tab.facts = page;
    const { url, facts } = tab;
    const frame = this.thumbnails.snap(tab.page);
    const pending = tab.pathTo(frameId);
    this.enqueue(async () => {
      const path = await pending;
      if (!path || path.frames.length > LIMITS.frameDepth)
        return this.notice('That was in a part of the page that ShowOnce cannot find again, so it is not a step.');
      const entry = this.record(tab, action, at, {
        url,
        origin,
        page: facts,
        frames: path.frames.length > 0 ? path.frames : undefined,
      });
      const box = action.subject && {
        ...action.subject.box,
        x: action.subject.box.x + path.offset.x,
        y: action.subject.box.y + path.offset.y,
      };
      if (!entry || page.showsSecret || (action.kind === 'type' && action.field.secret)) return;
      if (/^(type|choose|check|scroll)$/.test(action.kind)) this.pictureLater(tab, entry, PICTURE_MS.field, box);
      else this.thumbnails.keep(entry.id, frame, box, facts?.toolbar);
    });
  }

  /** Undefined if it does not count: the recording is paused or full. */
  private record(tab: RecordedTab, deed: Deed, at: number, rest: Partial<Entry>): Entry | undefined {
    const isFull = this.compiled.flow.steps.length >= LIMITS.steps - 10;
    const isTooLong = deed.kind === 'type' && deed.value.length > LIMITS.valueChars / 2;
    if (isFull)
      this.notice('This flow has as many steps as one can hold. Press Stop, and record the rest as another flow.');
    if (isTooLong) this.notice(`A text of more than ${LIMITS.valueChars / 2} characters cannot be recorded.`);
    const base = {
      id: newStepId(),
      deed,
      at,
      tab: tab.index,
      url: tab.url,
      origin: originOf(tab.url),
      page: tab.facts,
    };
    const entry = addEntry(this.journal.entries, {
      ...base,
      void: this.mode === 'paused' || isFull || isTooLong,
      ...rest,
    });
    if (!entry.void) this.status = '';
    this.changed();
    this.sessionChanged();
    return entry.void ? undefined : entry;
  }

  private pictureLater(tab: RecordedTab, entry: Entry, ms: number, box?: Parameters<Thumbnails['keep']>[2]): void {
    const { url } = tab;
    const early = this.thumbnails.snap(tab.page);
    this.later(`picture ${entry.id}`, ms, async () => {
      const facts = await tab.readFacts();
      // Once the person has moved on, the screen shows something else.
      const hasMovedOn = box !== undefined && (tab.url !== url || this.journal.entries.at(-1)?.deed.kind === 'scroll');
      if (this.isOver || facts?.showsSecret) return;
      if (!subjectOf(entry) && entry === this.journal.entries.at(-1)) entry.page = facts;
      this.thumbnails.keep(entry.id, hasMovedOn ? early : this.thumbnails.snap(tab.page), box, facts?.toolbar);
      this.changed();
    });
  }

  private notice(text: string): void {
    if (this.mode === 'paused') return;
    if (!this.notices.includes(text)) this.notices.push(text);
    this.status = text;
    this.changed();
  }

  private enqueue(work: () => unknown): void {
    this.queue = this.queue
      .then(() => this.isOver || work())
      .catch((error: unknown) => this.options.log.error({ err: error }, 'recording'));
  }

  /** Replaces whatever was planned under the same key. */
  private later(key: string, ms: number, work: () => unknown): void {
    clearTimeout(this.timers.get(key));
    const run = async (): Promise<void> => {
      this.timers.delete(key);
      if (!this.isOver) await work();
    };
    this.timers.set(
      key,
      setTimeout(() => run().catch((error: unknown) => this.options.log.error({ err: error }, 'recording')), ms),
    );
  }

  private changed(): void {
    if (!this.timers.has('publish')) this.later('publish', PUBLISH_MS, () => this.publish());
    if (!this.timers.has('session')) this.sessionChanged();
  }

  /** A closed browser cannot be asked, so the session is read as the recording goes. */
  private sessionChanged(): void {
    if (!this.timers.has('session'))
      this.later('session', 200, () => this.saveSession(readOpenSession).then((isNew) => isNew && this.publish()));
  }

  private async saveSession(read: typeof readOpenSession): Promise<boolean> {
    const pages = this.tabs.map((tab) => tab.page).filter((page) => !page.isClosed());
    const session = await read(this.context, pages, this.compiled.flow.sites, this.session);
    // A context without tabs may have been cleared already.
    if (
      !session ||
      (pages.length === 0 && session.cookies.length === 0) ||
      JSON.stringify(session) === JSON.stringify(this.session)
    )
      return false;
    this.session = session;
    return true;
  }

  private async lastAnswer(): Promise<void> {
    const since =
      this.journal.entries.findLast((entry) => /^(click|press|type)$/.test(entry.deed.kind))?.at ?? Infinity;
    const isOpen = (): boolean =>
      this.journal.exchanges.some(
        ({ startedAt, endedAt, kind }) =>
          kind !== 'asset' &&
          startedAt >= since &&
          endedAt === undefined &&
          performance.now() - startedAt < LAST_ANSWER_MS,
      );
    while (isOpen() && this.currentTab() && !this.isOver) await new Promise((resolve) => setTimeout(resolve, 20));
  }

  private currentTab(): RecordedTab | undefined {
    const open = this.tabs.filter((tab) => !tab.page.isClosed());
    const last = this.journal.entries.at(-1);
    const popup = this.journal.happenings.findLast(({ kind, at }) => kind === 'tab' && at >= (last?.at ?? 0));
    return open.find((tab) => tab.index === (popup ?? last)?.tab) ?? open[0];
  }

  private compile(): Compiled {
    const tab = this.currentTab() ?? this.tabs[0];
    const currentUrl = tab && isWebAddress(tab.url) ? tab.url : this.options.url;
    return compile(this.journal, { ...this.options, currentUrl, currentPage: tab?.facts, now: performance.now() });
  }

  /** Sign-in steps get none: their pictures show the account. */
  private pictureIds(): Record<string, string> {
    const ids = this.compiled.flow.steps.flatMap(({ id }) =>
      this.thumbnails.ids.has(id) ? [[id, this.thumbnails.ids.get(id)]] : [],
    );
    return Object.fromEntries(ids) as Record<string, string>;
  }

  private draft(): Draft {
    const { flow, procedure, secrets } = this.compiled;
    return { flow, procedure, secrets, session: this.session, thumbnails: this.pictureIds() };
  }

  private publish(): void {
    if (this.isOver) return;
    this.compiled = this.compile();
    this.options.onChange(this.view(), this.draft());
    this.show();
  }

  private show(): void {
    const { flow, used } = this.compiled;
    const last =
      used.length > 1
        ? [...(flow.signIn?.steps ?? []), ...flow.steps].find(({ id }) => id === used.at(-1)?.id)
        : undefined;
    const examples = Object.fromEntries(flow.inputs.map(({ name, example }) => [name, example]));
    const status = this.status || (last ? sentenceText(last, examples) : '');
    const state = {
      mode: this.mode,
      testIdAttribute: this.options.testIdAttribute,
      canUndo: used.length > 1,
      status,
      place: this.place,
    };
    for (const tab of this.tabs) tab.show(state).catch(() => undefined);
  }

  private async closeBrowser(): Promise<void> {
    this.traffic.stop();
    if (this.isBorrowed) await Promise.all(this.tabs.map((tab) => within(LAST_ANSWER_MS, tab.page.close())));
    await within(10_000, this.browser.close());
  }
}

import type { Logger } from 'pino';
import { isWebAddress, originOf } from '../../shared/address';
import { LIMITS } from '../../shared/limits';
import type { RecordingView } from '../../shared/operations/recording';
import { sentenceText } from '../../shared/sentences';
import type { Box } from '../../shared/target';
import { warningFor } from '../../shared/warnings';
import type { Browsers } from '../browser/launch';
import type { PageScripts } from '../browser/scripts';
import { within } from '../browser/session';
import type { Caller, CropPicture } from '../host/types';
import type { Draft } from '../library/drafts';
import type { PictureStore } from '../library/pictures';
import type { Mode, PageFacts, Report, ToolbarPlace } from '../page/protocol';
import { Agenda } from './agenda';
import { type Compiled, type CompileOptions, compile } from './compile';
import {
  addEntry,
  type Deed,
  type Entry,
  type Happening,
  type Journal,
  newStepId,
  pageStepId,
  subjectOf,
} from './journal';
import type { RecordedTab } from './tab';
import { Thumbnails } from './thumbnails';
import { RecordingWindow, type WindowListener } from './window';

/** Changes are gathered for this long before the flow is compiled, stored and shown, and before the session is read. */
const GATHER_MS = { flow: 60, session: 200 };
/** A field's picture is taken once its text has been drawn, and a page's once it has had a moment to fill. */
const PICTURE_MS = { field: 350, page: 900 };
/** Going back this soon after a click, or closing this soon after an answer, is the page's own doing. */
const SCRIPTED_MS = { back: 150, close: 1000 };
const LAST_REPORTS_MS = 2000;
/** Room for the steps that compiling adds, such as changing tabs. */
const SPARE_STEPS = 10;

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

/** One recording: keeps the journal of what the person does, and the flow that it amounts to so far. */
export class Recording implements WindowListener {
  private readonly journal: Journal;
  private readonly thumbnails: Thumbnails;
  private readonly agenda: Agenda;
  private readonly notices: string[] = [];
  private compiled?: Compiled;
  private mode: Mode = 'recording';
  /** The last notice, until the next step. */
  private status = '';
  private hint = '';
  private place?: ToolbarPlace;
  private pausedAt?: string;

  private constructor(
    private readonly options: RecordingOptions,
    private readonly window: RecordingWindow,
  ) {
    const { exchanges, socketMessages } = window.traffic;
    this.journal = { entries: [], happenings: [], exchanges, socketMessages };
    this.thumbnails = new Thumbnails(options.pictures, options.cropPicture);
    this.agenda = new Agenda(options.log);
  }

  /** Resolves once the first page listens. */
  static async start(options: RecordingOptions): Promise<Recording> {
    const { browsers, caller, scripts, signIn, url } = options;
    const window = await RecordingWindow.open(browsers, caller, scripts.expression('capture'), signIn.session);
    const recording = new Recording(options, window);
    try {
      const tab = await window.firstTab(recording);
      const first = recording.record(tab, { kind: 'open', url }, performance.now(), { url });
      await tab.steer(url);
      if (first) recording.pictureLater(tab, first, PICTURE_MS.page);
      recording.publish();
      return recording;
    } catch (error) {
      recording.agenda.close();
      await window.close();
      throw error;
    }
  }

  view(): RecordingView {
    const { flow, signInSteps, previews } = this.compiled ?? this.compile();
    const { mode, options } = this;
    const warnings = flow.steps.flatMap((step) => {
      const warning = warningFor(step, flow.steps, flow.inputs);
      return warning ? `${sentenceText(step)}: ${warning}` : [];
    });
    const notices = [...new Set([...this.notices, ...warnings])];
    const thumbnails = this.thumbnails.of(flow.steps);
    return {
      mode,
      url: options.url,
      signInSteps,
      steps: flow.steps,
      inputs: flow.inputs,
      thumbnails,
      previews,
      notices,
    };
  }

  setMode(mode: Mode): void {
    const tab = this.currentTab();
    const [wasPaused, now] = [this.mode === 'paused', performance.now()];
    this.mode = mode;
    if (tab && mode === 'paused' && !wasPaused) {
      this.pausedAt = tab.url;
      // Being void, it only marks the moment after which nothing answers the last step.
      this.record(tab, { kind: 'open', url: tab.url }, now);
    } else if (tab && mode !== 'paused' && wasPaused && tab.url !== this.pausedAt && isWebAddress(tab.url)) {
      // Replay has to get to wherever the person went meanwhile.
      this.record(tab, { kind: 'open', url: tab.url }, now);
    }
    if (mode.startsWith('picking')) tab?.page.bringToFront().catch(() => undefined);
    this.publish();
  }

  setHint(text: string): void {
    this.hint = text;
    this.showToolbars();
  }

  undo(): void {
    const [before, last] = this.compile().used.slice(-2);
    if (!before || !last) return;
    this.status = `Taken out of the flow: ${this.lastSentence() ?? 'the last step'}`;
    const { entries } = this.journal;
    // A step gathered from several gestures ends with one that gives a value. The clicks after that only led up to the last step.
    const givesValue = ({ deed }: Entry): boolean =>
      /^(type|upload)$/.test(deed.kind) || ('choice' in deed && !!deed.choice);
    const endOfBefore = entries
      .slice(0, entries.indexOf(last))
      .findLastIndex((entry) => entry === before || givesValue(entry));
    for (const entry of entries.slice(endOfBefore + 1)) entry.void = true;
    const tab = this.window.tabs[last.tab];
    if (tab && tab.url !== last.url && isWebAddress(last.url)) tab.steer(last.url).catch(() => undefined);
    this.publish();
  }

  async stop(): Promise<Draft> {
    await this.window.answersSince(
      this.journal.entries.findLast(({ deed }) => /^(click|press|type)$/.test(deed.kind))?.at ?? Infinity,
    );
    // The page's reply comes after whatever it has reported before.
    await within(
      LAST_REPORTS_MS,
      (this.currentTab()?.readFacts() ?? Promise.resolve()).then(() => this.agenda.enqueue(() => undefined)),
    );
    this.agenda.close();
    const compiled = this.compile();
    await this.window.readSession(compiled.flow.sites, true);
    await this.window.close();
    this.thumbnails.keepOnly(compiled.flow.steps);
    return this.draft(compiled);
  }

  onReport(tab: RecordedTab, frameId: string, report: Report): void {
    const at = performance.now() - ('agoMs' in report ? report.agoMs : 0);
    if (this.agenda.isClosed) return;
    if (report.type === 'action') this.onAction(tab, frameId, report, at);
    else if (report.type === 'reaction')
      this.onHappening({ kind: 'reaction', added: report.added, busy: report.busy, tab: tab.index, at });
    else if (report.type === 'ready') this.onFrameReady(tab, frameId, report.page);
    else if (report.type === 'outcome') void this.agenda.enqueue(() => this.onOutcome(report.opener, report.shown));
    else if (report.type === 'notice') this.notice(report.text);
    else if (report.type === 'mode') void this.agenda.enqueue(() => this.setMode(report.mode));
    else if (report.type === 'moved') this.place = report.place;
    else void this.agenda.enqueue(() => (report.command === 'stop' ? this.options.onStop() : this.undo()));
  }

  onBrowserDeed(tab: RecordedTab, pending: Promise<Deed>, at: number, url: string): void {
    void this.agenda.enqueue(async () => {
      const deed = await pending;
      const last = this.journal.entries.at(-1);
      const followsClick = last?.deed.kind === 'click' && at - last.at < SCRIPTED_MS.back && last.url === url;
      const entry =
        deed.kind === 'history' && followsClick ? undefined : this.record(tab, deed, at, { url, page: undefined });
      if (entry) this.pictureLater(tab, entry, PICTURE_MS.page);
    });
  }

  onHappening(happening: Happening): void {
    this.journal.happenings.push(happening);
    const tab = this.window.tabs[happening.tab];
    if (tab && happening.kind === 'load') this.window.traffic.documentReplaced(tab.page);
    this.changed();
  }

  onTab(tab: RecordedTab, isPopup: boolean): void {
    if (isPopup) this.onHappening({ kind: 'tab', tab: tab.index, at: performance.now() });
    tab.page.on('download', () => this.onHappening({ kind: 'download', tab: tab.index, at: performance.now() }));
    this.thumbnails
      .watch(tab.page)
      .catch((error: unknown) => this.options.log.warn({ err: error }, 'no thumbnails for a tab'));
  }

  onTabClosed(tab: RecordedTab): void {
    const [last, at] = [this.journal.entries.at(-1), performance.now()];
    const answeredAt = this.journal.exchanges.findLast((exchange) => exchange.tab === tab.page)?.answeredAt ?? 0;
    const isAnswer =
      last?.tab === tab.index &&
      /^(click|press)$/.test(last.deed.kind) &&
      at - Math.max(last.at, answeredAt) < SCRIPTED_MS.close;
    if (isAnswer && tab.index > 0) this.onHappening({ kind: 'close', tab: tab.index, at });
  }

  onClosed(): void {
    if (!this.agenda.isClosed) this.options.onStop();
  }

  onTraffic(): void {
    this.changed();
  }

  private onOutcome(opener: string, shown: string): void {
    const entry = this.journal.entries.findLast(({ deed }) => 'choice' in deed && deed.choice?.opener === opener);
    if (entry) entry.shown = shown;
    this.changed();
  }

  private onFrameReady(tab: RecordedTab, frameId: string, page: PageFacts): void {
    if (tab.isMainFrame(frameId)) {
      tab.facts = page;
      void this.agenda.enqueue(() => {
        const last = this.journal.entries.at(-1);
        if (last && !subjectOf(last) && last.tab === tab.index) last.page ??= page;
      });
    }
    this.showToolbars();
    this.changed();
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
    void this.agenda.enqueue(async () => {
      const path = await pending;
      if (!path || path.frames.length > LIMITS.frameDepth) {
        this.notice('That was in a part of the page that ShowOnce cannot find again, so it is not a step.');
        return;
      }
      const entry = this.record(tab, action, at, {
        url,
        origin,
        page: facts,
        frames: path.frames.length > 0 ? path.frames : undefined,
      });
      const own = action.subject?.box;
      const box = own && { ...own, x: own.x + path.offset.x, y: own.y + path.offset.y };
      if (!entry || page.showsSecret || (action.kind === 'type' && action.field.secret)) return;
      const isFirstAfterSignIn =
        entry.at === at && this.compiled?.signInSteps.length && this.compiled.flow.steps.length === 1;
      if (isFirstAfterSignIn) this.thumbnails.keep(pageStepId(entry), frame, undefined, facts?.toolbar);
      if (/^(type|choose|check|scroll)$/.test(action.kind)) this.pictureLater(tab, entry, PICTURE_MS.field, box);
      else this.thumbnails.keep(entry.id, frame, box, facts?.toolbar);
    });
  }

  /** Undefined if it does not count: the recording is paused or full. */
  private record(tab: RecordedTab, deed: Deed, at: number, rest: Partial<Entry> = {}): Entry | undefined {
    const isFull = (this.compiled?.flow.steps.length ?? 0) >= LIMITS.steps - SPARE_STEPS;
    const isTooLong = deed.kind === 'type' && deed.value.length > LIMITS.valueChars;
    if (isFull)
      this.notice('This flow has as many steps as one can hold. Press Stop, and record the rest as another flow.');
    if (isTooLong) this.notice(`A text of more than ${LIMITS.valueChars} characters cannot be recorded.`);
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
    this.changed();
    if (entry.void) return undefined;
    this.status = '';
    return entry;
  }

  private pictureLater(tab: RecordedTab, entry: Entry, ms: number, box?: Box): void {
    const { url } = tab;
    this.agenda.later(`picture ${entry.id}`, ms, async () => {
      const facts = await tab.readFacts();
      if (this.agenda.isClosed || facts?.showsSecret) return;
      if (!subjectOf(entry) && entry === this.journal.entries.at(-1)) entry.page = facts;
      // Once the person has moved on, the screen shows something else.
      const movedOnAt = this.journal.entries.find(
        (other) => other.at > entry.at && (other.deed.kind === 'scroll' || tab.url !== url),
      )?.at;
      this.thumbnails.keep(entry.id, this.thumbnails.snap(tab.page, movedOnAt), box, facts?.toolbar);
      this.changed();
    });
  }

  private notice(text: string): void {
    if (this.mode === 'paused') return;
    if (!this.notices.includes(text)) this.notices.push(text);
    this.status = text;
    this.changed();
  }

  private changed(): void {
    this.agenda.soon('flow', GATHER_MS.flow, () => this.publish());
    this.agenda.soon('session', GATHER_MS.session, async () => {
      if (await this.window.readSession(this.compiled?.flow.sites ?? [], false)) this.publish();
    });
  }

  /** The tab of the last step, or the one that it opened. */
  private currentTab(): RecordedTab | undefined {
    const last = this.journal.entries.at(-1);
    const popup = this.journal.happenings.findLast(({ kind, at }) => kind === 'tab' && at >= (last?.at ?? 0));
    const { openTabs } = this.window;
    return openTabs.find((tab) => tab.index === (popup ?? last)?.tab) ?? openTabs[0];
  }

  private compile(): Compiled {
    const tab = this.currentTab() ?? this.window.tabs[0];
    const currentUrl = tab && isWebAddress(tab.url) ? tab.url : this.options.url;
    this.compiled = compile(this.journal, {
      ...this.options,
      currentUrl,
      currentPage: tab?.facts,
      now: performance.now(),
    });
    return this.compiled;
  }

  private draft({ flow, procedure, secrets }: Compiled): Draft {
    return { flow, procedure, secrets, session: this.window.session, thumbnails: this.thumbnails.of(flow.steps) };
  }

  private publish(): void {
    if (this.agenda.isClosed || this.journal.entries.length === 0) return;
    const draft = this.draft(this.compile());
    this.options.onChange(this.view(), draft);
    this.showToolbars();
  }

  private lastSentence(): string | undefined {
    if (!this.compiled || this.compiled.used.length < 2) return undefined;
    const { flow, used, signInSteps } = this.compiled;
    const last = [...signInSteps, ...flow.steps].find(({ id }) => id === used.at(-1)?.id);
    return last && sentenceText(last, Object.fromEntries(flow.inputs.map(({ name, example }) => [name, example])));
  }

  private showToolbars(): void {
    const last = this.lastSentence();
    const canUndo = (this.compiled?.used.length ?? 0) > 1;
    const status = this.status || (last ? `Recorded: ${last}` : '');
    const state = {
      mode: this.mode,
      testIdAttribute: this.options.testIdAttribute,
      canUndo,
      status,
      hint: this.hint,
      place: this.place,
    };
    for (const tab of this.window.openTabs) tab.show(state).catch(() => undefined);
  }
}

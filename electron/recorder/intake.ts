import type { Logger } from 'pino';
import { originOf } from '../../shared/address';
import { LIMITS } from '../../shared/limits';
import type { Mode, PageFacts, Report } from '../page/protocol';
import type { Redactor } from '../redact';
import type { Agenda } from './agenda';
import type { Compiled } from './compile';
import {
  addEntry,
  type Deed,
  type Entry,
  type Happening,
  isClickOrKey,
  type Journal,
  newStepId,
  subjectOf,
} from './journal';
import { StepPictures } from './pictures';
import { Previewing } from './previewing';
import { ReportClock } from './report-clock';
import type { RecordedTab } from './tab';
import type { Thumbnails } from './thumbnails';
import type { Toolbars } from './toolbars';
import type { RecordingWindow, WindowListener } from './window';

/** Going back this soon after a click, or closing this soon after an answer, is the page's own doing. */
const SCRIPTED_MS = { back: 150, close: 1000 };
/** Room for the steps that compiling adds, such as changing tabs. */
const SPARE_STEPS = 10;

export type Command = Extract<Report, { type: 'command' }>['command'];

export interface IntakeOwner {
  readonly compiled?: Compiled;
  /** Of the whole flow. */
  readonly stepCount: number;
  /** Knows the secrets that were typed or are stored, and the cookies as they are now. */
  redactor(): Promise<Redactor>;
  setMode(mode: Mode): void;
  /** A button of the toolbar was pressed. Closing the browser counts as Stop. */
  onCommand(command: Command): void;
  onChange(): void;
}

/** Writes into the journal what the browser and its pages report. */
export class Intake implements WindowListener {
  readonly journal: Journal;
  readonly pictures: StepPictures;
  readonly previewing: Previewing;
  /** What it turns down is not written at all, as the actions of a flow that is being replayed. */
  accepts: (deed: Deed) => boolean = () => false;
  private readonly clock = new ReportClock();

  constructor(
    private readonly owner: IntakeOwner,
    private readonly window: RecordingWindow,
    private readonly toolbars: Toolbars,
    private readonly agenda: Agenda,
    thumbnails: Thumbnails,
    private readonly log: Logger,
  ) {
    const { exchanges, socketMessages } = window.traffic;
    this.journal = { entries: [], happenings: [], exchanges, socketMessages, lines: [] };
    window.traffic.keepsReplies = true;
    this.pictures = new StepPictures(thumbnails, this.journal.entries, agenda, () => owner.onChange());
    this.previewing = new Previewing(toolbars, this.pictures, agenda, (mode) => owner.setMode(mode));
  }

  /** Forgets all that came before, and starts the journal with the page that the tab shows or is about to. */
  begin(tab: RecordedTab, url: string): Entry | undefined {
    for (const list of Object.values(this.journal)) list.length = 0;
    this.accepts = () => true;
    return this.record(tab, { kind: 'open', url }, performance.now(), { url, void: false });
  }

  onReport(tab: RecordedTab, frameId: string, report: Report): void {
    const at = this.clock.timeOf(report, frameId, performance.now());
    if (this.agenda.isClosed) return;
    // What is done now must not count later, when its turn in the queue comes.
    if (report.type === 'action' && !this.accepts(report.action)) return;
    if (report.type === 'action') this.onAction(tab, frameId, report, at);
    else if (report.type === 'reaction')
      this.onHappening({ kind: 'reaction', added: report.added, busy: report.busy, tab: tab.index, at });
    else if (report.type === 'lines') this.journal.lines.push({ ...report, tab: tab.index, at });
    else if (report.type === 'answered') void this.agenda.enqueue(() => this.onAnswered(tab));
    else if (report.type === 'ready') this.onFrameReady(tab, frameId, report.page);
    else if (report.type === 'outcome') void this.agenda.enqueue(() => this.onOutcome(report.opener, report.shown));
    else if (report.type === 'notice') this.notice(report.text);
    else if (report.type === 'mode') void this.agenda.enqueue(() => this.owner.setMode(report.mode));
    else if (report.type === 'edit') void this.agenda.enqueue(() => void this.previewing.edit(report.edit));
    else if (report.type === 'moved') this.toolbars.place = report.place;
    else void this.agenda.enqueue(() => this.owner.onCommand(report.command));
  }

  onBrowserDeed(tab: RecordedTab, pending: Promise<Deed>, at: number, url: string): void {
    if (!this.accepts({ kind: 'open', url })) return;
    void this.agenda.enqueue(async () => {
      const deed = await pending;
      const last = this.journal.entries.at(-1);
      const followsClick = last?.deed.kind === 'click' && at - last.at < SCRIPTED_MS.back && last.url === url;
      const entry =
        deed.kind === 'history' && followsClick ? undefined : this.record(tab, deed, at, { url, page: undefined });
      if (entry) this.pictures.ofPage(tab, entry);
    });
  }

  onHappening(happening: Happening): void {
    this.journal.happenings.push(happening);
    const tab = this.window.tabs[happening.tab];
    if (tab && happening.kind === 'load') this.window.traffic.documentReplaced(tab.page);
    this.owner.onChange();
  }

  onTab(tab: RecordedTab, isPopup: boolean): void {
    if (isPopup) this.onHappening({ kind: 'tab', tab: tab.index, at: performance.now() });
    tab.page.on('download', () => this.onHappening({ kind: 'download', tab: tab.index, at: performance.now() }));
    this.pictures.thumbnails
      .watch(tab.page, async () => tab.showsSecret(await this.owner.redactor()))
      .catch((error: unknown) => this.log.warn({ err: error }, 'no thumbnails for a tab'));
  }

  onTabClosed(tab: RecordedTab): void {
    void this.agenda.enqueue(() => this.previewing.onGone(tab));
    const [last, at] = [this.journal.entries.at(-1), performance.now()];
    const answeredAt = this.journal.exchanges.findLast((exchange) => exchange.tab === tab.page)?.answeredAt ?? 0;
    const isAnswer =
      last?.tab === tab.index && isClickOrKey(last.deed) && at - Math.max(last.at, answeredAt) < SCRIPTED_MS.close;
    if (isAnswer && tab.index > 0) this.onHappening({ kind: 'close', tab: tab.index, at });
  }

  onClosed(): void {
    if (!this.agenda.isClosed) this.owner.onCommand('stop');
  }

  onTraffic(): void {
    this.owner.onChange();
  }

  private onAnswered(tab: RecordedTab): void {
    const last = this.journal.entries.at(-1);
    if (last?.tab === tab.index && isClickOrKey(last.deed)) last.isAnswered = true;
    this.owner.onChange();
  }

  private onOutcome(opener: string, shown: string): void {
    const entry = this.journal.entries.findLast(({ deed }) => 'choice' in deed && deed.choice?.opener === opener);
    if (entry) entry.shown = shown;
    this.owner.onChange();
  }

  private onFrameReady(tab: RecordedTab, frameId: string, page: PageFacts): void {
    void this.agenda.enqueue(() => this.previewing.onGone(tab, frameId));
    if (tab.isMainFrame(frameId)) {
      tab.facts = page;
      void this.agenda.enqueue(() => {
        const last = this.journal.entries.at(-1);
        if (last && !subjectOf(last) && last.tab === tab.index) last.page ??= page;
      });
    }
    void this.toolbars.show();
    this.owner.onChange();
  }

  private onAction(
    tab: RecordedTab,
    frameId: string,
    { action, page, origin }: Extract<Report, { type: 'action' }>,
    at: number,
  ): void {
    if (tab.isMainFrame(frameId)) tab.facts = page;
    const { url, facts } = tab;
    const frame = this.pictures.thumbnails.snap(tab.page);
    const pending = tab.pathTo(frameId);
    void this.agenda.enqueue(async () => {
      const path = await pending;
      const isLost = !path || path.frames.length > LIMITS.frameDepth;
      const asking = action.kind === 'read' ? action.asking : undefined;
      const edited = asking && this.previewing.entryOf(asking);
      if (edited) edited.deed = action;
      else if (isLost)
        this.notice('That was in a part of the page that ShowOnce cannot find again, so it is not a step.');
      const frames = path?.frames.length ? path.frames : undefined;
      const entry = edited ?? (isLost ? undefined : this.record(tab, action, at, { url, origin, page: facts, frames }));
      const { x, y } = path?.offset ?? { x: 0, y: 0 };
      const own = action.subject?.box;
      const box = own && { ...own, x: own.x + x, y: own.y + y };
      if (asking) this.previewing.show({ ...asking, y: asking.y + y }, { tab, frameId, box }, entry);
      if (!entry || edited || page.showsSecret || (action.kind === 'type' && action.field.secret)) return;
      const sight = { frame, box, toolbar: facts?.toolbar };
      const { compiled } = this.owner;
      if (entry.at === at && compiled?.signInSteps.length && compiled.flow.steps.length === 1)
        this.pictures.ofLanding(entry, sight);
      this.pictures.ofAction(tab, entry, sight);
    });
  }

  /** Undefined if it does not count: the recording is paused or full. */
  record(tab: RecordedTab, deed: Deed, at: number, rest: Partial<Entry> = {}): Entry | undefined {
    if (!this.accepts(deed)) return undefined;
    const isFull = this.owner.stepCount >= LIMITS.steps - SPARE_STEPS;
    const isTooLong = deed.kind === 'type' && deed.value.length > LIMITS.valueChars;
    if (isFull)
      this.notice('This flow has as many steps as one can hold. Press Stop, and record the rest as another flow.');
    if (isTooLong) this.notice(`A text of more than ${LIMITS.valueChars} characters cannot be recorded.`);
    const { mode } = this.toolbars;
    const isLookingAround = mode === 'previewing' && deed.kind === 'scroll';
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
      void: mode === 'paused' || isLookingAround || isFull || isTooLong,
      ...rest,
    });
    this.owner.onChange();
    if (entry.void) return undefined;
    this.toolbars.status = '';
    return entry;
  }

  /** The tab of the last step, or the one that it opened. */
  currentTab(): RecordedTab | undefined {
    const last = this.journal.entries.at(-1);
    const popup = this.journal.happenings.findLast(({ kind, at }) => kind === 'tab' && at >= (last?.at ?? 0));
    const { openTabs } = this.window;
    return openTabs.find((tab) => tab.index === (popup ?? last)?.tab) ?? openTabs[0];
  }

  private notice(text: string): void {
    this.toolbars.notice(text);
    this.owner.onChange();
  }
}

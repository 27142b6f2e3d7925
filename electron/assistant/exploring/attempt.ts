/** What the model does in one sitting. An action's entries stay in the recorder's journal only if it succeeds. */
import { setTimeout as sleep } from 'node:timers/promises';
import { isWebAddress, originOf } from '../../../shared/address';
import { quoteList } from '../../../shared/inputs';
import { AppError, toProblem } from '../../../shared/problem';
import type { Target } from '../../../shared/target';
import type { FlowDetail } from '../../../shared/views';
import { isWrite } from '../../changes/requests';
import { type Entry, newStepId, type Deed as Recorded, subjectOf } from '../../recorder/journal';
import { Consent, type Deed } from './consent';
import { type Aimed, Sight } from './sight';
import type { Sitting } from './sitting';
import type { Origin } from './starting';

const NEW_TAB_MS = 10_000;

export class Attempt {
  readonly sight: Sight;
  readonly consent: Consent;
  /** Set if it goes on from a flow. */
  origin?: Origin;
  /** For the journal. */
  start = '';
  isStarted = false;
  /** Of the secrets that the caller gave. */
  secretNames: string[] = [];
  /** The dropdown whose list stayed open after the last choice. */
  leftOpen?: Aimed;
  /** What it last saved. */
  saved?: FlowDetail;
  /** What the model said that it was doing, by entry. */
  readonly intents = new Map<string, string>();
  /** Where the last step ended, if something that is no step has led away from there. */
  private strayedFrom?: string;

  constructor(
    readonly sitting: Sitting,
    numbers: { next: number },
    /** The drafts that the model has saved, in this attempt or an earlier one, by name. */
    readonly drafts: Map<string, FlowDetail>,
  ) {
    this.sight = new Sight(sitting, numbers);
    this.consent = new Consent(sitting);
  }

  get entries(): Entry[] {
    return this.sitting.recording.intake.journal.entries;
  }

  /** Writes down what no page reports. */
  note(deed: Recorded, frames?: Target['frames']): void {
    this.sitting.recording.intake.record(this.sitting.tab, deed, performance.now(), { frames });
  }

  /** Does something that is a step, and waits for the page, or the tab that it opens, to answer. */
  async step(
    deed: Deed & { moves?: 'open' | 'history' },
    signal: AbortSignal,
    work: () => Promise<unknown>,
  ): Promise<void> {
    const { sitting, entries } = this;
    await this.consent.before(deed, signal);
    if (!deed.moves) this.rejoin();
    const [from, since, { url }] = [entries.length, performance.now(), sitting.tab];
    const last = { ...entries.at(-1) };
    try {
      await this.answered(signal, work);
    } catch (error) {
      await this.leaveNoStep(from, since, url);
      // Typing in the same field again is folded into the entry before.
      Object.assign(entries[from - 1] ?? {}, last);
      throw this.withDoubt(error, deed, since);
    } finally {
      this.consent.after();
      if (!sitting.dialog) await sitting.letGo();
    }
    // Going back from where a failed action led only undoes that.
    if (deed.moves === 'history' && this.strayedFrom) await this.leaveNoStep(from, since, url);
    else this.strayedFrom = undefined;
    this.dropRepeatedHovers(from);
  }

  /** Does something that must not become a step. */
  async aside<T>(work: () => Promise<T>): Promise<T> {
    const [from, since, { url }] = [this.entries.length, performance.now(), this.sitting.tab];
    try {
      return await work();
    } finally {
      await this.leaveNoStep(from, since, url);
    }
  }

  /** Call before anything is recorded: replay has to get to the page that the browser has strayed to. */
  rejoin(): void {
    const { url } = this.sitting.tab;
    if (this.strayedFrom !== undefined && this.strayedFrom !== url && isWebAddress(url))
      this.note({ kind: 'open', url });
    this.strayedFrom = undefined;
  }

  private async answered(signal: AbortSignal, work: () => Promise<unknown>): Promise<void> {
    const { sitting } = this;
    const { stage } = sitting;
    const { session } = stage.current.world;
    const tabsBefore = stage.tabs.length;
    let opensTab = false;
    const onOpen = (): void => {
      opensTab = true;
    };
    session.on('Page.windowOpen', onOpen);
    try {
      await work().catch((error: unknown) => {
        // A pop-up may close itself when its work is done.
        if (!stage.current.page.isClosed() || sitting.isGone) throw error;
      });
      while (await this.consent.release(signal)) await sitting.settle(signal);
    } finally {
      session.off('Page.windowOpen', onOpen);
    }
    if (sitting.dialog) return;
    const giveUpAt = performance.now() + NEW_TAB_MS;
    const isAwaited = (): boolean => opensTab && stage.tabs.length === tabsBefore && stage.downloads.length === 0;
    while (isAwaited() && !stage.fault && performance.now() < giveUpAt) await sleep(20, undefined, { signal });
    if (stage.fault) throw stage.fault;
    await sitting.recording.catchUp(sitting.tab);
    if (stage.tabs.length > tabsBefore || stage.current.page.isClosed()) {
      await sitting.toTab();
      await sitting.settle(signal);
      sitting.notes.push(
        `You are now in tab ${sitting.tab.index + 1}. navigate_to_url with "tab 1" goes to the first.`,
      );
    }
    const names = stage.downloads.splice(0).map((download) => download.suggestedFilename());
    if (names.length > 0) sitting.notes.push(`It downloaded ${quoteList(names)}. The flow will return that file.`);
  }

  private async leaveNoStep(from: number, since: number, url: string): Promise<void> {
    const { sitting, entries } = this;
    if (!sitting.dialog) await sitting.recording.catchUp(sitting.tab);
    for (const entry of entries.slice(from)) entry.void = true;
    // Being void, it only marks the moment after which nothing answers the last step.
    const marker = { id: newStepId(), at: since, tab: sitting.tab.index, url, origin: '', void: true };
    entries.splice(from, 0, { ...marker, deed: { kind: 'open', url } });
    if (sitting.tab.url !== url) this.strayedFrom ??= url;
    if (sitting.tab.url === this.strayedFrom) this.strayedFrom = undefined;
  }

  private withDoubt(error: unknown, { intent }: Deed, since: number): unknown {
    const { stage, recording } = this.sitting;
    stage.fault = undefined;
    const problem = toProblem(error);
    const hasSent = stage.traffic.exchanges.some(
      (sent) =>
        sent.startedAt >= since &&
        sent.method !== 'GET' &&
        !(problem.code === 'off_site' && originOf(sent.url) === problem.site) &&
        !((sent.status ?? 0) >= 400 && (sent.status ?? 0) < 500) &&
        isWrite(sent, intent, recording.compiled?.flow.sites ?? []),
    );
    if (!hasSent || problem.code === 'stopped') return error;
    const advice = 'A change was sent to the site, and may have been made. Look before you repeat it.';
    return AppError.from({ ...problem, advice, blames: 'values' });
  }

  /** Capture reports the hover that opened a menu once its entry is clicked, and the model's own is there already. */
  private dropRepeatedHovers(from: number): void {
    const { entries } = this;
    const earlier = entries.slice(
      entries.findLastIndex(({ deed }, at) => at < from && deed.kind !== 'hover') + 1,
      from,
    );
    const keys = earlier.filter((entry) => !entry.void).map((entry) => subjectOf(entry)?.key);
    const isRepeat = (entry: Entry): boolean => entry.deed.kind === 'hover' && keys.includes(subjectOf(entry)?.key);
    entries.push(...entries.splice(from).filter((entry) => !isRepeat(entry)));
  }
}

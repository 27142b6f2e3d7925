/** One attempt at a task: a recording whose pages are worked by replay's own steps. */
import type { Dialog } from 'playwright';
import { isWebAddress, originOf } from '../../../shared/address';
import { DEFAULT_TIME_LIMITS, FLOW_FORMAT, FLOW_FORMAT_VERSION, type Flow } from '../../../shared/flow';
import type { Values } from '../../../shared/inputs';
import { AppError } from '../../../shared/problem';
import type { RunResult } from '../../../shared/run';
import type { Step } from '../../../shared/steps';
import { within } from '../../browser/session';
import type { World } from '../../browser/world';
import type { RecordingParts } from '../../host/recording-service';
import type * as Exploring from '../../page/entries/exploring';
import { newStepId } from '../../recorder/journal';
import { Recording } from '../../recorder/recording';
import type { RecordedTab } from '../../recorder/tab';
import type { Redactor } from '../../redact';
import type { Keyring } from '../../replay/keyring';
import { Stage } from '../../replay/stage';
import { StepRunner } from '../../replay/step';
import { browserClosed, type RunContext } from '../../replay/step-context';
import { guardOwnServer } from './own-server';
import { ownServerRefusal, siteRefusal } from './sites';
import type { ExplorationOptions } from './types';

const STEP_SECONDS = 20;
const ANSWER_MS = 2000;
/** Exploring has no use for a flow's other parts, which a stage and its steps still ask for. */
const BLANK: Omit<Flow, 'sites'> = {
  format: FLOW_FORMAT,
  formatVersion: FLOW_FORMAT_VERSION,
  name: 'exploring',
  title: 'Exploring',
  description: '',
  inputs: [],
  steps: [],
  browser: { width: 1280, height: 800, locale: 'en-US', timeZone: 'UTC', visible: false },
  timeLimits: DEFAULT_TIME_LIMITS,
};

export type StepBody<S = Step> = S extends Step ? Omit<S, 'id'> : never;

export interface Setting {
  parts: RecordingParts;
  options: ExplorationOptions;
  /** The page where it starts. */
  url: string;
  keyring: Keyring;
  like?: Flow['browser'];
}

export interface Performing {
  seconds?: number;
  /** For the step's placeholders. */
  values?: Values;
  /** What a `secret` step types. */
  secret?: () => string | undefined;
  /** It follows a step like itself, which has opened its dropdown. */
  isOpen?: boolean;
}

export class Sitting {
  readonly stage: Stage;
  /** The browser's own box that waits for an answer. */
  dialog?: Dialog;
  /** For the model, with the next reply. */
  readonly notes: string[] = [];
  isWithPerson = false;
  private interrupt?: () => void;
  private refreshGuard?: () => Promise<void>;
  private readonly run: RunContext;
  private readonly runner: StepRunner;

  private constructor(
    readonly setting: Setting,
    readonly recording: Recording,
  ) {
    const { parts, url } = setting;
    const { window } = recording;
    const flow = { ...BLANK, sites: [originOf(url)] };
    const redactor = (): Promise<Redactor> => this.redactor();
    const refusalOf = (to: string): AppError | undefined => (this.isWithPerson ? undefined : this.refusalOf(to));
    this.stage = new Stage({
      context: window.context,
      source: window,
      flow,
      scripts: parts.scripts,
      redactor,
      refusalOf,
    });
    this.run = {
      flow,
      values: {},
      stage: this.stage,
      files: parts.filePlaces(),
      signal: AbortSignal.abort(),
      result: {},
      partial: new Set(),
      rowLimit: 1000,
      secretFor: () => undefined,
      redactor,
      onNote: (_id, note) => this.notes.push(note),
    };
    this.runner = new StepRunner(this.run);
  }

  /** A browser with a blank tab, in which nothing is recorded yet. */
  static async open(setting: Setting): Promise<Sitting> {
    const { parts, options, keyring } = setting;
    let sitting: Sitting | undefined;
    const recording = await Recording.open({
      ...parts,
      ...setting,
      caller: options.caller,
      signIn: keyring.signIn,
      isDriven: true,
      isApart: true,
      isHidden: !options.isVisible,
      testIdAttribute: parts.library.settings.all().testIdAttribute,
      pictures: parts.library.pictures,
      cropPicture: parts.platform.cropPicture,
      onChange: () => undefined,
      onStop: () => (sitting?.isGone ? options.onClosed?.() : options.onHandBack?.()),
    });
    try {
      sitting = new Sitting(setting, recording);
      await sitting.prepare();
      return sitting;
    } catch (error) {
      await recording.discard();
      throw error;
    }
  }

  get flow(): Flow {
    return this.run.flow;
  }

  get isGone(): boolean {
    const { window } = this.recording;
    return window.openTabs.length === 0 || !window.context.browser()?.isConnected();
  }

  get tab(): RecordedTab {
    const tab = this.recording.window.tabs.find(({ page }) => page === this.stage.current.page);
    if (!tab) throw browserClosed();
    return tab;
  }

  get world(): World<typeof Exploring> {
    const { world } = this.tab;
    if (!world) throw browserClosed();
    // A driven recording's tabs have the larger bundle.
    return world as unknown as World<typeof Exploring>;
  }

  refusalOf(url: string): AppError | undefined {
    return siteRefusal(this.setting.options, url);
  }

  async redactor(): Promise<Redactor> {
    const recorded = await this.recording.redactor();
    const cookies = await within(ANSWER_MS, this.recording.window.context.cookies());
    const stored = this.setting.keyring.redactor(cookies ?? []);
    return (data) => stored(recorded(data));
  }

  /** From now on the browser's boxes wait for the model, and not for a step's recorded answers. */
  takeDialogs(): void {
    this.stage.takeDialog = (dialog) => {
      if (this.isWithPerson) return;
      this.dialog = dialog;
      this.pause();
    };
  }

  /** Ends the step in progress without a fault: its page waits for something that only a later call can give. */
  pause(): void {
    this.interrupt?.();
  }

  /** Undefined if the page came to wait for something first. */
  unlessPaused<T>(work: Promise<T>): Promise<T | undefined> {
    const interrupted = new Promise<undefined>((resolve) => {
      this.interrupt = () => resolve(undefined);
    });
    return Promise.race([work, interrupted]);
  }

  /** Call when an action is over: the page's own scripts count for nothing again. */
  async letGo(): Promise<void> {
    const { world } = this;
    await within(ANSWER_MS, Promise.all(world.frameIds.map((id) => world.call(id, 'letGo'))));
  }

  async setWithPerson(isWithPerson: boolean): Promise<void> {
    const { recording } = this;
    this.isWithPerson = isWithPerson;
    this.dialog = undefined;
    recording.toolbars.isHidden = !isWithPerson;
    recording.setMode('recording');
    if (isWithPerson) return this.tab.page.bringToFront();
    await Promise.all([recording.catchUp(), within(ANSWER_MS, recording.toolbars.show())]);
    if (!this.isGone) await this.toTab(recording.intake.currentTab());
  }

  /** Call before each action. A page that is stuck in a script would answer no question, ever. */
  async ready(needsPage: boolean): Promise<void> {
    await this.refreshGuard?.();
    if (this.stage.fault) this.notes.push(`Meanwhile: ${this.stage.fault.message}`);
    this.stage.fault = undefined;
    if (this.stage.current.page.isClosed()) await this.toTab();
    if (!needsPage || this.dialog) return;
    const answer = this.world.call(this.world.mainFrameId, 'letGo').then(() => true);
    if (!(await within(STEP_SECONDS * 1000, this.unlessPaused(answer))))
      throw new AppError('timeout', 'The page does not respond.', { advice: 'start_exploring opens a fresh browser.' });
  }

  /** Without a tab, to the newest. */
  async toTab(wanted?: RecordedTab): Promise<void> {
    const tabs = await Promise.all(this.stage.tabs.map((tab) => tab.catch(() => undefined)));
    const index = tabs.findLastIndex((tab) => tab && !tab.page.isClosed() && (!wanted || tab.page === wanted.page));
    if (index < 0) throw browserClosed();
    await this.stage.switchTo(index);
  }

  /** Does the step as a run would, and waits for the page's answer. Gives what it read. */
  async perform(body: StepBody, signal: AbortSignal, how: Performing = {}): Promise<RunResult> {
    const step = { id: newStepId(), ...body } as Step;
    const paused = new AbortController();
    const result: RunResult = {};
    // The flow has a copy, so that the step is not healed: the element is the one that the model saw, or none.
    const copy = structuredClone(step);
    const visited = this.recording.window.openTabs.map(({ url }) => url).filter(isWebAddress);
    Object.assign(this.run, {
      flow: {
        ...BLANK,
        sites: [...new Set([...this.run.flow.sites, ...visited.map(originOf)])],
        steps: how.isOpen ? [{ ...copy, id: 'before' }, copy] : [copy],
        timeLimits: { ...BLANK.timeLimits, stepSeconds: how.seconds ?? STEP_SECONDS },
      },
      files: this.setting.parts.filePlaces(),
      signal: AbortSignal.any([signal, paused.signal]),
      secretFor: () => how.secret?.(),
    } satisfies Partial<RunContext>);
    const work = this.runner.perform({
      step,
      following: [],
      endsItem: false,
      stops: [],
      scope: { values: how.values ?? {}, result, rowLimit: this.run.rowLimit },
      changes: false,
      onBegin: () => undefined,
      onProgress: () => undefined,
    });
    try {
      await this.unlessPaused(work);
      return result;
    } finally {
      paused.abort(new AppError('stopped', 'The step has ended.'));
    }
  }

  /** Waits for the answer to something that no step did. */
  async settle(signal: AbortSignal): Promise<void> {
    const tabs = await Promise.all(this.stage.tabs.map((tab) => tab.catch(() => undefined)));
    await this.perform({ kind: 'tab', index: tabs.indexOf(this.stage.current) }, signal);
  }

  async close(): Promise<void> {
    await this.stage.release();
    await this.recording.discard();
  }

  private async prepare(): Promise<void> {
    const browser = this.recording.window.context.browser();
    if (!browser) throw browserClosed();
    this.refreshGuard = await guardOwnServer(browser, (frameId) => {
      if (frameId === this.stage.current.world.mainFrameId) this.stage.fault ??= ownServerRefusal();
    });
    await this.refreshGuard();
    await this.stage.openTab();
  }
}

import type { Values } from '../../shared/inputs';
import { mayChange } from '../../shared/lead-in';
import type { TakenTurn } from '../../shared/omissions';
import { toProblem } from '../../shared/problem';
import { PAGE_CONTENT_RESULT } from '../../shared/results';
import type { StepState } from '../../shared/run';
import { isCheck, namesUsed, type Step } from '../../shared/steps';
import { Findings, type Scope } from './findings';
import type { Gate } from './gate';
import type { Keyring } from './keyring';
import { complaintsOf, looksSignedOut } from './signed-out';
import { SigningIn } from './signing-in';
import type { Tab } from './stage';
import { isLeftOut, type StepPlan, StepRunner } from './step';
import type { RunContext } from './step-context';
import type { Stop } from './stops';
import { type Item, itemWords, stepsUpTo, type Turn, turnsOf } from './turns';
import { readPageContent } from './values';
import { WriteWatch } from './write-watch';

/** How far a step looks ahead, past checks and steps that may be skipped, for what depends on it. */
const LOOK_AHEAD = 30;

export interface TaskHooks {
  onStep(id: string, state: StepState): void;
  onProgress?(id: string, progress: string | undefined): void;
  /** The step now has other values than the caller's: an item of a list, or something that was read. */
  onValues?(step: Step, values: Values): Promise<void> | void;
  /** The task's next step waits for this. No time limit of the step runs meanwhile. */
  beforeStep?(step: Step, context: RunContext): Promise<void>;
  /** Given if the first change waits for the person. */
  gate?: Gate;
  /** Throws if this run may not sign in. */
  beforeSignIn?(): void;
  /** A step that changes something is about to begin. */
  onWrite(): void;
}

/** A step that changes something and has begun. */
export interface Write {
  step: Step;
  values: Values;
  item?: Item;
  since: number;
  answered: boolean;
}

class SignedOut extends Error {}

/** The stops that come straight after a turn, with only other checks between. */
function stopsAfter({ item }: Turn, following: Turn[], values: Values): Stop[] {
  const end = following.findIndex((turn) => !isCheck(turn.step) || (turn.item && turn.item !== item));
  return following
    .slice(0, end < 0 ? undefined : end)
    .flatMap(({ step }) => (step.kind === 'stop' && !isLeftOut(step, values) ? [step] : []));
}

/** The order of a run: the task, and signing in first if the session turns out not to hold. */
export class Task {
  /** The step in progress, or the last one, and the item that it is repeated for. */
  step?: Step;
  item?: Item;
  readonly writes: Write[] = [];
  /** The task's turns so far. */
  taken: TakenTurn[] = [];
  readonly watch: WriteWatch;
  private readonly steps: StepRunner;
  private readonly signingIn: SigningIn;
  /** The tabs as they were when the present item began. */
  private tabsBefore?: { count: number; current: Tab };

  constructor(
    private readonly context: RunContext,
    keyring: Keyring,
    private readonly hooks: TaskHooks,
  ) {
    this.watch = new WriteWatch(context);
    this.steps = new StepRunner(context, this.watch);
    this.signingIn = new SigningIn(context, keyring, {
      perform: (step, next) => this.perform({ step }, next ? [{ step: next }] : [], context),
      report: (steps, state) => this.report(steps, state),
      blame: (step) => {
        this.step = step;
      },
    });
  }

  /** With `upTo`, it ends after the step of that id. */
  async run(hasSession: boolean, upTo?: string): Promise<void> {
    const { flow, values, result } = this.context;
    const turns = turnsOf(flow.steps, values, upTo);
    const signInSteps = (flow.signIn?.steps ?? []).filter((step) => !step.off);
    const canSignIn = signInSteps.length > 0 && turns.length > 0;
    const held = (hasSession || !canSignIn) && (await this.tryTask(turns, upTo, canSignIn));
    if (!held) {
      this.report(flow.steps, 'waiting');
      this.hooks.beforeSignIn?.();
      await this.signingIn.signIn(signInSteps);
      const hasHardlyBegun = (): boolean => this.writes.length === 0 && this.taken.length <= 1;
      await this.signingIn.proveBy(this.tryTask(turns, upTo, false), signInSteps, hasHardlyBegun);
    }
    if (!upTo && !flow.steps.some((step) => !step.off && (step.kind === 'read' || step.download))) {
      await this.steps.clearPage();
      result[PAGE_CONTENT_RESULT] = turns.length > 0 ? await readPageContent(this.context) : '';
    }
  }

  /** What the page complains of, to add to a failure. */
  complaints(): Promise<string[]> {
    return complaintsOf(this.context);
  }

  private report(steps: Step[], state: StepState): void {
    for (const step of steps) this.hooks.onStep(step.id, state);
  }

  private async perform(turn: Turn, following: Turn[], { values, result, rowLimit }: Scope): Promise<StepState> {
    const { step, item } = turn;
    const changes = mayChange(this.context.flow, step);
    const progress = (words?: string): void =>
      this.hooks.onProgress?.(step.id, [item && itemWords(item), words].filter(Boolean).join(' · ') || undefined);
    let write: Write | undefined;
    let began: number | undefined;
    const noteWrite = (since: number): void => {
      this.hooks.onWrite();
      write = { step, values, item, since, answered: false };
      this.writes.push(write);
    };
    const noteUnmarked = (): void => {
      if (began && !write && this.watch.unmarked(began).some(({ isSure }) => isSure)) noteWrite(began);
    };
    // Before approval such a request is kept back, which shows only afterwards.
    if (!this.hooks.gate) this.watch.onSend(noteUnmarked);
    await this.watch.ready();
    this.step = step;
    this.hooks.onStep(step.id, 'running');
    const plan: StepPlan = {
      step,
      following: following.map((each) => each.step),
      // Nothing that is done for one item may still be under way when the next begins.
      endsItem: item !== undefined && following[0]?.item !== item,
      stops: stopsAfter(turn, following, values),
      scope: { values, result, rowLimit },
      changes,
      onProgress: progress,
      onBegin: () => {
        if (began) return;
        const now = performance.now();
        if (changes) noteWrite(now);
        began = now;
        this.watch.begin(step, changes);
      },
    };
    const perform = (isHeld?: boolean) => this.steps.perform({ ...plan, isHeld });
    const state = await (this.hooks.gate?.pass(step, values, this.context, perform) ?? perform()).finally(noteUnmarked);
    if (write) write.answered = true;
    progress();
    this.hooks.onStep(step.id, state);
    return state;
  }

  private async takeTurn(turn: Turn, following: Turn[], findings: Findings): Promise<StepState> {
    const { step, item } = turn;
    const { values } = this.context;
    this.step = step;
    if (item !== this.item) await this.beginItem(item);
    const scope = findings.scopeFor(turn);
    if (namesUsed(step).some((name) => scope.values[name] !== values[name]))
      await this.hooks.onValues?.(step, scope.values);
    if (!isLeftOut(step, scope.values)) await this.hooks.beforeStep?.(step, { ...this.context, ...scope });
    const state = await this.perform(turn, following, scope);
    this.taken.push({ stepId: step.id, item: item?.text, skipped: state === 'skipped' });
    findings.keep(turn, scope);
    if (item && item.number === item.count && following[0]?.item !== item) {
      for (const each of item.steps) {
        await this.hooks.onValues?.(each, findings.valuesFor({}));
        this.hooks.onProgress?.(each.id, item.count === 1 ? 'For 1 item' : `For each of ${item.count} items`);
      }
    }
    return state;
  }

  /** Steps name tabs by number, so each item starts with the tabs that the first one had. */
  private async beginItem(item: Item | undefined): Promise<void> {
    const { stage } = this.context;
    this.item = item;
    if (!item) return;
    this.report(item.steps, 'waiting');
    for (const { id } of item.steps) this.hooks.onProgress?.(id, itemWords(item));
    if (item.number === 1 || !this.tabsBefore) {
      this.tabsBefore = { count: stage.tabs.length, current: stage.current };
      return;
    }
    this.steps.forgetEarlierAnswers();
    const { count, current } = this.tabsBefore;
    const tabs = await Promise.all(stage.tabs.map((tab) => tab.catch(() => undefined)));
    if (stage.current !== current && !current.page.isClosed()) await stage.switchTo(tabs.indexOf(current));
    stage.tabs.length = count;
    await Promise.all(tabs.slice(count).map((tab) => tab?.page.close()));
  }

  /** False if the session did not hold. Starting again is safe only while nothing has been changed. */
  private async tryTask(turns: Turn[], upTo: string | undefined, maySignIn: boolean): Promise<boolean> {
    const { flow, stage, signal, values } = this.context;
    const began = performance.now();
    this.taken = [];
    const findings = new Findings(this.context, stepsUpTo(flow.steps, upTo));
    this.report(
      flow.steps.filter((step) => turnsOf([step], values).length === 0),
      'skipped',
    );
    try {
      for (const [index, turn] of turns.entries()) {
        const { kind, effects } = turn.step;
        const state = await this.takeTurn(turn, turns.slice(index + 1, index + 1 + LOOK_AHEAD), findings);
        const mayHaveMoved =
          state === 'done' && (kind === 'open' || effects?.page !== undefined || effects?.requests !== undefined);
        if (maySignIn && this.writes.length === 0 && mayHaveMoved && (await looksSignedOut(this.context, began, false)))
          throw new SignedOut();
        if (maySignIn && index === 0) this.report(flow.signIn?.steps ?? [], 'skipped');
      }
      this.item = undefined;
      return true;
    } catch (error) {
      if (!maySignIn || this.writes.length > 0 || signal.aborted || toProblem(error).code === 'stopped') throw error;
      if (!(error instanceof SignedOut) && !(await looksSignedOut(this.context, began, true))) throw error;
      this.item = undefined;
      stage.fault = undefined;
      await stage.switchTo(0);
      stage.tabs.length = 1;
      return false;
    }
  }
}

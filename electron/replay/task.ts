import { originOf } from '../../shared/address';
import { quoteList } from '../../shared/inputs';
import { AppError, toProblem } from '../../shared/problem';
import { PAGE_CONTENT_RESULT } from '../../shared/results';
import type { StepState } from '../../shared/run';
import type { Step } from '../../shared/steps';
import { within } from '../browser/session';
import { isSameSite } from '../browser/traffic';
import type { Keyring } from './keyring';
import { withValues } from './locate';
import { StepRunner } from './step';
import type { RunContext } from './step-context';
import { readPageContent } from './values';

/** How long a page that has just failed a step is given to say why. */
const QUESTION_MS = 1000;

export interface TaskHooks {
  onStep(id: string, state: StepState): void;
  onProgress?(id: string, progress: string): void;
  /** A step that changes something is about to begin. */
  onWrite(): void;
}

class SignedOut extends Error {}

function isAt(step: Step | undefined, url: string): boolean {
  return step?.kind === 'open' && step.url.split('?')[0] === url.split('?')[0];
}

/** The order of a run: the task, and signing in first if the session turns out not to hold. */
export class Task {
  /** The step in progress, or the last one. */
  step?: Step;
  /** The last step that changes something and has begun, and whether the site has answered it. */
  write?: { step: Step; since: number; answered: boolean };
  private readonly steps: StepRunner;

  constructor(
    private readonly context: RunContext,
    private readonly keyring: Keyring,
    private readonly hooks: TaskHooks,
  ) {
    this.steps = new StepRunner(context);
  }

  /** With `upTo`, it ends after the step of that id. */
  async run(hasSession: boolean, upTo?: string): Promise<void> {
    const { flow, result } = this.context;
    const signInSteps = flow.signIn?.steps ?? [];
    const canSignIn = signInSteps.length > 0;
    const held = (hasSession || !canSignIn) && (await this.tryTask(canSignIn, upTo));
    if (!held) {
      this.report(flow.steps, 'waiting');
      await this.signIn(signInSteps);
      await this.tryTask(false, upTo);
    }
    if (!upTo && !flow.steps.some((step) => step.kind === 'read' || step.download))
      result[PAGE_CONTENT_RESULT] = await readPageContent(this.context);
  }

  /** What the page complains of, to add to a failure. */
  async complaints(): Promise<string[]> {
    const { world } = this.context.stage.current;
    return (await within(QUESTION_MS, world.call(world.mainFrameId, 'newComplaints'))) ?? [];
  }

  private report(steps: Step[], state: StepState): void {
    for (const step of steps) this.hooks.onStep(step.id, state);
  }

  private changes(step: Step): boolean {
    const { readOnly, steps } = this.context.flow;
    if (readOnly === true || !steps.includes(step)) return false;
    // The user says that it writes and no step was seen to, so any of these may.
    const isUnknownWhich = readOnly === false && !steps.some((each) => each.changes);
    return isUnknownWhich ? step.kind === 'click' || step.kind === 'press' : step.changes === true;
  }

  private async perform(step: Step, next: Step | undefined): Promise<void> {
    const changes = this.changes(step);
    this.step = step;
    this.hooks.onStep(step.id, 'running');
    const onBegin = (): void => {
      if (!changes) return;
      this.hooks.onWrite();
      this.write = { step, since: performance.now(), answered: false };
    };
    const state = await this.steps.perform({
      step,
      next,
      changes,
      onBegin,
      onProgress: (progress) => this.hooks.onProgress?.(step.id, progress),
    });
    if (this.write) this.write.answered = true;
    this.hooks.onStep(step.id, state);
  }

  /** False if the session did not hold. Starting again is safe only while nothing has been changed. */
  private async tryTask(maySignIn: boolean, upTo?: string): Promise<boolean> {
    const { flow, stage, signal } = this.context;
    const began = performance.now();
    try {
      const steps = upTo ? flow.steps.slice(0, flow.steps.findIndex(({ id }) => id === upTo) + 1) : flow.steps;
      for (const [index, step] of steps.entries()) {
        await this.perform(step, steps[index + 1]);
        const mayHaveMoved =
          step.kind === 'open' || step.effects?.page !== undefined || step.effects?.requests !== undefined;
        if (maySignIn && !this.write && mayHaveMoved && (await this.looksSignedOut(began, false)))
          throw new SignedOut();
        if (maySignIn && index === 0) this.report(flow.signIn?.steps ?? [], 'skipped');
      }
      return true;
    } catch (error) {
      if (!maySignIn || this.write || signal.aborted) throw error;
      if (!(error instanceof SignedOut) && !(await this.looksSignedOut(began, true))) throw error;
      stage.fault = undefined;
      await stage.switchTo(0);
      stage.tabs.length = 1;
      return false;
    }
  }

  /** Sites show it by a sign-in form, an offer to sign in, a refused request, or a page that "does not exist". */
  private async looksSignedOut(since: number, hasFailed: boolean): Promise<boolean> {
    const { flow, stage } = this.context;
    const { world } = stage.current;
    const isRefused = stage.traffic.exchanges.some(
      ({ startedAt, status, kind, url }) =>
        startedAt >= since &&
        isSameSite(url, flow.sites) &&
        (status === 401 || (kind === 'page' && (status === 403 || status === 404))),
    );
    if (hasFailed && isRefused) return true;
    // The first of two pages asks only for the account.
    const [entrance, ...form] = flow.signIn?.steps ?? [];
    const isAtEntrance = isAt(entrance, stage.current.page.url());
    if ((isAtEntrance || hasFailed) && (await this.isShowing(form.find((step) => step.kind === 'type')))) return true;
    const signs = await within(QUESTION_MS, world.call(world.mainFrameId, 'signInSigns'));
    const taskTypesSecrets = flow.steps.some((step) => step.kind === 'secret');
    return (
      signs !== undefined &&
      (signs.offersSignIn || (signs.passwordFields > 0 && signs.isMostlyForm && !taskTypesSecrets))
    );
  }

  private async isShowing(step: Step | undefined): Promise<boolean> {
    const { world, page } = this.context.stage.current;
    if (!step || !('target' in step) || !step.target || page.isClosed()) return false;
    const target = withValues(this.context, step.target);
    const found = await Promise.all(
      world.frameIds.map((id) => within(QUESTION_MS, world.call(id, 'inspect', { target }))),
    );
    return found.some((state) => state?.found === 'one');
  }

  private async signIn(steps: Step[]): Promise<void> {
    const { stage } = this.context;
    const password = steps.findLast((step) => step.kind === 'secret' && step.secret === 'password');
    this.report(steps, 'waiting');
    let typedAt = Infinity;
    let failure: unknown;
    try {
      for (const [index, step] of steps.entries()) {
        // Sent away from the sign-in page, with no offer to sign in: the session holds after all.
        if (index === 1 && !step.optional && !(await this.isShowing(step)) && (await this.isSignedIn(steps[0])))
          return this.report(steps.slice(1), 'skipped');
        await this.perform(step, index === 0 ? undefined : steps[index + 1]);
        if (step === password) typedAt = performance.now();
      }
    } catch (error) {
      failure = error;
    }
    const { code } = toProblem(failure);
    const isSiteDown =
      failure !== undefined && (code === 'site_down' || code === 'stopped' || code === 'timeout' || code === 'browser');
    const lastStatus = stage.traffic.exchanges.findLast(({ method }) => method !== 'GET')?.status ?? 0;
    const wasSent = stage.traffic.exchanges.some(({ startedAt, kind }) => startedAt > typedAt && kind !== 'asset');
    if (wasSent && !isSiteDown && lastStatus < 500 && (await this.isShowing(password))) {
      this.keyring.refuse('password');
      const said = await this.complaints();
      this.step = password;
      throw new AppError(
        'sign_in',
        `The site did not accept the saved sign-in.${said.length > 0 ? ` It says: ${quoteList(said, 3, 200)}` : ''}`,
        {
          advice:
            'Record signing in to this site again. Until then ShowOnce does not retry the password, which could lock the account.',
        },
      );
    }
    if (failure !== undefined) throw failure;
    await stage.switchTo(0);
    stage.tabs.length = 1;
  }

  private async isSignedIn(entrance: Step | undefined): Promise<boolean> {
    const { world, page } = this.context.stage.current;
    const signs = await world.call(world.mainFrameId, 'signInSigns');
    const isSentAway = !isAt(entrance, page.url()) && originOf(page.url()) === this.context.flow.sites[0];
    return signs?.passwordFields === 0 && (isSentAway || !signs.offersSignIn) && this.keyring.hasSession;
  }
}

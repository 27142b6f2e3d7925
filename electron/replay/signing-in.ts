/** Noticing that a session no longer holds, and signing in again. */
import { originOf } from '../../shared/address';
import { quoteList } from '../../shared/inputs';
import { AppError, toProblem } from '../../shared/problem';
import type { StepState } from '../../shared/run';
import type { Step } from '../../shared/steps';
import { within } from '../browser/session';
import { isSameSite } from '../browser/traffic';
import type { Keyring } from './keyring';
import { withValues } from './locate';
import type { RunContext } from './step-context';

/** How long a page that has just failed a step is given to say why. */
export const QUESTION_MS = 1000;

/** What signing in needs of the task that it serves. */
interface Served {
  perform(step: Step, next: Step | undefined): Promise<unknown>;
  report(steps: Step[], state: StepState): void;
  /** Makes this the step that the run failed at. */
  blame(step: Step | undefined): void;
}

function isAt(step: Step | undefined, url: string): boolean {
  return step?.kind === 'open' && step.url.split('?')[0] === url.split('?')[0];
}

export async function complaintsOf({ stage }: RunContext): Promise<string[]> {
  const { world } = stage.current;
  return (await within(QUESTION_MS, world.call(world.mainFrameId, 'newComplaints'))) ?? [];
}

export class SigningIn {
  constructor(
    private readonly context: RunContext,
    private readonly keyring: Keyring,
    private readonly task: Served,
  ) {}

  /** Sites show it by a sign-in form, an offer to sign in, a refused request, or a page that "does not exist". */
  async looksSignedOut(since: number, hasFailed: boolean): Promise<boolean> {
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

  async signIn(steps: Step[]): Promise<void> {
    const { stage } = this.context;
    const password = steps.findLast((step) => step.kind === 'secret' && step.secret === 'password');
    this.task.report(steps, 'waiting');
    let typedAt = Infinity;
    let failure: unknown;
    try {
      for (const [index, step] of steps.entries()) {
        // Sent away from the sign-in page, with no offer to sign in: the session holds after all.
        if (index === 1 && !step.optional && !(await this.isShowing(step)) && (await this.isSignedIn(steps[0])))
          return this.task.report(steps.slice(1), 'skipped');
        await this.task.perform(step, index === 0 ? undefined : steps[index + 1]);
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
      const said = await complaintsOf(this.context);
      this.task.blame(password);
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

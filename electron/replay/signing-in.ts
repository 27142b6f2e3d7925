/** Noticing that a session no longer holds, and signing in again. */
import { originOf } from '../../shared/address';
import { quoteList } from '../../shared/inputs';
import { AppError, type ProblemCode, toProblem } from '../../shared/problem';
import type { StepState } from '../../shared/run';
import { ONE_TIME_CODE, PASSWORD } from '../../shared/secret-names';
import type { Step, StepOf } from '../../shared/steps';
import { within } from '../browser/session';
import { type Exchange, isSameSite } from '../browser/traffic';
import { type Keyring, ON_THE_SCREEN } from './keyring';
import { withValues } from './locate';
import { refuseIfSignedOut } from './obstacle';
import { partsOf, type SignInParts } from './sign-in-parts';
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
  /** The secrets that have been typed, each with the moment after which it can have been sent. */
  private typed: { step: StepOf<'secret'>; at: number }[] = [];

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
    const parts = partsOf(steps);
    this.task.report(steps, 'waiting');
    this.typed = [];
    let failure: unknown;
    try {
      if (await this.fillForm(parts)) await this.finish(parts);
      else this.skip([...parts.secondFactor, ...parts.rest]);
    } catch (error) {
      failure = error;
    }
    const refusal = await this.refusal(parts, toProblem(failure).code);
    if (refusal) throw refusal;
    if (failure !== undefined) throw failure;
    if (steps.every(({ kind }) => kind === 'open')) await refuseIfSignedOut(this.context);
    this.keyring.codeWasAccepted();
    await stage.switchTo(0);
    stage.tabs.length = 1;
  }

  private skip(steps: Step[]): void {
    this.task.report(steps, 'skipped');
  }

  private async perform(step: Step, next?: Step): Promise<void> {
    const typed = step.kind === 'secret' ? { step, at: performance.now() } : undefined;
    // A code can send itself, and then its step fails with the site's refusal.
    if (typed?.step.secret === ONE_TIME_CODE) this.typed.push(typed);
    await this.task.perform(step, next);
    if (typed?.step.secret === PASSWORD) this.typed.push({ ...typed, at: performance.now() });
  }

  private sentSince(at: number): Exchange[] {
    return this.context.stage.traffic.exchanges.filter(({ startedAt, kind }) => startedAt > at && kind !== 'asset');
  }

  /** False if the site let the browser in without the password. */
  private async fillForm({ form, password }: SignInParts): Promise<boolean> {
    const firstField = form.findIndex(({ kind }) => kind === 'type' || kind === 'secret');
    for (const [index, step] of form.entries()) {
      try {
        const mayBeGone = (index === 1 || index === firstField) && !step.optional;
        if (mayBeGone && !(await this.isShowing(step)) && (await this.isSignedIn(form[0], index === 1, password))) {
          this.skip(form.slice(index));
          return false;
        }
        // What follows the first step, and the last, depends on all of the page's answer.
        await this.perform(step, index === 0 ? undefined : form[index + 1]);
      } catch (error) {
        if (this.typed.length > 0 || !(await this.hasPopUpSignedIn())) throw error;
        this.skip(form.slice(index));
        return false;
      }
    }
    return true;
  }

  /** A provider that still knows the person closes its pop-up without asking anything. */
  private async hasPopUpSignedIn(): Promise<boolean> {
    const { stage, signal } = this.context;
    if (signal.aborted || stage.fault || stage.tabs.length < 2 || stage.openPages.length !== 1) return false;
    await this.task.perform({ id: 'back-from-pop-up', kind: 'tab', index: 0 }, undefined);
    return true;
  }

  private async finish({ secondFactor, rest, password, code }: SignInParts): Promise<void> {
    const { stage, flow } = this.context;
    const isAsked = await this.isShowing(code);
    const isStillAtForm = !isAsked && (await this.isShowing(password));
    if (isStillAtForm && (await complaintsOf(this.context)).length > 0) return;
    if (isAsked || isStillAtForm || (await this.isShowing(secondFactor[0]))) {
      for (const [index, step] of secondFactor.entries()) {
        const isPassed = isAsked && !!code && index < secondFactor.indexOf(code) && !(await this.isShowing(step));
        if (isPassed) this.skip([step]);
        else await this.perform(step, secondFactor[index + 1]);
      }
    } else {
      this.skip(secondFactor);
      await this.giveUnrecordedCode(password);
    }
    if (this.typed.at(-1)?.step.secret === ONE_TIME_CODE && (await complaintsOf(this.context)).length > 0) {
      if (await this.isShowing(this.typed.at(-1)?.step)) return;
    }
    for (const [index, step] of rest.entries()) {
      const { page } = stage.current;
      const hasLeft = page.isClosed() || (originOf(page.url()) === flow.sites[0] && password?.site !== flow.sites[0]);
      if (step.kind !== 'tab' && hasLeft && !(await this.isShowing(step))) this.skip([step]);
      else await this.perform(step, rest[index + 1]);
    }
  }

  /** A site that trusted the browser while it was recorded asks for a code on another day. */
  private async giveUnrecordedCode(password: StepOf<'secret'> | undefined): Promise<void> {
    const { flow, stage } = this.context;
    const { world, page } = stage.current;
    if (!password || flow.steps.some((step) => step.kind === 'secret' && step.secret === ONE_TIME_CODE)) return;
    const target = await within(QUESTION_MS, world.call(world.mainFrameId, 'askedCode'));
    if (!target) return;
    const step: Step = { id: password.id, kind: 'secret', secret: ONE_TIME_CODE, site: password.site, target };
    const began = performance.now();
    await this.perform(step);
    const hasSentItself = page.isClosed() || this.sentSince(began).some(({ method }) => method !== 'GET');
    if (!hasSentItself && (await this.isShowing(step)))
      await this.perform({ id: password.id, kind: 'press', key: 'Enter' });
  }

  /** Notes it if the site turned down the last secret that it was sent. */
  private async refusal({ form, password }: SignInParts, failure: ProblemCode): Promise<AppError | undefined> {
    const last = this.typed.at(-1);
    const sent = last ? this.sentSince(last.at) : [];
    const status = sent.findLast(({ method }) => method !== 'GET')?.status ?? 0;
    const wasSent = sent.length > 0 || this.context.stage.traffic.socketMessages.some(({ at }) => at > (last?.at ?? 0));
    if (!last || !wasSent || status >= 500 || /^(site_down|stopped|timeout|browser|usage)$/.test(failure)) return;
    const isCode = last.step.secret === ONE_TIME_CODE;
    if (isCode && !this.keyring.hasGivenCode) return;
    const { world } = this.context.stage.current;
    const said = await within(QUESTION_MS, world.call(world.mainFrameId, 'saidRefusal'));
    const isBack = (await this.isShowing(last.step)) || (await this.isShowing(password));
    const isAtStart = isAt(form[0], this.context.stage.current.page.url());
    const isRefused =
      isBack ||
      said !== undefined ||
      sent.find(({ method }) => method !== 'GET')?.status === 401 ||
      (isAtStart && (await this.isShowing(form.find(({ kind }) => kind === 'type'))));
    if (!isRefused) return;
    // With both in one form, either can be the wrong one.
    const isOnlyCode = isCode && !form.includes(last.step);
    this.keyring.refuse(isOnlyCode ? ONE_TIME_CODE : PASSWORD);
    const complaints = await complaintsOf(this.context);
    const words = complaints.length > 0 ? complaints : said ? [said] : [];
    const says = words.length > 0 ? ` It says: ${quoteList(words, 3, 200)}` : '';
    this.task.blame(isOnlyCode ? last.step : password);
    return isOnlyCode
      ? new AppError('sign_in', `The site did not accept the authenticator’s code.${says}`, {
          advice: `Check this computer’s clock, and the authenticator ${ON_THE_SCREEN}. After two refusals in a row, ShowOnce sends no more codes.`,
        })
      : new AppError('sign_in', `The site did not accept the saved sign-in.${says}`, {
          advice: `Save the present password ${ON_THE_SCREEN}. Until then ShowOnce does not retry this one, which could lock the account.`,
        });
  }

  /** Sent away from the sign-in page, or back from the provider, with no offer to sign in: the session holds after all. */
  private async isSignedIn(
    entrance: Step | undefined,
    isAtOnce: boolean,
    password: StepOf<'secret'> | undefined,
  ): Promise<boolean> {
    const { world, page } = this.context.stage.current;
    const signs = await world.call(world.mainFrameId, 'signInSigns');
    if (signs?.passwordFields !== 0 || !this.keyring.hasSession) return false;
    const origin = originOf(page.url());
    const isHome = origin === this.context.flow.sites[0];
    if (!isAtOnce) return isHome && origin !== password?.site && !signs.offersSignIn;
    return (isHome && !isAt(entrance, page.url())) || !signs.offersSignIn;
  }
}

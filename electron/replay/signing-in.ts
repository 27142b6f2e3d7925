/** Signing in again, by the recorded steps. */
import { originOf } from '../../shared/address';
import { type AppError, toProblem } from '../../shared/problem';
import type { StepState } from '../../shared/run';
import { ONE_TIME_CODE, PASSWORD } from '../../shared/secret-names';
import type { Step, StepOf } from '../../shared/steps';
import { within } from '../browser/session';
import type { Keyring } from './keyring';
import { refuseUnlessIn } from './obstacle';
import { partsOf, type SignInParts } from './sign-in-parts';
import { isAtForm, refusalError, refusalOf, sentSince, type Typed } from './sign-in-refusal';
import { complaintsOf, isAt, isShowing, QUESTION_MS } from './signed-out';
import type { RunContext } from './step-context';

/** After these the form can still be showing, though the site has not judged the password. */
const NO_VERDICT = /^(site_down|stopped|timeout|browser|usage|off_site)$/;

/** What signing in needs of the task that it serves. */
interface Served {
  perform(step: Step, next: Step | undefined): Promise<unknown>;
  report(steps: Step[], state: StepState): void;
  /** Makes this the step that the run failed at. */
  blame(step: Step | undefined): void;
}

export class SigningIn {
  private typed: Typed[] = [];

  constructor(
    private readonly context: RunContext,
    private readonly keyring: Keyring,
    private readonly task: Served,
  ) {}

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
    const last = this.typed.at(-1);
    const isJudged = last && !NO_VERDICT.test(toProblem(failure).code);
    const said = isJudged && (await refusalOf(this.context, parts, last));
    const refusal = said && this.noteRefusal(parts, last, said);
    if (refusal) throw refusal;
    if (failure !== undefined) throw failure;
    await refuseUnlessIn(this.context, steps);
    await stage.switchTo(0);
    stage.tabs.length = 1;
  }

  /** Waits for the task that follows signing in. Some sites refuse without a word, and only ask again when it begins. */
  async proveBy(task: Promise<unknown>, steps: Step[], hasHardlyBegun: () => boolean): Promise<void> {
    const [parts, last] = [partsOf(steps), this.typed.at(-1)];
    const account = parts.form.find(({ kind }) => kind === 'type');
    try {
      await task;
    } catch (error) {
      const mayBeRefusal = last && hasHardlyBegun() && !this.context.signal.aborted;
      if (mayBeRefusal && (await isShowing(this.context, account)) && (await isAtForm(this.context, parts)))
        throw this.noteRefusal(parts, last, []);
      this.keyring.codeWasAccepted();
      throw error;
    }
    this.keyring.codeWasAccepted();
  }

  private noteRefusal({ form, password }: SignInParts, { step }: Typed, said: string[]): AppError {
    // With both in one form, either can be the wrong one.
    const isCode = step.secret === ONE_TIME_CODE && !form.includes(step);
    this.keyring.refuse(isCode ? ONE_TIME_CODE : PASSWORD);
    this.task.blame(isCode ? step : password);
    return refusalError(isCode ? 'code' : 'password', said);
  }

  private skip(steps: Step[]): void {
    this.task.report(steps, 'skipped');
  }

  private async perform(step: Step, next?: Step): Promise<void> {
    const began = performance.now();
    try {
      await this.task.perform(step, next);
      if (step.kind === 'secret' && step.secret === PASSWORD) this.typed.push({ step, at: performance.now() });
    } finally {
      if (step.kind === 'secret' && step.secret === ONE_TIME_CODE) {
        // A code can send itself, and then its step fails with the site's refusal.
        if (this.keyring.hasGivenCode) this.typed.push({ step, at: began });
        else if (await isShowing(this.context, step)) this.typed = [];
      }
    }
  }

  /** False if the site let the browser in without the password. */
  private async fillForm({ form, password }: SignInParts): Promise<boolean> {
    const firstField = form.findIndex(({ kind }) => kind === 'type' || kind === 'secret');
    for (const [index, step] of form.entries()) {
      try {
        const mayBeGone = (index === 1 || index === firstField) && !step.optional;
        if (
          mayBeGone &&
          !(await isShowing(this.context, step)) &&
          (await this.isSignedIn(form[0], index === 1, password))
        ) {
          this.skip(form.slice(index));
          return false;
        }
        // What follows the first step, and the last, depends on all of the page's answer.
        await this.perform(step, index === 0 ? undefined : form[index + 1]);
      } catch (error) {
        const hasTyped = this.typed.length > 0;
        // The button was never pressed, whatever else the page has sent meanwhile.
        if (toProblem(error).code.startsWith('target_')) this.typed = [];
        if (hasTyped || !(await this.hasPopUpSignedIn())) throw error;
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

  private async finish(parts: SignInParts): Promise<void> {
    const { secondFactor, rest, password, code } = parts;
    const { stage, flow } = this.context;
    const isAsked = await isShowing(this.context, code);
    const isStillAtForm = !isAsked && (await isAtForm(this.context, parts));
    if (isStillAtForm && (await complaintsOf(this.context)).length > 0) return;
    if (code && (isAsked || isStillAtForm || (await isShowing(this.context, secondFactor[0])))) {
      for (const [index, step] of secondFactor.entries()) {
        const isPassed = isAsked && index < secondFactor.indexOf(code) && !(await isShowing(this.context, step));
        if (isPassed) this.skip([step]);
        else await this.perform(step, secondFactor[index + 1]);
      }
    } else {
      this.skip(secondFactor);
      // Beside a password that is asked for again, a field for a code may as well be a CAPTCHA's.
      if (!isStillAtForm || this.keyring.hasAuthenticator) await this.giveUnrecordedCode(password);
    }
    if (this.typed.at(-1)?.step.secret === ONE_TIME_CODE && (await complaintsOf(this.context)).length > 0) {
      if (await isShowing(this.context, this.typed.at(-1)?.step)) return;
    }
    for (const [index, step] of rest.entries()) {
      const { page } = stage.current;
      const hasLeft = page.isClosed() || (originOf(page.url()) === flow.sites[0] && password?.site !== flow.sites[0]);
      if (step.kind !== 'tab' && hasLeft && !(await isShowing(this.context, step))) this.skip([step]);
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
    const hasSentItself = page.isClosed() || sentSince(this.context, began).some(({ method }) => method !== 'GET');
    if (!hasSentItself && (await isShowing(this.context, step)))
      await this.perform({ id: password.id, kind: 'press', key: 'Enter' });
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

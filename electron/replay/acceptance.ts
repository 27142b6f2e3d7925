/** Finding out whether the site made the change that a step sent. */
import { quoteList, valueText } from '../../shared/inputs';
import { AppError, toProblem } from '../../shared/problem';
import { namesUsed, type Step, targetOf } from '../../shared/steps';
import { within } from '../browser/session';
import { errorStatus, unreachable } from '../browser/site-errors';
import { type Exchange, isSameSite } from '../browser/traffic';
import { type Answer, type Doubt, progressIn } from '../changes/answer';
import { errorWords, judge, judgeReplies, objectionsIn } from '../changes/receipts';
import { isPlainWrite } from '../changes/requests';
import { tellsOfBreakdown, toneOf } from '../changes/tone';
import type { Line } from '../page/lines';
import { frameOf, withValues } from './locate';
import { breathe, fill, type StepContext } from './step-context';
import type { WriteWatch } from './write-watch';

/** A confirmation that is late is given this long, beyond twice the recorded pause. */
const LATE_MS = 1000;
const LOOK_MS = 1000;

/** The site has said that it did not make the change. */
export class TurnedDown extends AppError {}

function errorFor({ is, said, isSignedOut, isUnderWay }: Doubt): AppError {
  const words = quoteList(said, 3, 200);
  if (isSignedOut) {
    const message = 'The site answered the change by asking to sign in.';
    return is === 'refused'
      ? new TurnedDown('sign_in', message, { advice: 'Run it again.' })
      : new AppError('sign_in', message);
  }
  if (is === 'refused')
    return new TurnedDown(
      'value_refused',
      `The site did not accept it.${said.length > 0 ? ` It says: ${words}` : ''}`,
      {
        advice: 'Check the values.',
      },
    );
  const what = isUnderWay
    ? 'began the change, but did not say in time how it ended'
    : 'did not confirm the change as it did when it was recorded';
  return new AppError('no_effect', `The site ${what}.${said.length > 0 ? ` The site says: ${words}` : ''}`);
}

export class Acceptance {
  /** Unknown if the step turned out to have nothing to do. */
  private before?: Line[];
  private errorsBefore: string[] = [];

  constructor(
    private readonly context: StepContext,
    private readonly step: Step,
    private readonly watch: WriteWatch,
  ) {}

  /** Call just before the action. What the page shows already is no answer to it. */
  async listen(): Promise<void> {
    [this.before, this.errorsBefore] = await Promise.all([this.lines('listen'), this.errors()]);
  }

  /** `settling` ends when the page has answered the action that began at `since`. */
  async confirm(settling: Promise<void>, since: number): Promise<void> {
    const { context, step } = this;
    if (!this.before) return settling;
    try {
      await this.unlessRefused(settling, since);
      await this.delivered(since);
    } catch (error) {
      throw await this.explained(error, since);
    }
    const { receipt, lagMs = 0 } = step.effects ?? {};
    const giveUpAt = Math.min(context.deadline, performance.now() + LATE_MS + lagMs * 2);
    for (;;) {
      const doubt = judge(await this.answer(since), receipt);
      const said = doubt || !receipt?.confirmation ? await this.formErrors() : [];
      const isHedged = [...said, ...(doubt?.said ?? [])].some(
        (text) => tellsOfBreakdown(text) || toneOf(text) === 'mixed',
      );
      if (said.length > 0 && isHedged) throw errorFor({ is: 'unclear', said });
      if (said.length > 0) throw errorFor({ is: 'refused', said });
      if (!doubt) break;
      if (doubt.is === 'refused') throw errorFor(doubt);
      if (performance.now() > (doubt.isUnderWay ? context.deadline : giveUpAt))
        throw (await this.objection(since)) ?? errorFor(doubt);
      await breathe(context, 100);
    }
    const { world } = context.stage.current;
    for (const id of world.frameIds) world.call(id, 'stopListening').catch(() => undefined);
  }

  /** A page whose change was refused does not go on as it did when recorded, so that is not waited for to the end. */
  private async unlessRefused(settling: Promise<void>, since: number): Promise<void> {
    const ended = settling.then(
      () => true,
      () => true,
    );
    for (let wasRefused = false; !(await within(LOOK_MS, ended)); ) {
      const writes = this.watch.carriers(this.step, since);
      const isRefused = judgeReplies({ writes }, this.step.effects?.receipt)?.is === 'refused';
      if (isRefused && wasRefused) throw new AppError('no_effect', 'The page did not answer this step.');
      wasRefused = isRefused;
      const isLate = performance.now() - since > LATE_MS * 1.5 + (this.step.effects?.lagMs ?? 0) * 2;
      const objection = isLate && (await this.objection(since));
      if (objection) throw objection;
    }
    await settling;
  }

  /** The page sent nothing where the recorded one did, and says why. It is no `TurnedDown`, so that a late request still counts. */
  private async objection(since: number): Promise<AppError | undefined> {
    const { page, requests = [] } = this.step.effects ?? {};
    const { traffic } = this.context.stage;
    const isSilent = (): boolean =>
      !traffic.exchanges.some(({ startedAt, kind }) => startedAt >= since && kind !== 'asset') &&
      !traffic.socketMessages.some(({ at }) => at >= since);
    if ((page !== 'load' && requests.every(({ method }) => method === 'GET')) || !isSilent()) return undefined;
    const said = objectionsIn(await this.answer(since), this.step.effects?.receipt);
    return said.length > 0 && isSilent() ? AppError.from(toProblem(errorFor({ is: 'refused', said }))) : undefined;
  }

  /** `settle` holds a step only to the requests that its page was seen to depend on. A change can go out by another. */
  private async delivered(since: number): Promise<void> {
    const { context, step } = this;
    const isTaken = ({ status }: Exchange): boolean =>
      status !== undefined && (status < 400 || status === step.effects?.status);
    for (;;) {
      const writes = this.watch.carriers(step, since).filter(({ kind }) => kind !== 'page');
      const lost = writes.find(
        (write, index) =>
          !isTaken(write) &&
          !writes.slice(index).some((again) => again.url === write.url && isTaken(again)) &&
          (!writes.some(isTaken) || isPlainWrite(write, context.flow.sites)),
      );
      if (!lost || step.download) return;
      if (lost.status !== undefined) throw errorStatus(lost.url, lost.status);
      // Leaving a page cancels its requests, as it did in a recording that has no receipt.
      const isCancelled = lost.failure
        ? lost.failure.includes('ERR_ABORTED')
        : lost.endedAt !== undefined || lost.tab?.isClosed();
      if (isCancelled && !step.effects?.receipt) return;
      if (isCancelled || lost.failure) throw unreachable(lost.url, lost.failure ?? '');
      if (performance.now() > context.deadline) throw new AppError('timeout', 'The site did not answer in time.');
      await breathe(context);
    }
  }

  /** Adds the site's own words to a failure. */
  private async explained(error: unknown, since: number): Promise<unknown> {
    const problem = toProblem(error);
    if (!/^(site_error|no_effect|value_refused)$/.test(problem.code) || this.context.stage.fault) return error;
    const answer = await this.answer(since);
    if (problem.code === 'site_error') {
      const said = errorWords(answer);
      const message = `${problem.message} The site says: ${quoteList(said, 3, 200)}`;
      return said.length > 0 ? AppError.from({ ...problem, message }) : error;
    }
    const objections =
      problem.code === 'no_effect' && answer.writes.length === 0
        ? objectionsIn(answer, this.step.effects?.receipt)
        : [];
    if (objections.length > 0)
      return AppError.from({
        ...problem,
        message: `${problem.message} The site says: ${quoteList(objections, 3, 200)}`,
      });
    const doubt = answer.writes.length > 0 ? judge(answer, this.step.effects?.receipt) : undefined;
    return doubt && (doubt.is === 'refused' || (doubt.said.length > 0 && problem.code === 'no_effect'))
      ? errorFor(doubt)
      : error;
  }

  private async answer(since: number): Promise<Answer> {
    const { context, step } = this;
    const typed = context.flow.steps.flatMap((each): [string, string][] =>
      each.kind === 'type' && !each.off && namesUsed(each).every((name) => Object.hasOwn(context.values, name))
        ? [[each.id, fill(context, each.value)]]
        : [],
    );
    const answer = {
      before: this.before ?? [],
      after: await this.lines('heard'),
      writes: this.watch.carriers(step, since),
      values: [...Object.values(context.values).flat().map(valueText), ...typed.map(([, text]) => text)],
      typed: Object.fromEntries(typed),
    };
    const progress = progressIn(answer);
    const shows = await Promise.all(progress.map((text) => this.stillShows(text)));
    return { ...answer, gone: progress.filter((_, index) => !shows[index]) };
  }

  private async stillShows(text: string): Promise<boolean> {
    const { world } = this.context.stage.current;
    const all = await Promise.all(world.frameIds.map((id) => within(LOOK_MS, world.call(id, 'showsText', text))));
    return all.includes(true);
  }

  private async lines(question: 'listen' | 'heard'): Promise<Line[]> {
    const { stage, flow } = this.context;
    const { world } = stage.current;
    const all = await Promise.all(
      world.frameIds.map((id) =>
        id === world.mainFrameId ? world.call(id, question) : within(LOOK_MS, world.call(id, question)),
      ),
    );
    return all.flatMap((heard) =>
      heard && URL.canParse(heard.origin) && isSameSite(heard.origin, flow.sites) ? heard.lines : [],
    );
  }

  private async frame(): Promise<string | undefined> {
    const target = targetOf(this.step);
    return target && !this.context.stage.current.page.isClosed() ? frameOf(this.context, target) : undefined;
  }

  private async errors(): Promise<string[]> {
    const frameId = await this.frame();
    return (frameId && (await this.context.stage.current.world.call(frameId, 'errors'))) || [];
  }

  /** The new errors on a form that is still showing. */
  private async formErrors(): Promise<string[]> {
    const { context } = this;
    const said = (await this.errors()).filter((text) => !this.errorsBefore.includes(text));
    const target = targetOf(this.step);
    const frameId = said.length > 0 ? await this.frame() : undefined;
    if (!target || !frameId) return [];
    const state = await context.stage.current.world.call(frameId, 'inspect', { target: withValues(context, target) });
    return state?.found === 'one' ? said : [];
  }
}

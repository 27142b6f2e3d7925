import type { Dialog } from 'playwright';
import { allSteps } from '../../shared/flow';
import { quoteList, type Values, valueText } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import { isSameQuestion } from '../../shared/questions';
import { byKind, conditionsOf, isCheck, namesUsed, type Step, targetsOf } from '../../shared/steps';
import { within } from '../browser/session';
import { Acceptance } from './acceptance';
import { ACTIONS } from './actions';
import { watchResult } from './answers';
import { decide, UserStop, watchText } from './conditions';
import { saveDownload } from './files';
import type { Scope } from './findings';
import { Held } from './gate';
import { Skipped } from './locate';
import { isLeftToPerson } from './obstacle';
import { Overlays } from './overlays/overlays';
import { settle } from './settle';
import { fill, type RunContext, type StepContext, throwIfBroken } from './step-context';
import { explain } from './step-errors';
import { type Stop, StopLookout } from './stops';
import { WriteWatch } from './write-watch';

/** A page that is stuck in a script answers nothing, so the step's own checks of its deadline never run. */
const STUCK_AFTER_MS = 2000;

export interface StepPlan {
  step: Step;
  /** The steps that are due next. Empty after the last one. */
  following: Step[];
  endsItem: boolean;
  /** The stops whose message takes the place of this step's failure. */
  stops: Stop[];
  scope: Scope;
  changes: boolean;
  /** It throws `Held` in place of its first action. */
  isHeld?: boolean;
  /** Called at the last moment before the action. */
  onBegin(): void;
  onProgress(progress: string): void;
}

/** A step in progress. */
interface Acting {
  context: StepContext;
  /** When its last action began, if one has. */
  since?: number;
  /** For a step that changes something. */
  acceptance?: Acceptance;
  /** For a step that brings up a question, which may name something on the page. */
  pageText?: string;
  wait(effects: Step['effects'], from: number, careful: boolean): Promise<void>;
}

async function unlessStuck<T>(context: StepContext, work: Promise<T>): Promise<T> {
  const ended = work.then(
    () => true,
    () => true,
  );
  const left = (): number => context.deadline + STUCK_AFTER_MS - performance.now();
  while (left() > 0) if (await within(left(), ended)) return work;
  throw new AppError('timeout', `The page did not respond for ${context.flow.timeLimits.stepSeconds} seconds.`, {
    advice: 'Try again later, or give the flow’s steps more time.',
  });
}

/** It uses an input that the caller left out, or a value whose step was skipped. A stop's message can do without. */
export function isLeftOut(step: Step, values: Values): boolean {
  return namesUsed(step.kind === 'stop' ? { ...step, message: '' } : step).some((name) => !Object.hasOwn(values, name));
}

function dependsOnAnswer({ following: [next], endsItem }: StepPlan): boolean {
  return (
    !next ||
    endsItem ||
    next.kind === 'read' ||
    next.kind === 'hover' ||
    next.changes === true ||
    next.download !== undefined ||
    conditionsOf(next).length > 0 ||
    targetsOf(next).some(({ holds, place, fingerprint }) => holds || place || fingerprint.row)
  );
}

/** Call before the action, and what it returns afterwards, for answers that give no sign of being on their way. */
async function watchAnswer(
  context: StepContext,
  { step, following }: StepPlan,
): Promise<(() => Promise<void>) | undefined> {
  if (step.kind === 'open' || isCheck(step)) return undefined;
  const due = following.filter((next) => !isLeftOut(next, context.values));
  const reader = due.find((next) => next.kind === 'read' || conditionsOf(next).length === 0);
  const forResult = await watchResult(context, step, reader);
  const isJudged = due[0] !== undefined && due[0].kind !== 'until' && conditionsOf(due[0]).length > 0;
  // The whole page is the result, and nothing is known of how it comes.
  const isLast = step.effects?.unseen && due.length === 0 && /^(click|press|type|choose)$/.test(step.kind);
  return forResult ?? (isJudged || isLast ? watchText(context, step.effects) : undefined);
}

/** Gives the person's answers to the questions that they were asked. Any other question is declined. */
function dialogAnswers(acting: Acting, step: Step): (dialog: Dialog) => Promise<void> {
  const { context } = acting;
  const recorded = [...(step.effects?.dialogs ?? [])];
  const values = [...context.flow.inputs.map(({ example }) => example), ...Object.values(context.values)]
    .flat()
    .map(valueText);
  return (dialog) => {
    const [next] = recorded;
    const isExpected =
      next?.type === dialog.type() &&
      isSameQuestion(next.message, dialog.message(), values, next.type === 'alert' ? undefined : acting.pageText);
    const answer = isExpected ? recorded.shift() : undefined;
    if (answer) return answer.accept ? dialog.accept(answer.text && fill(context, answer.text)) : dialog.dismiss();
    context.stage.fault ??= new AppError(
      'value_refused',
      `The site showed a message that it did not show when recorded: ${quoteList([dialog.message()], 1, 300)}`,
      {
        advice: 'Check the values.',
      },
    );
    return dialog.dismiss();
  };
}

/** Runs the steps of one run, one after another: act, then wait for the answer. */
export class StepRunner {
  private previousSince = 0;
  private movedAt = 0;
  /** The last action was waited for with the care that reading needs. */
  private isAnswered = false;
  private readonly lookout = new StopLookout();
  private readonly overlays = new Overlays();
  private lastPlan?: StepPlan;

  constructor(
    private readonly run: RunContext,
    private readonly watch = new WriteWatch(run),
  ) {}

  /** A repeated step makes the same requests as it did for the item before, and those must not pass for its own. */
  forgetEarlierAnswers(): void {
    this.previousSince = performance.now();
  }

  /** Call before the last page is read as a whole. */
  async clearPage(): Promise<void> {
    const plan = this.lastPlan;
    if (plan) await this.overlays.beforeContent(this.actingFor(plan, this.run.signal).context, plan);
  }

  async perform(plan: StepPlan): Promise<'done' | 'skipped'> {
    const ended = new AbortController();
    const acting = this.actingFor(plan, AbortSignal.any([this.run.signal, ended.signal]));
    const { context } = acting;
    this.lastPlan = plan;
    const spoilt = this.overlays.watch(context, plan);
    const work = this.actAndSettle(plan, acting);
    const stall = this.lookout.stall(context, plan.step, plan.stops, ended.signal);
    const stalled = stall.then(
      (stop) => (stop ? Promise.reject(stop) : work),
      () => work,
    );
    try {
      return await unlessStuck(context, Promise.race([work, spoilt, stalled]));
    } catch (error) {
      if (error instanceof Held) throw error;
      const hasActed = acting.since !== undefined;
      const stop = error instanceof UserStop ? error : await this.lookout.explanation(context, plan.stops, hasActed);
      if (stop && stop !== error) stop.cause = error;
      throw stop ?? (await this.overlays.explain(error, context, plan));
    } finally {
      // A step that has been given up must not go on to act.
      ended.abort(new AppError('stopped', 'The step has ended.'));
    }
  }

  private actingFor(plan: StepPlan, signal: AbortSignal): Acting {
    const { stage, flow } = this.run;
    const { step } = plan;
    const tabsBefore = stage.tabs.length;
    const newDeadline = (): number => performance.now() + flow.timeLimits.stepSeconds * 1000;
    const prepare = async (frameId?: string): Promise<void> => {
      if (plan.isHeld) throw new Held();
      const { world } = stage.current;
      await this.lookout.beforeAction(context, plan.stops);
      if (frameId) await Promise.all([...new Set([world.mainFrameId, frameId])].map((id) => world.call(id, 'mark')));
      throwIfBroken(context);
      acting.since = performance.now();
    };
    const context: StepContext = {
      ...this.run,
      ...plan.scope,
      signal,
      deadline: newDeadline(),
      renewDeadline() {
        context.deadline = newDeadline();
      },
      report: plan.onProgress,
      changes: plan.changes,
      clearWay: (why) =>
        why === 'missing' ? this.overlays.whileMissing(context, plan) : this.overlays.clear(context, plan, why),
      prepare,
      async begin(frameId) {
        const { world } = stage.current;
        if (frameId && step.effects?.dialogs) {
          const texts = await Promise.all([frameId, world.mainFrameId].map((id) => world.call(id, 'pageText')));
          acting.pageText = texts.join(' ');
        }
        if (!plan.isHeld) await acting.acceptance?.listen();
        await prepare(frameId);
        plan.onBegin();
      },
      answer: (effects, careful) => acting.wait(effects, acting.since ?? performance.now(), careful),
    };
    const acting: Acting = {
      context,
      wait: (effects, from, careful) =>
        settle(context, {
          effects: effects ?? {},
          since: from,
          previousSince: Math.min(this.previousSince || from, from),
          movedAt: this.movedAt,
          tabsBefore,
          careful,
          isButton: step.kind === 'click' && !step.optional && step.target.fingerprint.role === 'button',
          background: allSteps(flow).flatMap((each) => each.effects?.background ?? []),
        }),
    };
    return acting;
  }

  private async actAndSettle(plan: StepPlan, acting: Acting): Promise<'done' | 'skipped'> {
    const { step, changes } = plan;
    const { context } = acting;
    const { stage } = context;
    const careful = dependsOnAnswer(plan);
    const answer = dialogAnswers(acting, step);
    stage.onDialog = (dialog) => {
      this.lookout.alert = dialog.message();
      return answer(dialog);
    };
    try {
      const isDue =
        !isLeftOut(step, context.values) &&
        (await this.overlays.before(context, plan)) &&
        !(await isLeftToPerson(context, step)) &&
        (!step.onlyIf || (await decide(context, step.onlyIf)));
      const awaitAnswer = isDue ? await watchAnswer(context, plan) : undefined;
      if (changes) acting.acceptance = new Acceptance(context, step, this.watch);
      const isDone =
        isDue &&
        (await byKind(ACTIONS, step, context).then(
          () => true,
          (error: unknown) => {
            const closedItself =
              step.effects?.page === 'close' && acting.since !== undefined && stage.current.page.isClosed();
            if (!(error instanceof Skipped) && !closedItself) throw error;
            return closedItself;
          },
        ));
      const { since } = acting;
      if (since !== undefined) {
        this.overlays.acted(step, since);
        const answered = async (): Promise<void> => {
          if (step.download) context.result[step.download] = await saveDownload(context, since);
          else await acting.wait(step.effects, since, careful);
          await awaitAnswer?.();
        };
        await (acting.acceptance?.confirm(answered(), since) ?? answered());
        this.previousSince = since;
        this.isAnswered = careful;
        if (step.effects?.page || /^(open|history|tab)$/.test(step.kind)) this.movedAt = performance.now();
      } else if (step.kind === 'until' && isDone) {
        // What was waited for may be only the first part of the page's answer.
        context.renewDeadline();
        await acting.wait({}, performance.now(), true);
      } else if (step.kind !== 'tab' && careful && !this.isAnswered) {
        // There was nothing to do, but the step before was not waited for with the care that the next one needs.
        await acting.wait({}, this.previousSince, true);
        this.isAnswered = true;
      }
      return isDone ? 'done' : 'skipped';
    } catch (error) {
      throwIfBroken(context);
      throw explain(error, context, step);
    }
  }
}

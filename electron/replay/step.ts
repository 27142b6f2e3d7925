import type { Dialog } from 'playwright';
import { allSteps } from '../../shared/flow';
import { quoteList } from '../../shared/inputs';
import { AppError, messageOf } from '../../shared/problem';
import { byKind, type Step, targetOf, templatesOf } from '../../shared/steps';
import { inputsIn } from '../../shared/template';
import { within } from '../browser/session';
import { ACTIONS } from './actions';
import { watchRefusals, watchResult } from './answers';
import { saveDownload } from './files';
import { Skipped } from './locate';
import { settle } from './settle';
import { browserClosed, fill, type RunContext, type StepContext, throwIfBroken } from './step-context';

/** A page that is stuck in a script answers nothing, so the step's own checks of its deadline never run. */
const STUCK_AFTER_MS = 2000;

export interface StepPlan {
  step: Step;
  /** Absent after the last step. */
  next?: Step;
  changes: boolean;
  /** Called at the last moment before the action. */
  onBegin(): void;
  onProgress(progress: string): void;
}

function dependsOnAnswer(next: Step | undefined): boolean {
  const target = next && targetOf(next);
  return (
    !next ||
    next.kind === 'read' ||
    next.kind === 'hover' ||
    next.changes === true ||
    target?.holds !== undefined ||
    target?.place !== undefined ||
    target?.fingerprint.row !== undefined
  );
}

/** Gives the person's answers to the questions that they were asked. Any other question is declined. */
function dialogAnswers(context: RunContext, step: Step): (dialog: Dialog) => Promise<void> {
  const recorded = [...(step.effects?.dialogs ?? [])];
  return (dialog) => {
    const answer = recorded[0]?.type === dialog.type() ? recorded.shift() : undefined;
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

/** Playwright's messages are written for programmers. */
function explain(error: unknown, context: StepContext, step: Step): unknown {
  if (error instanceof AppError) return error;
  const details = messageOf(error)
    .replace(/showonce=\S+/g, 'target')
    .replace(/\p{Cc}\[\d+m/gu, '')
    .slice(0, 2000);
  if (/has been closed|Target closed|crashed|disconnected/i.test(details)) {
    return browserClosed(details);
  }
  if (/Unknown key/.test(details))
    return new AppError('damaged', 'The flow names a key that does not exist.', { details });
  if (!/Timeout \d+(\.\d+)?ms exceeded/.test(details)) return error;
  const label = `“${fill(context, targetOf(step)?.label ?? '')}”`;
  const advice = 'Check the values. If the site has changed, record the task again.';
  if (/scheduled navigations/.test(details))
    return new AppError('timeout', 'The site did not answer in time.', { advice: 'Try again later.', details });
  if (/intercepts pointer events/.test(details))
    return new AppError('timeout', `Something on the page covers ${label}.`, { advice, details });
  if (/not (enabled|editable)/.test(details))
    return new AppError('timeout', `The site keeps ${label} switched off.`, { advice, details });
  return new AppError('timeout', `${label} never became ready to use.`, { advice, details });
}

/** Runs the steps of one run, one after another: act, then wait for the answer. */
export class StepRunner {
  private previousSince = 0;
  private movedAt = 0;

  constructor(private readonly run: RunContext) {}

  async perform(plan: StepPlan): Promise<'done' | 'skipped'> {
    const { stepSeconds } = this.run.flow.timeLimits;
    let deadline = 0;
    const renew = (): number => {
      deadline = performance.now() + stepSeconds * 1000;
      return deadline;
    };
    const work = this.actAndSettle(plan, renew);
    const ended = work.then(
      () => true,
      () => true,
    );
    while (performance.now() < deadline + STUCK_AFTER_MS) {
      if (await within(deadline + STUCK_AFTER_MS - performance.now(), ended)) return work;
    }
    throw new AppError('timeout', `The page did not respond for ${stepSeconds} seconds.`, {
      advice: 'Try again later, or give the flow’s steps more time.',
    });
  }

  private async actAndSettle(
    { step, next, changes, onBegin, onProgress }: StepPlan,
    renew: () => number,
  ): Promise<'done' | 'skipped'> {
    const { stage, flow } = this.run;
    let since: number | undefined;
    const tabsBefore = stage.tabs.length;
    const prepare = async (frameId?: string): Promise<void> => {
      const { world } = stage.current;
      if (frameId) await Promise.all([...new Set([world.mainFrameId, frameId])].map((id) => world.call(id, 'mark')));
      throwIfBroken(context);
      since = performance.now();
    };
    const context: StepContext = {
      ...this.run,
      deadline: renew(),
      renewDeadline() {
        context.deadline = renew();
      },
      report: onProgress,
      changes,
      prepare,
      async begin(frameId) {
        await prepare(frameId);
        onBegin();
      },
      answer: (effects, careful) => wait(effects, since ?? performance.now(), careful),
    };
    const wait = (effects: Step['effects'], from: number, careful = dependsOnAnswer(next)): Promise<void> =>
      settle(context, {
        effects: effects ?? {},
        since: from,
        previousSince: Math.min(this.previousSince || from, from),
        movedAt: this.movedAt,
        tabsBefore,
        careful,
        background: allSteps(flow).flatMap((each) => each.effects?.background ?? []),
      });
    stage.onDialog = dialogAnswers(this.run, step);
    try {
      const isLeftOut = templatesOf(step)
        .flatMap(inputsIn)
        .some((name) => !Object.hasOwn(context.values, name));
      const awaitResult = step.kind === 'open' ? undefined : await watchResult(context, step, next);
      const checkAccepted = changes ? await watchRefusals(context, step) : undefined;
      const isSkipped =
        isLeftOut ||
        (await byKind(ACTIONS, step, context).then(
          () => false,
          (error: unknown) => {
            const closedItself = step.effects?.page === 'close' && since !== undefined && stage.current.page.isClosed();
            if (!(error instanceof Skipped) && !closedItself) throw error;
            return !closedItself;
          },
        ));
      if (since !== undefined) {
        if (step.download) context.result[step.download] = await saveDownload(context, since);
        else await wait(step.effects, since);
        await awaitResult?.();
        await checkAccepted?.();
        this.previousSince = since;
        if (step.effects?.page || /^(open|history|tab)$/.test(step.kind)) this.movedAt = performance.now();
      } else if (step.kind !== 'read' && step.kind !== 'tab' && dependsOnAnswer(next)) {
        // There was nothing to do, but the step before was not waited for with the care that the next one needs.
        await wait({}, this.previousSince);
      }
      return isSkipped ? 'skipped' : 'done';
    } catch (error) {
      throwIfBroken(context);
      throw explain(error, context, step);
    }
  }
}

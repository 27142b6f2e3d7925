/** The error that a stop looks for often makes the step before it fail or stall, so that step looks out for it too. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Step, StepOf } from '../../shared/steps';
import { holdsWord } from '../../shared/words';
import { within } from '../browser/session';
import { isSameSite } from '../browser/traffic';
import { judge, plainText, UserStop } from './conditions';
import { fill, type StepContext } from './step-context';

/** "Nothing found" may stand in for an answer that is on its way, so it must last this long on a page at rest. */
const STALLED_AFTER_MS = 2000;
/** A page shows its error a moment after the request that failed. */
const SHOWN_WITHIN_MS = 1000;
const LOOK_EVERY_MS = 250;

export type Stop = StepOf<'stop'>;

export class StopLookout {
  /** The stops that held before the last action, and so say nothing of it. */
  private stale = new Set<Stop>();
  private actedAt = 0;
  /** The message of an alert box that the last action brought up. */
  alert = '';

  async beforeAction(context: StepContext, stops: Stop[]): Promise<void> {
    this.stale = new Set(await this.holding(context, stops));
    this.alert = '';
    this.actedAt = performance.now();
  }

  /** Gives the stop that the step has stalled on, or nothing once `ended` is aborted. */
  async stall(context: StepContext, step: Step, stops: Stop[], ended: AbortSignal): Promise<UserStop | undefined> {
    const began = performance.now();
    // Waiting for a thing to go is no reason to stop at the sight of it.
    const awaited = step.kind === 'until' && step.it === 'goes' ? JSON.stringify(step.condition) : '';
    const watched = stops.filter(({ condition }) => JSON.stringify(condition) !== awaited);
    let restingSince = began;
    while (watched.length > 0 && (await sleep(LOOK_EVERY_MS, true, { signal: ended }).catch(() => false))) {
      const isLookingForTarget = this.actedAt < began && step.kind !== 'until';
      const [stop] = await this.holding(
        context,
        isLookingForTarget ? watched : watched.filter((each) => !this.stale.has(each)),
      );
      const now = performance.now();
      if (!stop || this.isAnswerOpen(context, restingSince)) restingSince = now;
      else if (now - restingSince > STALLED_AFTER_MS + (step.effects?.lagMs ?? 0) * 3)
        return new UserStop(context, stop);
    }
    return undefined;
  }

  /** The stop that explains a failure, if one does. "Nothing found" from before an action is not the answer to it. */
  async explanation(context: StepContext, all: Stop[], hasActed: boolean): Promise<UserStop | undefined> {
    const stops = hasActed ? all.filter((stop) => !this.stale.has(stop)) : all;
    const giveUpAt = performance.now() + SHOWN_WITHIN_MS;
    while (stops.length > 0 && !context.signal.aborted) {
      const [stop] = (await within(SHOWN_WITHIN_MS, this.holding(context, stops))) ?? [];
      if (stop) return new UserStop(context, stop);
      if (performance.now() > giveUpAt) break;
      await sleep(LOOK_EVERY_MS / 5);
    }
    return undefined;
  }

  private isAnswerOpen({ stage, flow }: StepContext, since: number): boolean {
    const { exchanges, socketMessages } = stage.traffic;
    const lastMessage = socketMessages.at(-1);
    return (
      (lastMessage?.sent === true && lastMessage.at >= this.actedAt) ||
      exchanges.some(
        ({ startedAt, answeredAt, endedAt, url }) =>
          startedAt >= this.actedAt && (answeredAt ?? endedAt ?? Infinity) > since && isSameSite(url, flow.sites),
      )
    );
  }

  private async holding(context: StepContext, stops: Stop[]): Promise<Stop[]> {
    const holds = await Promise.all(
      stops.map(async ({ condition, onlyIf }) => {
        if (onlyIf && !(await judge(context, onlyIf)).holds) return false;
        if (condition.is === 'text' && holdsWord(plainText(this.alert), plainText(fill(context, condition.text))))
          return true;
        return (await judge(context, condition)).holds;
      }),
    );
    return stops.filter((_, index) => holds[index]);
  }
}

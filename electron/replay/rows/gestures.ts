/** The clicks and scrolls that reading a list takes, and the page's answers to them. No recording says what to expect. */
import { allSteps } from '../../../shared/flow';
import type { Effects } from '../../../shared/steps';
import type { Target } from '../../../shared/target';
import { isTelemetry } from '../../browser/exchanges';
import { errorStatus, unreachable } from '../../browser/site-errors';
import { type Exchange, isSameSite, matchesRequest } from '../../browser/traffic';
import type { Aim } from '../../page/rows/seen';
import { inFrame } from '../locate';
import { settle } from '../settle';
import { breathe, type StepContext, throwIfBroken, timeLeft } from '../step-context';

const CLICK_MS = 4000;
const LOOK_MS = 40;
/** How long an answer that gives no sign of being on its way, as by socket or worker, is waited for. */
export const UNSEEN_MS = 2000;

export class Gesture {
  private readonly since = performance.now();
  private readonly tabsBefore: number;
  private readonly exchangesBefore: number;

  private constructor(private readonly context: StepContext) {
    this.tabsBefore = context.stage.tabs.length;
    this.exchangesBefore = context.stage.traffic.exchanges.length;
  }

  /** Each gesture has the time of a whole step. */
  static async begin(context: StepContext, frameId = context.stage.current.world.mainFrameId): Promise<Gesture> {
    context.renewDeadline();
    await context.prepare(frameId);
    return new Gesture(context);
  }

  /** Clicks what `aim` marks in the page. Undefined if it marks nothing. */
  static async click(
    context: StepContext,
    { frameId, frames, count }: { frameId: string; frames?: Target['frames']; count?: number },
    aim: () => Promise<Aim | undefined>,
  ): Promise<Gesture | undefined> {
    const { page, world } = context.stage.current;
    const locator = inFrame(page, frames)({ aimed: true });
    for (let isFirst = true; ; isFirst = false) {
      const aimed = await aim();
      if (!aimed) return undefined;
      const gesture = await Gesture.begin(context, frameId);
      if (aimed === 'covered' || !isFirst) {
        await locator.dispatchEvent(count === 2 ? 'dblclick' : 'click', {}, { timeout: timeLeft(context) });
        return gesture;
      }
      // The page may draw the control anew before the click lands. A click that did land is never made again.
      const isMissed = await locator.click({ clickCount: count, timeout: CLICK_MS, noWaitAfter: true }).then(
        () => false,
        () => world.call(frameId, 'isAimMissed'),
      );
      throwIfBroken(context);
      if (!isMissed) return gesture;
    }
  }

  /** What the page has asked its own site for since. */
  get requests(): Exchange[] {
    const { stage, flow } = this.context;
    const background = allSteps(flow).flatMap(({ effects }) => effects?.background ?? []);
    return stage.traffic.exchanges
      .slice(this.exchangesBefore)
      .filter(
        (exchange) =>
          (exchange.kind === 'page' || (exchange.kind === 'data' && isSameSite(exchange.url, flow.sites))) &&
          !isTelemetry(exchange) &&
          !background.some((pattern) => matchesRequest(pattern, exchange)),
      );
  }

  get isUnanswered(): boolean {
    return this.requests.some(({ answeredAt, endedAt }) => answeredAt === undefined && endedAt === undefined);
  }

  /** It led to a page that does not exist. */
  get isNotFound(): boolean {
    return this.requests.some(({ kind, status }) => kind === 'page' && status === 404);
  }

  get hasUsedSocket(): boolean {
    return (this.context.stage.traffic.socketMessages.findLast(({ sent }) => sent)?.at ?? 0) > this.since;
  }

  /** The last request, if it failed. Sites answer 404 beyond their last page. */
  get failure(): Error | undefined {
    const { requests } = this;
    const failed = requests.findLast(
      ({ url, status = 0, failure }, index) =>
        ((status >= 400 && !/^(400|404|410|416)$/.test(String(status))) ||
          (!status && failure && !failure.includes('ERR_ABORTED'))) &&
        !requests.slice(index + 1).some((again) => again.url === url && again.status === 200),
    );
    return (
      failed &&
      (failed.status
        ? errorStatus(failed.url, failed.status, failed.retryAfter)
        : unreachable(failed.url, failed.failure ?? ''))
    );
  }

  answer(effects: Effects = {}): Promise<void> {
    const { context, since, tabsBefore } = this;
    return settle(context, {
      effects,
      since,
      previousSince: since,
      movedAt: since,
      tabsBefore,
      careful: true,
      isButton: false,
      background: allSteps(context.flow).flatMap((step) => step.effects?.background ?? []),
    });
  }

  /**
   * After `answer`: looks until `isThere` holds, for `patienceMs` and for as long as a request is open. What comes late
   * may be the start of more, so the page is then let finish.
   */
  async until(isThere: () => Promise<boolean>, patienceMs: number): Promise<boolean> {
    const { context } = this;
    if (await isThere()) return true;
    let giveUpAt = performance.now() + patienceMs;
    for (;;) {
      if (this.isUnanswered) giveUpAt = performance.now() + Math.max(patienceMs, LOOK_MS * 5);
      if (performance.now() >= Math.min(giveUpAt, context.deadline)) return false;
      await breathe(context, LOOK_MS);
      if (!(await isThere())) continue;
      context.renewDeadline();
      await this.answer();
      return isThere();
    }
  }
}

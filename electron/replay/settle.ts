/** Waiting until the page has answered an action: by what it does now, and by what it did when recorded. */
import { quoteList, valueText } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import { conditionsOf, type Effects, type ExpectedRequest, targetsOf } from '../../shared/steps';
import { errorStatus, unreachable } from '../browser/site-errors';
import { type Exchange, isSameSite, matchesRequest } from '../browser/traffic';
import type { Activity } from '../page/protocol';
import { discountClocks } from './clocks';
import { guessEffects } from './imported';
import { isAnsweredOtherwise } from './other-requests';
import { breathe, browserClosed, type StepContext, throwIfBroken } from './step-context';

/** Before anything is read, timers up to this long are waited out: it covers every usual debounce. */
const CAREFUL_TIMER_MS = 1000;
/** How long each kind of doubtful sign may hold a step up. None of them is known from the recording to end. */
const PATIENCE_MS = {
  ownRequest: 10_000,
  otherRequest: 1500,
  unreadBody: 1500,
  loadEvent: 2000,
  loadingSign: 2500,
  drawing: 1000,
};
/** The third request to one address within a step is a poll. */
const POLL_FROM = 3;

export interface Answering {
  effects: Effects;
  /** When the action began, and when the one before did: a quick person's request can be credited to the next step. */
  since: number;
  previousSince: number;
  /** The last page change that a step has accounted for. */
  movedAt: number;
  tabsBefore: number;
  /** What follows depends on the answer: a result is read, or a row is chosen. */
  careful: boolean;
  /** A button was pressed. If it made requests when recorded, the page must now do something, if only from a cache. */
  isButton: boolean;
  /** Requests that the recording showed never to end. */
  background: ExpectedRequest[];
}

function isPending(
  exchange: Exchange,
  all: Exchange[],
  context: StepContext,
  { effects, background }: Answering,
): boolean {
  if (exchange.endedAt !== undefined || exchange.tab?.isClosed()) return false;
  if (exchange.kind === 'page') return true;
  const address = exchange.url.split('?')[0];
  const earlier = all.filter((other) => other.startedAt < exchange.startedAt && other.url.split('?')[0] === address);
  const repeats = earlier.filter(
    (other) => other.url.replace(/\d{6,}/g, '') === exchange.url.replace(/\d{6,}/g, '') && other.body === exchange.body,
  );
  const expected = effects.requests?.find((request) => matchesRequest(request, exchange));
  if (expected?.unread && exchange.answeredAt !== undefined) return false;
  // A page often leaves the body of an error unread, whatever it did with the recorded answer.
  if (expected && (exchange.status ?? 0) < 400) return repeats.length < POLL_FROM - 1 || effects.busy === true;
  if (repeats.length >= POLL_FROM - 1 || background.some((pattern) => matchesRequest(pattern, exchange))) return false;
  const now = performance.now();
  // A body that the page never reads is never reported as finished.
  if (exchange.kind === 'data' && exchange.answeredAt !== undefined)
    return now - exchange.answeredAt < PATIENCE_MS.unreadBody;
  const isOwn = isSameSite(exchange.url, context.flow.sites) || exchange.kind === 'asset';
  return now - exchange.startedAt < (isOwn ? PATIENCE_MS.ownRequest : PATIENCE_MS.otherRequest);
}

/** Throws if the page, or a request that the step depends on, came back with an error. */
function checkAnswers(exchanges: Exchange[], context: StepContext, { effects }: Answering): void {
  const { page } = context.stage.current;
  const document = exchanges.findLast((exchange) => exchange.kind === 'page' && exchange.tab === page);
  const answers = (effects.requests ?? []).map((expected) => ({
    exchange: exchanges.findLast((exchange) => matchesRequest(expected, exchange)),
    matters: expected.required === true || context.changes,
  }));
  for (const { exchange, matters } of [{ exchange: document, matters: true }, ...answers]) {
    if (!exchange || (!matters && !isSameSite(exchange.url, context.flow.sites))) continue;
    const { url, status = 0, failure } = exchange;
    if (status >= 400 && status !== effects.status && (matters || status >= 500 || status === 401 || status === 429))
      throw errorStatus(url, status, exchange.retryAfter);
    // A page cancels its own requests when it no longer needs them.
    if (failure && status < 400 && !failure.includes('ERR_ABORTED')) throw unreachable(url, failure);
  }
}

/** What the recording promised and has not come: `hard` if the step fails without it. */
function stillMissing(context: StepContext, answering: Answering, hasChanged: boolean): 'hard' | 'soft' | undefined {
  const { effects, since, previousSince, tabsBefore } = answering;
  const { current, tabs, traffic } = context.stage;
  const hasMoved =
    Math.max(current.loadedAt, current.routedAt) >
    (context.changes ? since : Math.max(previousSince, answering.movedAt));
  const isReplaced = (): boolean => (hasChanged || hasMoved) && isAnsweredOtherwise(context, since);
  if (effects.page === 'load' && !hasMoved) return isReplaced() ? 'soft' : 'hard';
  if (effects.page === 'tab' && tabs.length === tabsBefore) return 'hard';
  const recent = traffic.exchanges.filter(({ startedAt }) => startedAt >= previousSince);
  const absent = (effects.requests ?? []).filter(
    (expected) =>
      !recent.some(
        (exchange) => (exchange.startedAt >= since || !context.changes) && matchesRequest(expected, exchange),
      ),
  );
  // An empty value may rightly ask for nothing.
  const hasEmptyValue = Object.values(context.values).some((value) => valueText(value) === '');
  if (absent.some(({ required }) => required) && (context.changes || !hasEmptyValue))
    return isReplaced() ? 'soft' : 'hard';
  const isDead = absent.length > 0 && absent.length === effects.requests?.length && !hasChanged && !hasMoved;
  if (isDead && answering.isButton && !hasEmptyValue) return 'hard';
  const sentAt = traffic.socketMessages.find(({ at, sent }) => sent && at >= since)?.at;
  if (effects.socket && sentAt !== undefined && !traffic.socketMessages.some(({ at, sent }) => !sent && at > sentAt))
    return 'hard';
  const isSoft =
    absent.length > 0 ||
    (effects.page === 'route' && !hasMoved) ||
    effects.page === 'close' ||
    (effects.socket && sentAt === undefined);
  return isSoft ? 'soft' : undefined;
}

/** The tab's own frame, and any others that the flow works in. */
async function activityOf(context: StepContext, longestTimer: number): Promise<Activity | undefined> {
  const { world } = context.stage.current;
  const usesFrames = context.flow.steps.some(
    (step) => conditionsOf(step).length > 0 || targetsOf(step).some(({ frames }) => frames),
  );
  const others = usesFrames ? world.frameIds.filter((id) => id !== world.mainFrameId) : [];
  const [main, ...rest] = await Promise.all(
    [world.mainFrameId, ...others].map((id) => world.call(id, 'activity', longestTimer)),
  );
  return rest.reduce(
    (all, frame) =>
      all && frame
        ? {
            readyState: all.readyState,
            timers: all.timers + frame.timers,
            changed: all.changed || frame.changed,
            changing: all.changing || frame.changing,
            busy: all.busy || frame.busy,
          }
        : all,
    main,
  );
}

async function complaintsOf({ stage }: StepContext): Promise<string[]> {
  const { world } = stage.current;
  return (await Promise.all(world.frameIds.map((id) => world.call(id, 'newComplaints')))).flatMap(
    (texts) => texts ?? [],
  );
}

export async function settle(context: StepContext, recorded: Answering): Promise<void> {
  const { effects, since, careful } = recorded;
  const { stage } = context;
  const lag = effects.lagMs ?? 0;
  // Sites are slower on some days than on the day of the recording.
  const longestTimer = Math.max(careful ? CAREFUL_TIMER_MS : 0, lag * 3, 20);
  let networkAt = performance.now();
  let calmLooks = 0;
  let hadTimers = false;
  for (;;) {
    throwIfBroken(context);
    if (stage.current.page.isClosed()) {
      // A pop-up may close itself when its work is done.
      if (stage.openPages.length > 0) return;
      throw browserClosed();
    }
    const activity = await activityOf(context, longestTimer);
    // A timer that has just stopped counting may have shown itself to be a clock, which the next page must be told.
    if ((activity?.timers || hadTimers) && effects.lagMs !== undefined) await discountClocks(context, lag);
    hadTimers = Boolean(activity?.timers);
    const exchanges = stage.traffic.exchanges.filter(
      ({ startedAt }) => startedAt >= (careful ? recorded.previousSince : since),
    );
    const answering = effects.unseen ? { ...recorded, effects: guessEffects(context, effects, exchanges) } : recorded;
    const isLoading = exchanges.some((exchange) => isPending(exchange, exchanges, context, answering));
    const now = performance.now();
    if (isLoading || activity?.readyState === 'loading') networkAt = now;
    const idleFor = now - networkAt;
    const missing = stillMissing(context, answering, activity?.changed !== false);
    if (!isLoading && (!activity || activity.timers === 0))
      checkAnswers(
        exchanges.filter(({ startedAt }) => startedAt >= since),
        context,
        answering,
      );
    const isWorking =
      isLoading ||
      !activity ||
      activity.readyState === 'loading' ||
      (activity.readyState === 'interactive' && idleFor < PATIENCE_MS.loadEvent) ||
      (activity.timers > 0 && idleFor < longestTimer * 2.2) ||
      (activity.busy && (effects.busy === true || idleFor < PATIENCE_MS.loadingSign)) ||
      (activity.changing && idleFor < PATIENCE_MS.drawing + lag);
    const isLate = idleFor > lag * 2 + 400;
    // The same search can rightly change nothing, so a reaction that does not come is not waited for beyond its time.
    const mayYetReact = careful && effects.lagMs !== undefined && !activity?.changed && exchanges.length === 0;
    if (!isWorking && missing === 'hard' && isLate) {
      const said = await complaintsOf(context);
      if (said.length > 0)
        throw new AppError('value_refused', `The site did not accept it. It says: ${quoteList(said, 3, 200)}`, {
          advice: 'Check the values.',
        });
    }
    calmLooks = isWorking || missing === 'hard' || ((missing === 'soft' || mayYetReact) && !isLate) ? 0 : calmLooks + 1;
    // A request takes a moment to be reported, so one calm look proves little.
    if (calmLooks >= (careful || effects.page ? 2 : 1))
      return checkAnswers(
        exchanges.filter(({ startedAt }) => startedAt >= since),
        context,
        answering,
      );
    if (calmLooks === 0 && now > context.deadline) {
      const { stepSeconds } = context.flow.timeLimits;
      if (isWorking)
        throw new AppError('timeout', `The site was still loading after ${stepSeconds} seconds.`, {
          advice: 'Try again later, or give the flow’s steps more time.',
          retryAfterMs: isLoading ? 0 : undefined,
        });
      if (missing !== 'hard') return;
      throw new AppError('no_effect', 'The page did not answer this step as it did when it was recorded.', {
        advice: 'Check the values. If the site has changed, record the task again.',
      });
    }
    if (!activity || (calmLooks === 0 && now - since > 500)) await breathe(context);
  }
}

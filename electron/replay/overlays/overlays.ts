/** Keeps banners and offers out of a run's way. */
import { mayChange } from '../../../shared/lead-in';
import { AppError } from '../../../shared/problem';
import { conditionsOf, isCheck, namesUsed, type Step, targetOf, targetsOf } from '../../../shared/steps';
import { within } from '../../browser/session';
import type { TaskSigns } from '../../page/overlays';
import { MOVES, type Move } from '../../page/overlays/choice';
import { frameOf, withValues } from '../locate';
import { fill, type StepContext } from '../step-context';
import { makeMove } from './dismissing';
import { type Sighted, sightOverlays } from './sighting';
import { coveredError, coverSentence, noteOf } from './telling';

/** A step that takes longer may be held up by an overlay. */
const STALLED_MS = 300;
const MOST_MOVES = 8;
const NAMING_MS = 1500;
/** Something is always showing, so Playwright calls back before each try at an action. */
const ANYTHING = 'html, body > *, body > * > *';

export interface OverlayPlan {
  step: Step;
  following: Step[];
}

/** `before` a step; when its action is `blocked`; when its element is `missing`. */
export type Occasion = 'before' | 'blocked' | 'missing';

export class Overlays {
  /** The last step that the task needed, and when one last did something to a page. */
  private last?: Step;
  private touchedAt = 0;
  private lookedAt = 0;
  private readonly hopeless = new Set<string>();
  private clearing?: Promise<boolean>;

  /** False if the step only answered a cookie banner, and is not to be done. */
  async before(context: StepContext, plan: OverlayPlan): Promise<boolean> {
    const { step } = plan;
    this.lookedAt = performance.now();
    if (/^(open|history|tab)$/.test(step.kind)) return true;
    // The others find out for themselves that they are held up.
    const looksFirst = context.changes || step.optional || isCheck(step) || /^(read|press)$/.test(step.kind);
    if (looksFirst || this.isFresh(context)) await this.clear(context, plan, 'before');
    const target = step.optional && /^(click|press|check|choose)$/.test(step.kind) ? targetOf(step) : undefined;
    if (!target) return true;
    const look = async () => {
      const frameId = await frameOf(context, target);
      return frameId ? context.stage.current.world.call(frameId, 'bannerStep', withValues(context, target)) : undefined;
    };
    let seen = await look();
    if (seen?.isInBanner && (await this.clear(context, plan, 'missing'))) seen = await look();
    // One that is not there now could be by the time of the click.
    return seen !== undefined && !(seen.agrees && (seen.isInBanner || !seen.isThere));
  }

  /** Call when a step has acted. */
  acted(step: Step, since: number): void {
    if (step.optional) return;
    this.last = step;
    if (!isCheck(step) && !/^(read|wait|scroll|hover|tab)$/.test(step.kind)) this.touchedAt = since;
  }

  /**
   * Until the step ends, looks again whenever Playwright is about to try an action. Quick steps never pay for it. If
   * dismissing goes wrong, this rejects and the action stays held, so that no click lands on a page that has been reset.
   */
  watch(context: StepContext, plan: OverlayPlan): Promise<never> {
    const { stage, signal } = context;
    return new Promise((_resolve, reject) => {
      const clear = (): Promise<unknown> =>
        new Promise((goOn) => (signal.aborted ? goOn(false) : this.clear(context, plan, 'blocked').then(goOn, reject)));
      const timer = setTimeout(() => {
        const { page } = stage.current;
        const anything = page.locator(ANYTHING).filter({ visible: true }).first();
        page.addLocatorHandler(anything, clear, { noWaitAfter: true }).catch(() => undefined);
        signal.addEventListener('abort', () => void page.removeLocatorHandler(anything).catch(() => undefined), {
          once: true,
        });
      }, STALLED_MS);
      // Node keeps a combined signal, and all that its listeners see, for as long as it has a listener.
      signal.addEventListener('abort', () => clearTimeout(timer), { once: true });
    });
  }

  /** For a loop that waits for an element: it looks only now and then. */
  async whileMissing(context: StepContext, plan: OverlayPlan): Promise<boolean> {
    return performance.now() - this.lookedAt > STALLED_MS && this.clear(context, plan, 'missing');
  }

  /** True if anything was dismissed. */
  clear(context: StepContext, plan: OverlayPlan, occasion: Occasion): Promise<boolean> {
    this.clearing ??= this.dismissAll(context, plan, occasion).finally(() => {
      this.clearing = undefined;
      this.lookedAt = performance.now();
    });
    return this.clearing;
  }

  /** Before the whole page is read. What floats over it is left out of the result anyway, so only a fresh page is cleared. */
  async beforeContent(context: StepContext, plan: OverlayPlan): Promise<void> {
    if (!this.isFresh(context) || context.stage.current.page.isClosed()) return;
    const isWall = ({ topic, isPage }: Sighted): boolean => topic === 'consent' && isPage;
    if ((await this.sight(context, plan, true, true, [])).length === 0) return;
    await this.clear(context, plan, 'missing');
    const wall = (await this.sight(context, plan, true, true, [])).find(isWall);
    if (wall) throw coveredError(wall);
  }

  /** The error to fail with, now that it may have been an overlay's doing. */
  async explain(error: unknown, context: StepContext, plan: OverlayPlan): Promise<unknown> {
    if (!(error instanceof AppError) || context.signal.aborted) return error;
    const { code, details = '' } = error.problem;
    const isBlocked = code === 'covered' || /intercepts pointer events/.test(details);
    if (!isBlocked && code !== 'target_missing') return error;
    const sighted = (await within(NAMING_MS, this.sight(context, plan, true, true, []))) ?? [];
    const covers = sighted.filter(({ isInTheWay, isPage, topic }) => (isPage ? topic === 'consent' : isInTheWay));
    const cover = covers.find(({ veto, topic }) => veto ?? topic) ?? (isBlocked ? covers[0] : undefined);
    if (!cover) return error;
    // Signing in and stepping in go by the failure as it was.
    const isOwn = cover.veto !== 'sign-in' && cover.veto !== 'captcha' && (isBlocked || cover.isPage);
    if (isOwn) return coveredError(cover, details);
    error.problem.message += ` ${coverSentence(cover)}`;
    return error;
  }

  /** Nothing has been done on this page, and no form led to it, so a banner may reload it without harm. */
  private isFresh({ stage }: StepContext): boolean {
    return stage.current.loadedAt > this.touchedAt && !this.isAnswerToForm(stage);
  }

  private isAnswerToForm({ traffic, current }: StepContext['stage']): boolean {
    return traffic.exchanges.findLast(({ kind, tab }) => kind === 'page' && tab === current.page)?.method === 'POST';
  }

  private taskSigns(context: StepContext, { step, following }: OverlayPlan): TaskSigns {
    const isKnown = (each: Step): boolean => namesUsed(each).every((name) => Object.hasOwn(context.values, name));
    const steps = [step, ...following].filter((each) => (!each.optional || each.kind === 'read') && isKnown(each));
    const ways = steps.flatMap((each) =>
      each.kind === 'read' && each.each?.back?.by === 'click' ? each.each.back.target : [],
    );
    return {
      targets: [...steps.flatMap(targetsOf), ...ways].flatMap((target) => [
        withValues(context, target),
        ...(target.frames ?? []),
      ]),
      texts: steps
        .flatMap(conditionsOf)
        .flatMap((condition) => (condition.is === 'text' ? fill(context, condition.text) : [])),
      labels: [(this.last?.kind === 'click' && this.last.target.label) || ''],
      willChange: [step, ...following].some((each) => mayChange(context.flow, each)),
    };
  }

  private async sight(
    context: StepContext,
    plan: OverlayPlan,
    isThorough: boolean,
    isStalled: boolean,
    made: Move[],
  ): Promise<Sighted[]> {
    const { world } = context.stage.current;
    const target = targetOf(plan.step);
    const inner = target?.frames && !plan.step.optional ? await frameOf(context, target) : undefined;
    const task = (): TaskSigns => this.taskSigns(context, plan);
    const frameIds = [world.mainFrameId, inner ?? []].flat();
    return (
      await Promise.all(frameIds.map((id) => sightOverlays(world, id, { isThorough, isStalled, made }, task)))
    ).flat();
  }

  private async dismissAll(context: StepContext, plan: OverlayPlan, occasion: Occasion): Promise<boolean> {
    const tab = context.stage.current;
    const { loadedAt } = tab;
    const holdsWork = loadedAt <= this.touchedAt;
    let takesAny = this.isFresh(context) || (occasion === 'missing' && !this.isAnswerToForm(context.stage));
    const made: Move[] = [];
    let moves = 0;
    for (; moves < MOST_MOVES && !context.signal.aborted; moves++) {
      const isStalled = occasion !== 'before';
      const sighted = await this.sight(context, plan, takesAny || isStalled || moves > 0, isStalled, made);
      const due = sighted.filter(
        ({ topic, isInTheWay, words }) =>
          (isInTheWay || (topic === 'consent' && takesAny)) && !this.hopeless.has(words),
      );
      const [next] = MOVES.flatMap((move) => due.filter((each) => each.move === move));
      if (!next?.move) {
        if (made.length > 0) for (const { topic, words } of due) if (topic === 'consent') this.hopeless.add(words);
        break;
      }
      const hasWorked = await makeMove(context, next);
      const note = hasWorked && noteOf(next, next.move);
      if (note) context.onNote?.(plan.step.id, (await context.redactor())(note));
      if (next.topic === 'consent') made.push(next.move);
      else if (!hasWorked) this.hopeless.add(next.words);
      takesAny ||= next.topic === 'consent';
    }
    if (moves === 0) return false;
    if (holdsWork && tab.loadedAt !== loadedAt) {
      throw new AppError(
        'covered',
        'Dismissing a banner made the site load the page afresh, in the middle of the task.',
        {
          advice: 'Try again.',
          retryAfterMs: 0,
        },
      );
    }
    if (holdsWork) await tab.world.call(tab.world.mainFrameId, 'refocus');
    return true;
  }
}

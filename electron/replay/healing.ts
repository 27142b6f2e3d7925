/** When a step may take an element that is no longer as recorded. `page/healing/` says which one. */
import { allSteps } from '../../shared/flow';
import { valueText } from '../../shared/inputs';
import type { Reading } from '../../shared/reading';
import { type Step, type StepOf, targetsOf } from '../../shared/steps';
import { type ElementTarget, lacksFingerprint, type Target } from '../../shared/target';
import { isSameSite, matchesRequest } from '../browser/traffic';
import { reportHealing } from './healing-report';
import { frameOf, inFrame } from './locate';
import type { Stage } from './stage';
import { breathe, fill, type RunContext, type StepContext } from './step-context';

/** How long a page must have been at rest. A change is given longer, in case its true element comes without a sign. */
const REST_MS = { plain: 400, strict: 1500 };
/** Clocks and carousels never rest, so timers and drawing hold healing up for at most this, or half the step's time. */
const RESTLESS_MS = 6000;
/** A search that found nothing is made again after this, since the page may have changed. */
const AGAIN_MS = 1500;

interface Fresh {
  target: Target;
  reading?: Reading;
}

/** What each run has healed, by the flow's own target. */
const runs = new WeakMap<Stage, Map<ElementTarget, Fresh>>();

/** The target as this run knows it. */
export function current({ stage }: RunContext, target: Target): Target {
  return runs.get(stage)?.get(target)?.target ?? target;
}

export function useForRun({ stage }: RunContext, target: Target, fresh: Target): void {
  runs.set(stage, (runs.get(stage) ?? new Map<ElementTarget, Fresh>()).set(target, { target: fresh }));
}

export function currentReading({ stage }: RunContext, { target, reading }: StepOf<'read'>): Reading {
  return runs.get(stage)?.get(target)?.reading ?? reading;
}

/** A check, a wait or an optional step asks whether something is there, and something like it is no answer. */
function healableStep({ flow }: RunContext, target: Target): Step | undefined {
  if (lacksFingerprint(target)) return undefined;
  const step = allSteps(flow).find((each) => targetsOf(each).includes(target));
  return step && !step.optional && !/^(wait|expect|until|stop)$/.test(step.kind) ? step : undefined;
}

function isFetching({ stage, flow }: RunContext): boolean {
  const background = allSteps(flow).flatMap((step) => step.effects?.background ?? []);
  const { exchanges } = stage.traffic;
  return exchanges.some(
    (exchange) =>
      exchange.endedAt === undefined &&
      exchange.answeredAt === undefined &&
      !exchange.tab?.isClosed() &&
      (exchange.kind !== 'data' || isSameSite(exchange.url, flow.sites)) &&
      !background.some((pattern) => matchesRequest(pattern, exchange)) &&
      // The third request to one address is a poll.
      exchanges.filter(({ url }) => url === exchange.url).length < 3,
  );
}

/** One step's search for one target. */
export class Healer {
  /** The page has several that would do. */
  isAmbiguous = false;
  private readonly step?: Step;
  private readonly isStrict: boolean;
  private readonly began = performance.now();
  private stirredAt = this.began;
  private triedAt = -Infinity;

  constructor(
    private readonly context: StepContext,
    private readonly target: Target,
  ) {
    this.step = healableStep(context, target);
    this.isStrict = context.changes || this.step?.kind === 'secret';
  }

  /** Call after each miss. True if the target is now known afresh. `isLast`: the step is about to give up. */
  async afterMiss(frameId: string | undefined, isLast: boolean): Promise<boolean> {
    if (!this.step) return false;
    const restedMs = await this.restedMs(frameId, isLast);
    const isDue = isLast
      ? restedMs > this.restMs - REST_MS.plain
      : restedMs > this.restMs && performance.now() > this.triedAt + AGAIN_MS;
    if (!isDue || (isLast && performance.now() < this.triedAt + REST_MS.plain)) return false;
    const isHealed = frameId ? await this.heal(frameId) : await this.healFrame();
    this.triedAt = performance.now();
    return isHealed;
  }

  /** For an element that was found, or a result that was read, but not surely the right one. */
  async reconsider(frameId: string): Promise<boolean> {
    const { context, target } = this;
    if (!this.step || current(context, target) !== target || !(await this.propose(frameId))) return false;
    while ((await this.restedMs(frameId, false)) < REST_MS.plain) {
      if (performance.now() > context.deadline - REST_MS.plain) return false;
      await breathe(context, 50);
    }
    return this.heal(frameId);
  }

  private get restMs(): number {
    return this.isStrict ? REST_MS.strict : REST_MS.plain;
  }

  private async restedMs(frameId: string | undefined, isLast: boolean): Promise<number> {
    const { stage, flow } = this.context;
    const { world } = stage.current;
    const patience = Math.min(RESTLESS_MS, flow.timeLimits.stepSeconds * 500);
    const activity = await world.call(frameId ?? world.mainFrameId, 'activity', RESTLESS_MS);
    const now = performance.now();
    const isRestless = (activity?.timers || activity?.changing) && now - this.began < patience && !isLast;
    if (!activity || activity.readyState === 'loading' || activity.busy || isRestless || isFetching(this.context))
      this.stirredAt = now;
    return now - this.stirredAt;
  }

  private async propose(frameId: string, target: Target = this.target): Promise<Fresh | undefined> {
    const { context, step, isStrict } = this;
    const { world } = context.stage.current;
    const isSigningIn = step !== undefined && context.flow.signIn?.steps.includes(step);
    const typesSecrets = context.flow.steps.some(({ kind }) => kind === 'secret');
    if (!isSigningIn && !typesSecrets && (await world.call(frameId, 'isSignInPage')) !== false) return undefined;
    if (await world.call(world.mainFrameId, 'challenge')) return undefined;
    const { frames: _frames, holds, ...own } = target;
    const healed = await world.call(
      frameId,
      'heal',
      { ...own, holds: holds && { ...holds, text: fill(context, holds.text) } },
      {
        isStrict,
        reading: step?.kind === 'read' && step.target === target ? step.reading : undefined,
        values: Object.values(context.values).flat().map(valueText),
      },
    );
    this.isAmbiguous = healed?.found === 'many';
    if (healed?.found !== 'one') return undefined;
    const fresh = { ...healed.target, holds: holds && { ...holds, parts: healed.target.holds?.parts } };
    return { target: { ...fresh, frames: current(context, target).frames }, reading: healed.reading };
  }

  private async heal(frameId: string): Promise<boolean> {
    const fresh = await this.propose(frameId);
    return fresh !== undefined && this.adopt(fresh);
  }

  /** The first frame on the way that is not found. */
  private async healFrame(): Promise<boolean> {
    const known = current(this.context, this.target);
    const frames = known.frames ?? [];
    for (const [depth, frame] of frames.entries()) {
      if (await frameOf(this.context, { ...known, frames: frames.slice(0, depth + 1) })) continue;
      const outer = await frameOf(this.context, { ...known, frames: frames.slice(0, depth) });
      const fresh = outer && (await this.propose(outer, frame));
      if (!fresh) return false;
      const { frames: _none, ...own } = fresh.target;
      return this.adopt({ target: { ...known, frames: frames.with(depth, own) } });
    }
    return false;
  }

  private async adopt(fresh: Fresh): Promise<boolean> {
    const { context, target, step } = this;
    const { stage } = context;
    const healed = runs.get(stage) ?? new Map<ElementTarget, Fresh>();
    if (!step || JSON.stringify(healed.get(target)) === JSON.stringify(fresh)) return false;
    runs.set(stage, healed.set(target, fresh));
    const { frames, holds, ...own } = fresh.target;
    const element = inFrame(
      stage.current.page,
      frames,
    )({ target: { ...own, holds: holds && { ...holds, text: fill(context, holds.text) } }, clickable: true });
    await reportHealing(context, { stepId: step.id, index: targetsOf(step).indexOf(target), ...fresh }, element);
    context.renewDeadline();
    return true;
  }
}

/** Tests that a person follows: step by step, or slowly. */
import { setTimeout as sleep } from 'node:timers/promises';
import { AppError } from '../../shared/problem';
import { type Step, targetsOf } from '../../shared/steps';
import { within } from '../browser/session';
import { drawRing } from './healing-report';
import { inFrame, withValues } from './locate';
import type { RunContext } from './step-context';

const SLOW_STEP_MS = 900;
const SPOTLIGHT_MS = 1000;
/** A paused test holds its sign-in's turn, so it gives way sooner when another run is waiting. */
export const PAUSE_LIMITS_MS = { alone: 15 * 60_000, inTheWay: 30_000 };

/** A time limit that can be held. */
export class Countdown {
  private timer?: NodeJS.Timeout;
  private endsAt = 0;
  private isCancelled = false;

  constructor(
    ms: number,
    private readonly onEnd: () => void,
  ) {
    this.start(ms);
  }

  get left(): number {
    return this.endsAt - performance.now();
  }

  async without(work: () => Promise<void>): Promise<void> {
    const { left } = this;
    clearTimeout(this.timer);
    try {
      await work();
    } finally {
      if (!this.isCancelled) this.start(left);
    }
  }

  cancel(): void {
    this.isCancelled = true;
    clearTimeout(this.timer);
  }

  private start(ms: number): void {
    this.endsAt = performance.now() + ms;
    this.timer = setTimeout(this.onEnd, Math.max(0, ms));
  }
}

/** Holds a test before each step, until the person lets it go on. */
export class Stepper {
  isOn = true;
  private release?: () => void;

  /** `onPause` is told the step that it waits before, and then nothing. */
  constructor(private readonly onPause: (stepId?: string) => void) {}

  goOn(toTheEnd: boolean): void {
    if (toTheEnd) this.isOn = false;
    this.release?.();
  }

  hold(stepId: string, signal: AbortSignal, isInTheWay: () => boolean): Promise<void> {
    const since = performance.now();
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const end = (error?: unknown): void => {
        clearInterval(timer);
        signal.removeEventListener('abort', abort);
        this.release = undefined;
        this.onPause();
        if (error) reject(error);
        else resolve();
      };
      const abort = (): void => end(signal.reason);
      const timer = setInterval(() => {
        const paused = performance.now() - since;
        if (paused > PAUSE_LIMITS_MS.alone)
          end(
            new AppError('stopped', `The test was stopped after a pause of ${PAUSE_LIMITS_MS.alone / 60_000} minutes.`),
          );
        else if (paused > PAUSE_LIMITS_MS.inTheWay && isInTheWay())
          end(new AppError('stopped', 'The paused test was stopped, because another run was waiting for its turn.'));
      }, 1000);
      signal.addEventListener('abort', abort);
      this.release = end;
      this.onPause(stepId);
    });
  }
}

/** Rings the element that the step is about to use, if it is there, for as long as `pause` lasts. */
export async function withSpotlight(context: RunContext, step: Step, pause: () => Promise<void>): Promise<void> {
  const [target] = targetsOf(step);
  const locator =
    target &&
    inFrame(context.stage.current.page, target.frames)({ target: withValues(context, target), clickable: true });
  const ring =
    locator && (await within(SPOTLIGHT_MS * 2, locator.evaluateHandle(drawRing, undefined, { timeout: SPOTLIGHT_MS })));
  try {
    await pause();
  } finally {
    if (ring)
      await within(
        SPOTLIGHT_MS,
        ring.evaluate((animation) => animation.cancel()),
      );
  }
}

/** Long enough for a person to see what comes next. */
export function linger(signal: AbortSignal): Promise<void> {
  return sleep(SLOW_STEP_MS, undefined, { signal }).catch(() => signal.throwIfAborted());
}

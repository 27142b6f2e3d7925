import { setTimeout as sleep } from 'node:timers/promises';
import type { Flow } from '../../shared/flow';
import type { Healing } from '../../shared/healing';
import { type Values, valueText } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import type { RunResult } from '../../shared/run';
import type { Effects, StepOf } from '../../shared/steps';
import type { Target } from '../../shared/target';
import { fillTemplate } from '../../shared/template';
import type { Redactor } from '../redact';
import type { FilePlaces } from './files';
import type { Stage } from './stage';

const POLL_MS = 15;

/** What the steps of one run share. */
export interface RunContext {
  flow: Flow;
  values: Values;
  stage: Stage;
  files: FilePlaces;
  signal: AbortSignal;
  result: RunResult;
  /** The results of which the site has further pages. */
  partial: Set<string>;
  /** The most rows that a list may return. */
  rowLimit: number;
  /** In milliseconds, where the run has a time limit. */
  runTimeLeft?(): number;
  /** Undefined while a one-time code has to be waited for. */
  secretFor(step: StepOf<'secret'>): string | undefined;
  /** Knows the run's secrets, and the cookies as they are now. */
  redactor(): Promise<Redactor>;
  /** Called before the step acts, so the step may yet fail. The picture is a JPEG with the element ringed. */
  onHeal?(healing: Healing, picture: Buffer | undefined): void;
  /** An imported target has been found, and this is what it is like. The run may yet fail. */
  onFingerprint?(stepId: string, target: Target): void;
  /** For the history: a banner or an overlay was dismissed at this step. */
  onNote?(stepId: string, note: string): void;
}

export interface StepContext extends RunContext {
  /** On the clock of `performance.now`. */
  deadline: number;
  /** Starts the step's time limit afresh, for a step that works through many pages. Copies of the context keep the old `deadline`. */
  renewDeadline(): void;
  /** Says what the step is at, such as “Page 3, 60 rows”. */
  report(progress: string): void;
  /** Call at the last moment before the action. What follows is the page's answer. */
  begin(frameId?: string): Promise<void>;
  /** The same for an action that only leads up to the step's own, such as opening a dropdown. */
  prepare(frameId: string): Promise<void>;
  /** Waits, in mid-step, for the answer to the last action. */
  answer(effects: Effects, careful: boolean): Promise<void>;
  /** Dismisses the banners and offers that hold the step up. True if there were any. */
  clearWay(why: 'blocked' | 'missing'): Promise<boolean>;
  /** The step changes something, so it must not begin until it is sure to land. */
  changes: boolean;
}

export function fill({ values }: RunContext, template: string): string {
  return fillTemplate(template, (name) => valueText(values[name]));
}

export function timeLeft({ deadline }: StepContext): number {
  return Math.max(1, deadline - performance.now());
}

export function browserClosed(details?: string): AppError {
  return new AppError('browser', 'The browser, or the run’s tab, closed during the run.', {
    advice: 'Try again.',
    details,
    retryAfterMs: 0,
  });
}

export function throwIfBroken({ signal, stage }: RunContext): void {
  signal.throwIfAborted();
  if (stage.fault) throw stage.fault;
}

/** The pause between two looks at a page that is not ready. */
export async function breathe(context: RunContext, ms = POLL_MS): Promise<void> {
  await sleep(ms);
  throwIfBroken(context);
}

/** Holds a run before its first change, until the person has agreed to it. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext } from 'playwright';
import type { Flow } from '../../shared/flow';
import { type Values, valueText } from '../../shared/inputs';
import { mayChange } from '../../shared/lead-in';
import { AppError, toProblem } from '../../shared/problem';
import { fillsField } from '../../shared/sending';
import { sentenceText } from '../../shared/sentences';
import type { Step } from '../../shared/steps';
import { AutosaveGuard } from './autosave';
import type { Countdown } from './pacing';
import type { Stage } from './stage';
import type { RunContext } from './step-context';

const LOOK_EVERY_MS = 100;
/** How a step can fail on a page whose request was kept back. */
const KNOCK_ON = /^(target_missing|no_effect|timeout|site_error|site_down|check)$/;

/** The single values that a run has read from the page, by name. */
export type Read = Record<string, string>;

export interface Proposal {
  step: string;
  read: Read;
  /** `read` without secrets. */
  shown: Read;
  picture?: Buffer;
}

/** The person's say over one run. It outlasts the run's attempts. */
export interface Consent {
  /** They have agreed, and nothing that they saw then has been read differently since. */
  covers(read: Read): boolean;
  /** Fails unless they agree. */
  ask(proposal: Proposal): Promise<void>;
  /** The attempt is about to end, and the run is to start again once `agreed` resolves. */
  startAgainAfter(agreed: Promise<void>): void;
}

/** Thrown by a step in place of its first action, once it has found that there is something to do. */
export class Held extends AppError {
  constructor() {
    super('stopped', 'The step waits for approval.');
  }
}

export interface GateParts {
  consent: Consent;
  flow: Flow;
  stage: Stage;
  browser: BrowserContext;
  limit: Countdown;
  isInTheWay(): boolean;
}

interface Place {
  step: Step;
  /** With those that were read for it. */
  values: Values;
  run: RunContext;
}

function readSoFar({ values, run }: Place): Read {
  return Object.fromEntries([
    ...Object.entries(run.result).filter(([, value]) => typeof value === 'string'),
    ...Object.entries(values).flatMap(([name, value]) =>
      Object.hasOwn(run.values, name) ? [] : [[name, valueText(value)]],
    ),
  ]);
}

export class Gate {
  private readonly guard: AutosaveGuard;
  /** A change has been let through, and the person is asked once for a whole run. */
  private isOpen = false;
  private last?: Place;

  constructor(private readonly parts: GateParts) {
    this.guard = new AutosaveGuard(parts.browser, parts.flow, parts.stage);
  }

  /** Does a step. With `isHeld`, `perform` must throw `Held` rather than act. */
  async pass<T>(step: Step, values: Values, run: RunContext, perform: (isHeld: boolean) => Promise<T>): Promise<T> {
    if (this.isOpen) return perform(false);
    const { consent } = this.parts;
    const place = { step, values, run };
    const isTask = run.flow.steps.includes(step);
    const isAgreed = consent.covers(readSoFar(place)) && !this.guard.hasBlocked;
    if (isTask) this.last = place;
    if (isAgreed || !isTask) await this.guard.stop();
    else await this.guard.before(step, values);
    // What a field sends over a socket can be neither told apart nor kept back.
    const maySave = isTask && (mayChange(run.flow, step) || (fillsField(step) && step.effects?.socket));
    if (!maySave) return perform(false);
    try {
      return await perform(true);
    } catch (error) {
      if (!(error instanceof Held)) throw error;
    }
    if (!isAgreed) await this.hold(place);
    this.isOpen = true;
    await this.guard.stop();
    return perform(false);
  }

  /** A task that ended short of its change, with a save kept back, has not been given its chance. */
  async around(task: Promise<void>, isWhole: boolean): Promise<void> {
    const askIfBlocked = async (): Promise<void> => {
      if (!this.isOpen && this.guard.hasBlocked && this.last && isWhole) await this.hold(this.last);
    };
    await task.catch(async (error: unknown) => {
      if (KNOCK_ON.test(toProblem(error).code)) await askIfBlocked();
      throw error;
    });
    await askIfBlocked();
  }

  /** Closes the run's tabs. */
  get isGuarding(): boolean {
    return this.guard.isWatching;
  }

  close(): Promise<void> {
    return this.guard.close();
  }

  /** Returns only if the person agrees and the page is still fit to go on. */
  private hold(place: Place): Promise<void> {
    const { step, values, run } = place;
    const { consent, limit, isInTheWay } = this.parts;
    const { stage, signal } = run;
    const isSpoilt = (): boolean => this.guard.hasBlocked || stage.fault !== undefined || stage.current.page.isClosed();
    return limit.without(async () => {
      const read = readSoFar(place);
      const [picture, redact] = await Promise.all([stage.picture(), run.redactor()]);
      signal.throwIfAborted();
      const agreed = consent.ask({ step: redact(sentenceText(step, values)), read, shown: redact(read), picture });
      let isAnswered = false;
      const answered = agreed.then(() => {
        isAnswered = true;
      });
      do await Promise.race([answered, sleep(LOOK_EVERY_MS)]);
      while (!isAnswered && !isSpoilt() && !isInTheWay());
      if (isAnswered && !isSpoilt()) return;
      consent.startAgainAfter(agreed);
      throw new AppError('stopped', 'The run gave up its page while it waited for approval.');
    });
  }
}

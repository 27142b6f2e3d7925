/** Starting a run again, which is safe only while it has written nothing. */
import { toProblem } from '../../shared/problem';
import type { Run } from '../../shared/run';
import type { Outcome, RunRequest } from '../replay/runner';

/** An attempt that failed before anything was written. It no longer holds the sign-in's turn. */
export interface Setback {
  outcome: Outcome & Required<Pick<Outcome, 'problem'>>;
  /** Its signal aborts when the run is stopped. The run's time limit does not count while a remedy waits. */
  request: RunRequest;
  /** The live run. Call `announce` after changing it. */
  run: Run;
  announce(): void;
  /** How often this remedy has already started this run again. */
  times: number;
}

export interface Again {
  /** Why, as a sentence for the history. Leave it out where starting again is the normal course. */
  note?: string;
  /** What the later attempts are asked differently. */
  change?: Partial<RunRequest>;
}

/** Answers nothing to leave the setback to the next remedy. What it throws ends the run. */
export type Remedy = (setback: Setback) => Promise<Again | undefined> | Again | undefined;

export interface Attempts {
  run: Run;
  request: RunRequest;
  remedies: readonly Remedy[];
  attempt(request: RunRequest): Promise<Outcome>;
  announce(): void;
}

function startOver(run: Run, { note }: Again): void {
  if (note) run.restarts = [...(run.restarts ?? []), note];
  for (const step of run.steps) {
    step.state = 'waiting';
    step.progress = undefined;
    step.durationMs = undefined;
  }
}

export async function runAttempts({ run, request: first, remedies, attempt, announce }: Attempts): Promise<Outcome> {
  const times = new Map<Remedy, number>();
  let request = first;
  let wrote = false;
  const remedy = async (outcome: Setback['outcome']): Promise<Again | undefined> => {
    for (const each of remedies) {
      const again = await each({ outcome, request, run, announce, times: times.get(each) ?? 0 });
      if (!again) continue;
      times.set(each, (times.get(each) ?? 0) + 1);
      return again;
    }
    return undefined;
  };
  const onWrite: RunRequest['onWrite'] = (...args) => {
    const marked = request.onWrite(...args);
    wrote = true;
    return marked;
  };
  for (;;) {
    const outcome = await attempt({ ...request, onWrite }).catch(
      (error: unknown): Outcome => ({ problem: toProblem(error) }),
    );
    const { problem } = outcome;
    if (!problem || wrote || request.signal.aborted) return outcome;
    try {
      const again = await remedy({ ...outcome, problem });
      if (!again) return outcome;
      request = { ...request, ...again.change };
      startOver(run, again);
      announce();
    } catch (error) {
      const cause = request.signal.aborted ? request.signal.reason : error;
      return { ...outcome, problem: { stepId: problem.stepId, ...toProblem(cause) } };
    }
  }
}

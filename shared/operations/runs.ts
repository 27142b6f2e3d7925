import { z } from 'zod';
import type { Run, RunSummary } from '../run';
import { ById, returns } from './operation';

export const TestOptions = z.object({
  /** `runPicture` events follow. */
  watch: z.boolean().optional(),
  /** It ends after the step of this id. */
  upTo: z.string().optional(),
  /** `steps`: it waits for `continueRun` before each step. `slow`: it runs in a browser window, at a pace to follow. */
  pace: z.enum(['steps', 'slow']).optional(),
  /** The person has already agreed to its changes, as for a whole batch, so it does not ask. */
  approved: z.boolean().optional(),
});
export type TestOptions = z.infer<typeof TestOptions>;

export const runOperations = {
  /** Starts the current version and returns at once. */
  startRun: returns<Run>()(TestOptions.extend({ flowId: z.string(), inputs: z.record(z.string(), z.unknown()) })),
  /** Lets a paused test take its next step, or all the rest. */
  continueRun: returns<void>()(ById.extend({ toTheEnd: z.boolean().optional() })),
  /** Resolves when the run has ended. */
  waitForRun: returns<Run>()(ById),
  stopRun: returns<void>()(ById),
  getRun: returns<Run>()(ById),
  /** Newest first. `before` is the id of the last run of the previous page. */
  listRuns: returns<RunSummary[]>()(
    z.object({ flowId: z.string().optional(), before: z.string().optional(), limit: z.int().min(1).max(500) }),
  ),
};

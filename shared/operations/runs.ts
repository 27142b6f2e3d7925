import { z } from 'zod';
import type { Run, RunSummary } from '../run';
import { ById, returns } from './operation';

export const runOperations = {
  /** Starts the current version and returns at once. With `watch`, `runPicture` events follow. */
  startRun: returns<Run>()(
    z.object({ flowId: z.string(), inputs: z.record(z.string(), z.unknown()), watch: z.boolean().optional() }),
  ),
  /** Resolves when the run has ended. */
  waitForRun: returns<Run>()(ById),
  stopRun: returns<void>()(ById),
  getRun: returns<Run>()(ById),
  /** Newest first. `before` is the id of the last run of the previous page. */
  listRuns: returns<RunSummary[]>()(
    z.object({ flowId: z.string().optional(), before: z.string().optional(), limit: z.int().min(1).max(500) }),
  ),
};

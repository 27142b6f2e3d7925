import { z } from 'zod';
import { BatchChoices, type BatchPreview, type BatchRowView, type BatchView } from '../batch';
import { ById, returns } from './operation';

export const BatchRequest = z.object({
  flowId: z.string(),
  fileName: z.string().max(1000),
  base64: z.string(),
  choices: BatchChoices,
});
export type BatchRequest = z.infer<typeof BatchRequest>;

export const SavedBatch = ById.extend({ format: z.enum(['csv', 'xlsx']) });

export const batchOperations = {
  /** Reads the file and checks every row. `sample` is how many rows come back. */
  previewBatch: returns<BatchPreview>()(BatchRequest.extend({ sample: z.int().min(0) })),
  /** Returns at once. Asking for it is the approval of every row's change. */
  startBatch: returns<BatchView>()(BatchRequest),
  /** Runs the rows that wait, and with `failed` those that failed too. */
  resumeBatch: returns<BatchView>()(ById.extend({ failed: z.boolean().optional() })),
  /** The row under way ends first. */
  pauseBatch: returns<void>()(ById),
  /** Resolves when no row of it runs any more. */
  waitForBatch: returns<BatchView>()(ById),
  /** Newest first. */
  listBatches: returns<BatchView[]>()(z.object({ flowId: z.string() })),
  listBatchRows: returns<BatchRowView[]>()(
    ById.extend({ onlyProblems: z.boolean(), offset: z.int().min(0), limit: z.int().min(1).max(500) }),
  ),
  /** The rows with their results, as a file in base64. `locale` decides a CSV file's marks. */
  exportBatch: returns<string>()(SavedBatch.extend({ locale: z.string().optional() })),
  deleteBatch: returns<void>()(ById),
};

import { z } from 'zod';
import { LIMITS } from '../limits';
import { SavedBatch } from './batches';
import { ById, None, returns } from './operation';

const InRun = z.object({ runId: z.string(), result: z.string() });
const RunFile = InRun.extend({ row: z.int().min(0) });

/** What only the desktop app can do. */
export const desktopOperations = {
  copyText: returns<void>()(z.object({ text: z.string().max(LIMITS.resultChars) })),
  /** Asks for a file to import, and reads it. Null if the person cancels. */
  chooseImportFile: returns<{ name: string; base64: string } | null>()(None),
  /** Asks where to save. Returns the path, or null if the person cancels. */
  exportFlowFile: returns<string | null>()(ById),
  /** Asks where to save a table or a panel of a run. Returns the path, or null if the person cancels. */
  saveResult: returns<string | null>()(InRun.extend({ format: z.enum(['csv', 'xlsx']) })),
  /** Asks where to save a batch's rows with their results. Returns the path, or null if the person cancels. */
  saveBatch: returns<string | null>()(SavedBatch.extend({ name: z.string() })),
  showRunFile: returns<void>()(RunFile),
  /** A PNG, in base64. */
  getRunPicture: returns<string>()(RunFile),
  showDataFolder: returns<void>()(None),
};

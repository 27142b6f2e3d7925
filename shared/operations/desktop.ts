import { z } from 'zod';
import { LIMITS } from '../limits';
import type { FlowDetail } from '../views';
import { ById, None, returns } from './operation';

/** What only the desktop app can do. */
export const desktopOperations = {
  copyText: returns<void>()(z.object({ text: z.string().max(LIMITS.resultChars) })),
  /** Asks for a file and imports it. Null if the person cancels. */
  importFlowFile: returns<FlowDetail | null>()(None),
  /** Asks where to save. Returns the path, or null if the person cancels. */
  exportFlowFile: returns<string | null>()(ById),
  showDataFolder: returns<void>()(None),
};

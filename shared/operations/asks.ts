import { z } from 'zod';
import type { Ask } from '../asks';
import { ById, None, returns } from './operation';

/** Only the app's window has these, so that no caller can answer in the person's place. */
export const askOperations = {
  /** Oldest first. */
  listAsks: returns<Ask[]>()(None),
  answerAsk: returns<void>()(ById.extend({ answer: z.string() })),
  /** Lets the next call that is identical to this run's make its change again. */
  allowRepeat: returns<void>()(ById),
};

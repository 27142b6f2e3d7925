import { z } from 'zod';
import { returns } from './operation';

export const byHandOperations = {
  /**
   * Opens a plain browser for the person to sign in with, and resolves when that is over: true if a session was saved.
   * Without `account`, it is for the sign-in that a recording at `url` would start from.
   */
  signInByHand: returns<boolean>()(z.object({ url: z.string(), account: z.string().max(500).optional() })),
  /** Closes that browser. Closing its window does the same as `keep`. */
  endSignInByHand: returns<void>()(z.object({ keep: z.boolean() })),
};

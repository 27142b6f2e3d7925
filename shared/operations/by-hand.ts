import { z } from 'zod';
import { returns } from './operation';

export const byHandOperations = {
  /** Opens a plain browser for the person to sign in with, and resolves when that is over: true if a session was saved. */
  signInByHand: returns<boolean>()(
    z.object({ url: z.string(), site: z.url().optional(), account: z.string().max(500) }),
  ),
  /** Closes that browser. Closing its window does the same as `keep`. */
  endSignInByHand: returns<void>()(z.object({ keep: z.boolean() })),
};

import { z } from 'zod';
import { None, returns } from './operation';

export const SignInKey = z.object({ site: z.string(), account: z.string() });
/** The account is empty where nobody was seen to sign in. */
export type SignInKey = z.infer<typeof SignInKey>;

export function signInSite(origin: string): string {
  return origin.replace('://www.', '://');
}

export type SignInState =
  | 'ready'
  /** There is a session, and no recorded way to get another. */
  | 'session_only'
  | 'no_password'
  | 'password_refused'
  | 'code_refused'
  /** The last run could not sign in. */
  | 'signed_out'
  /** It was sealed with another key. */
  | 'unreadable';

/** A sign-in as the window sees it: without its secrets. */
export interface SignInView extends SignInKey {
  state: SignInState;
  flows: { id: string; title: string }[];
  usedAt?: number;
  /** Where signing in starts. */
  address: string;
  /** How it signs in: by the site's form, by the browser's own prompt, or both. */
  passwords: ('form' | 'prompt')[];
  /** `asked`: a code was recorded, and ShowOnce cannot make one. */
  authenticator: 'none' | 'asked' | 'set';
  isStored: boolean;
}

export const signInOperations = {
  /** Those that are stored, and those that a flow needs. */
  listSignIns: returns<SignInView[]>()(None),
  setPassword: returns<void>()(SignInKey.extend({ of: z.enum(['form', 'prompt']), password: z.string() })),
  /** Without a key, the authenticator is removed. */
  setAuthenticator: returns<void>()(SignInKey.extend({ key: z.string().optional() })),
  /** Signs in from scratch. The saved session is replaced only if that works. */
  signInNow: returns<void>()(SignInKey),
  forgetSignIn: returns<void>()(SignInKey),
};

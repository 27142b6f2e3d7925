import { create } from 'zustand';
import { shortAddress } from '../../shared/address';
import type { SignInKey, SignInView } from '../../shared/operations/sign-ins';
import type { Problem } from '../../shared/problem';
import { call, on } from '../host';
import { attempt, toast } from '../shell/toasts';

interface SignInsState {
  /** Absent until they have been loaded. */
  signIns?: SignInView[];
  /** Why they cannot be listed. */
  problem?: Problem;
  /** By `idOf`: signing in is under way, or why it failed. */
  trials: Record<string, 'running' | Problem | undefined>;
}

export const useSignIns = create<SignInsState>(() => ({ trials: {} }));

export function keyOf({ site, account }: SignInKey): SignInKey {
  return { site, account };
}

export function idOf({ site, account }: SignInKey): string {
  return `${site} ${account}`;
}

export function nameOf({ site, account }: SignInKey): string {
  return account ? `${account} on ${shortAddress(site)}` : shortAddress(site);
}

export async function loadSignIns(): Promise<void> {
  const result = await call('listSignIns');
  useSignIns.setState(result.ok ? { signIns: result.value, problem: undefined } : { problem: result.problem });
}

/** Loads them, and again when something may have changed them. Returns the function that stops. */
export function followSignIns(): () => void {
  void loadSignIns();
  const stops = [on('flowsChanged', loadSignIns), on('run', ({ status }) => status !== 'running' && loadSignIns())];
  return () => {
    for (const stop of stops) stop();
  };
}

function setTrial(key: SignInKey, trial?: 'running' | Problem): void {
  useSignIns.setState(({ trials }) => ({ trials: { ...trials, [idOf(key)]: trial } }));
}

export async function changed(key: SignInKey, words: string): Promise<void> {
  setTrial(key);
  toast(words);
  await loadSignIns();
}

export async function signInNow(key: SignInKey): Promise<void> {
  setTrial(key, 'running');
  const result = await call('signInNow', keyOf(key));
  await loadSignIns();
  setTrial(key, result.ok ? undefined : result.problem);
  if (result.ok) toast(`Signed in${key.account ? ' as' : ' to'} ${nameOf(key)}.`);
}

export async function forgetSignIn(key: SignInKey): Promise<void> {
  if ((await attempt('forgetSignIn', keyOf(key))).ok) await changed(key, `Forgot ${nameOf(key)}.`);
}

export async function removeAuthenticator(key: SignInKey): Promise<void> {
  if ((await attempt('setAuthenticator', keyOf(key))).ok) await changed(key, 'Removed the authenticator.');
}

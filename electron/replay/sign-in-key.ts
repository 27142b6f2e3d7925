/** What runs need to know of a sign-in, wherever it is kept. */
import type { Flow } from '../../shared/flow';
import { type SignInKey, signInSite } from '../../shared/operations/sign-ins';
import type { Secrets, SignInStore } from '../library/sign-ins';

export type SignIns = Pick<SignInStore, 'get' | 'update' | 'amend'>;

export function signInKeyOf(flow: Flow): SignInKey {
  return { site: signInSite(flow.sites[0] ?? ''), account: flow.signIn?.account ?? flow.httpAuth?.account ?? '' };
}

/** Once may be chance: the person can have used the same code on their phone. */
const REFUSED_CODES = 2;

export function isKeyRefused({ refused }: Secrets, totp: string): boolean {
  return refused.filter((value) => value === totp).length >= REFUSED_CODES;
}

import type { SignInKey } from '../../shared/operations/sign-ins';
import type { Session } from '../browser/session';
import type { Secrets, SignIn } from '../library/sign-ins';
import type { SignIns } from '../replay/sign-in-key';

const keyOf = ({ site, account }: SignInKey): string => JSON.stringify([site, account]);

/** Sessions, and the passwords that a site has refused, for as long as the process lives. */
export class Sessions implements SignIns {
  private readonly known = new Map<string, SignIn>();

  get({ site, account }: SignInKey): SignIn {
    const empty = { site, account, secrets: { byName: {}, refused: [] }, revision: 0, savedAt: 0 };
    return structuredClone(this.known.get(keyOf(empty)) ?? empty);
  }

  update(signIn: SignIn, part: 'secrets' | 'session', value: Secrets | Session): void {
    this.known.set(keyOf(signIn), { ...this.get(signIn), [part]: value });
  }

  amend(signIn: SignIn, change: (secrets: Secrets) => Secrets): void {
    this.update(signIn, 'secrets', change(this.get(signIn).secrets));
  }
}

import { originOf, splitLogin } from '../../shared/address';
import { HTTP_PASSWORD } from '../../shared/secret-names';
import type { Challenge, Login } from '../browser/http-auth';
import type { Secret } from '../library/sign-ins';
import { savedLogin } from '../replay/http-sign-in';
import type { Keyring } from '../replay/keyring';

/** The answers to the browser's own password prompt, during one recording. */
export class Logins {
  /** Resolves when the person is first asked, which holds up the page that asks. */
  readonly asked: Promise<void>;
  private onAsked = (): void => undefined;
  /** By origin: what the person gave, and the site has not refused. */
  private readonly given = new Map<string, Login>();

  constructor(
    private readonly keyring: Keyring,
    private readonly prompt: (origin: string, refused?: Login) => Promise<Login | undefined>,
  ) {
    this.asked = new Promise((resolve) => {
      this.onAsked = resolve;
    });
  }

  /** Those given now, and then the one that the recording started with. */
  get all(): Secret[] {
    const stored = this.keyring.signIn.secrets.byName[HTTP_PASSWORD];
    const given = [...this.given].map(([site, { account, password }]) => ({ site, account, value: password }));
    const isRefused = stored && this.keyring.hasRefused(stored.value);
    return stored && !isRefused ? [...given, stored] : given;
  }

  /** Takes a name and a password out of an address, and answers that site with them. */
  takeFrom(typed: string): string {
    const { address, login } = splitLogin(typed);
    if (login) this.give(address, login);
    return address;
  }

  give(address: string, login: Login): void {
    this.given.set(originOf(address), login);
  }

  readonly answer = async (challenge: Challenge): Promise<Login | undefined> => {
    const { origin, refused } = challenge;
    const known = this.given.get(origin);
    if (known && (known.password !== refused?.password || known.account !== refused.account)) return known;
    this.given.delete(origin);
    const saved = known ? undefined : this.saved(challenge);
    if (saved) return saved;
    this.onAsked();
    const login = await this.prompt(origin, refused);
    if (login) this.given.set(origin, login);
    return login;
  };

  private saved(challenge: Challenge): Login | undefined {
    const { site, account = '' } = this.keyring.signIn.secrets.byName[HTTP_PASSWORD] ?? {};
    try {
      return savedLogin(site === undefined ? undefined : { site, account }, this.keyring, challenge);
    } catch {
      return undefined;
    }
  }
}

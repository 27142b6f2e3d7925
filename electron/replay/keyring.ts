import { AppError, messageOf } from '../../shared/problem';
import { AUTHENTICATOR_KEY, HTTP_PASSWORD, ONE_TIME_CODE, PASSWORD } from '../../shared/secret-names';
import type { StepOf } from '../../shared/steps';
import { Authenticator } from '../../shared/totp';
import type { Session } from '../browser/session';
import type { Secrets, SignIn } from '../library/sign-ins';
import { type Redactor, redactorFor, tokensOf } from '../redact';
import { isKeyRefused, type SignIns } from './sign-in-key';

/** A code with less time left than this may run out on its way. */
const CODE_MARGIN_MS = 5000;

export const ON_THE_SCREEN = 'on ShowOnce’s Sign-ins screen';

/** The secrets that one run may use: the caller's, then those stored with the sign-in. */
export class Keyring {
  /** The value last given out for each name. For codes, that is the key that they were made from. */
  private readonly used = new Map<string, string>();
  /** What the run has made from the secrets, and must not show either. */
  private readonly derived: string[] = [];
  private secrets: Secrets;

  constructor(
    private readonly store: SignIns,
    readonly signIn: SignIn,
    private readonly fromCaller: Record<string, string> = {},
  ) {
    this.secrets = signIn.secrets;
  }

  get hasSession(): boolean {
    return this.signIn.session !== undefined;
  }

  get hasGivenPassword(): boolean {
    return this.used.has(PASSWORD);
  }

  get hasAuthenticator(): boolean {
    return (this.fromCaller[AUTHENTICATOR_KEY] ?? this.secrets.totp) !== undefined;
  }

  get hasGivenCode(): boolean {
    return this.used.has(ONE_TIME_CODE);
  }

  /** Undefined while the authenticator's present code is spent or about to run out. */
  secretFor({ secret: name, site }: Pick<StepOf<'secret'>, 'secret' | 'site'>): string | undefined {
    return name === ONE_TIME_CODE && !Object.hasOwn(this.fromCaller, name)
      ? this.codeFor(site)
      : this.valueFor(name, site);
  }

  valueFor(name: string, site: string): string {
    const { byName, refused } = this.secrets;
    const stored = Object.hasOwn(byName, name) && byName[name]?.site === site ? byName[name].value : undefined;
    const value = Object.hasOwn(this.fromCaller, name) && name !== AUTHENTICATOR_KEY ? this.fromCaller[name] : stored;
    const host = new URL(site).host;
    const isPassword = name === PASSWORD || name === HTTP_PASSWORD;
    const remedy = isPassword ? `Save the present password ${ON_THE_SCREEN}` : 'Record the task again';
    const advice = `${remedy}, or set SHOWONCE_SECRET_${name.toUpperCase()}.`;
    if (value === undefined) {
      const what = isPassword ? 'password' : name.replace(/_/g, ' ');
      const message = this.signIn.isUnreadable
        ? `The ${what} for ${host} was saved with another key, as on another computer, and cannot be read here.`
        : `No ${what} is saved for ${host}.`;
      throw new AppError('sign_in', message, { advice });
    }
    if (refused.includes(value)) {
      throw new AppError('sign_in', `${host} has refused this password before, so it was not tried again.`, { advice });
    }
    this.used.set(name, value);
    return value;
  }

  hasRefused(value: string): boolean {
    return this.secrets.refused.includes(value);
  }

  /** The site has turned down what was last given out under this name. */
  refuse(name: string, value = this.used.get(name)): void {
    if (value !== undefined) this.amend((secrets) => ({ ...secrets, refused: [...secrets.refused, value] }));
  }

  /** Only refusals in a row count against an authenticator. */
  codeWasAccepted(): void {
    const key = this.used.get(ONE_TIME_CODE);
    if (key !== undefined && this.secrets.refused.includes(key))
      this.amend((secrets) => ({ ...secrets, refused: secrets.refused.filter((value) => value !== key) }));
  }

  keepSecret(value: string): void {
    this.derived.push(value);
  }

  redactor(cookies: Session['cookies']): Redactor {
    const { byName, totp } = this.secrets;
    const stored = Object.values(byName).flatMap(({ value, account }) =>
      account === undefined ? [value] : [value, Buffer.from(`${account}:${value}`).toString('base64')],
    );
    const key = totp?.match(/secret=(\w+)/)?.[1];
    return redactorFor(
      [...stored, ...(key ? [key, key.toLowerCase()] : []), ...this.derived, ...Object.values(this.fromCaller)],
      [...cookies, ...tokensOf(this.signIn.session)],
      this.signIn.account,
    );
  }

  private amend(change: (secrets: Secrets) => Secrets): void {
    this.secrets = change(this.secrets);
    this.store.amend(this.signIn, change);
  }

  /** A stored key gives codes only to the origins on which this sign-in was recorded. */
  private authenticatorFor(site: string): Authenticator | undefined {
    const given = this.fromCaller[AUTHENTICATOR_KEY];
    try {
      if (given !== undefined) return new Authenticator(given);
    } catch (error) {
      throw new AppError('usage', `SHOWONCE_SECRET_TOTP is not an authenticator key. ${messageOf(error)}`);
    }
    const { totp, byName } = this.secrets;
    const recorded = (this.signIn.procedure?.steps ?? []).filter((step) => step.kind === 'secret');
    const isOwn = [...recorded, ...Object.values(byName)].some((place) => place.site === site);
    return totp && (isOwn || site === this.signIn.site) ? new Authenticator(totp) : undefined;
  }

  private codeFor(site: string): string | undefined {
    const host = new URL(site).host;
    const authenticator = this.authenticatorFor(site);
    if (!authenticator) {
      throw new AppError('sign_in', `${host} asks for a one-time code, which only you can give.`, {
        advice: `Sign in ${ON_THE_SCREEN}. If the code comes from an authenticator app, set that up there, and ShowOnce makes the codes.`,
      });
    }
    if (isKeyRefused(this.secrets, authenticator.link)) {
      throw new AppError('sign_in', `${host} has refused the authenticator’s code twice, so no more were tried.`, {
        advice: `Check this computer’s clock, and set up the authenticator again ${ON_THE_SCREEN}.`,
      });
    }
    const { code, msLeft } = authenticator.codeAt(Date.now());
    if (code === this.secrets.spentCode || msLeft < Math.min(CODE_MARGIN_MS, authenticator.periodMs / 3))
      return undefined;
    this.used.set(ONE_TIME_CODE, authenticator.link);
    this.derived.push(code, authenticator.key);
    this.amend((secrets) => ({ ...secrets, spentCode: code }));
    return code;
  }
}

import { AppError } from '../../shared/problem';
import type { StepOf } from '../../shared/steps';
import type { Session } from '../browser/session';
import type { SignIn, SignInStore } from '../library/sign-ins';
import { type Redactor, redactorFor } from '../redact';

/** The secret that stands for a code that is good for one use. It is never stored. */
export const ONE_TIME_CODE = 'one_time_code';

/** The secrets that one run may use: the caller's, then those stored with the sign-in. */
export class Keyring {
  private readonly used = new Map<string, string>();

  constructor(
    private readonly store: SignInStore,
    private readonly signIn: SignIn,
    private readonly fromCaller: Record<string, string> = {},
  ) {}

  get hasSession(): boolean {
    return this.signIn.session !== undefined;
  }

  secretFor({ secret: name, site }: StepOf<'secret'>): string {
    const { byName, refused } = this.signIn.secrets;
    const stored = Object.hasOwn(byName, name) && byName[name]?.site === site ? byName[name].value : undefined;
    const value = Object.hasOwn(this.fromCaller, name) ? this.fromCaller[name] : stored;
    const host = new URL(site).host;
    const advice = `Record signing in to ${host} again, or set SHOWONCE_SECRET_${name.toUpperCase()}.`;
    if (value === undefined && name === ONE_TIME_CODE) {
      throw new AppError('sign_in', `${host} asks for a one-time code, which only you can give.`, {
        advice: `Record signing in to ${host} again. Its flows then use the new session.`,
      });
    }
    if (value === undefined)
      throw new AppError('sign_in', `No ${name.replace(/_/g, ' ')} is saved for ${host}.`, { advice });
    if (refused.includes(value)) {
      throw new AppError('sign_in', `${host} has refused this password before, so it was not tried again.`, { advice });
    }
    this.used.set(name, value);
    return value;
  }

  refuse(name: string): void {
    const value = this.used.get(name);
    const { secrets } = this.signIn;
    if (value !== undefined)
      this.store.update(this.signIn, 'secrets', { ...secrets, refused: [...secrets.refused, value] });
  }

  redactor(cookies: Session['cookies']): Redactor {
    const stored = Object.values(this.signIn.secrets.byName).map(({ value }) => value);
    return redactorFor(
      [...stored, ...Object.values(this.fromCaller)],
      [...cookies, ...(this.signIn.session?.cookies ?? [])],
      this.signIn.account,
    );
  }
}

import type { Flow } from '../../shared/flow';
import { AppError } from '../../shared/problem';
import { HTTP_PASSWORD } from '../../shared/secret-names';
import type { Challenge, Login } from '../browser/http-auth';
import { type Keyring, ON_THE_SCREEN } from './keyring';

/** The saved answer to the browser's own prompt, for the one origin that it was recorded on. Throws if there is none. */
export function savedLogin(httpAuth: Flow['httpAuth'], keyring: Keyring, { origin, refused }: Challenge): Login {
  const { host } = new URL(origin);
  if (origin !== httpAuth?.site) {
    throw new AppError('sign_in', `${host} asks for a name and a password, which it did not when recorded.`, {
      advice: 'Record the task again.',
    });
  }
  const { account } = httpAuth;
  if (refused) keyring.refuse(HTTP_PASSWORD, refused.password);
  try {
    const password = keyring.valueFor(HTTP_PASSWORD, origin);
    keyring.keepSecret(Buffer.from(`${account}:${password}`).toString('base64'));
    return { account, password };
  } catch (error) {
    if (!refused) throw error;
    throw new AppError('sign_in', `${host} did not accept the saved name and password.`, {
      advice: `Save the present password ${ON_THE_SCREEN}. Until then ShowOnce does not retry this one, which could lock the account.`,
    });
  }
}

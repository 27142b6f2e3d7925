/** Whether the page asks for a sign-in, and whose page it is. */
import { textOf } from '../dom';
import { mainArea } from '../reading/content';
import { offersSignIn, passwordFields } from '../signs';

/** `isMostlyForm`: there is little else on the page, unlike on one with a sign-in box in its margin. */
export function signInSigns(): { offersSignIn: boolean; passwordFields: number; isMostlyForm: boolean } {
  const passwords = passwordFields().length;
  return {
    offersSignIn: offersSignIn(),
    passwordFields: passwords,
    isMostlyForm: passwords === 1 && textOf(mainArea()).length < 1500,
  };
}

export function origin(): string {
  return globalThis.origin;
}

/** Whether the page asks for a sign-in, and whose page it is. */
import type { ElementTarget } from '../../../shared/target';
import { describe } from '../describe';
import { clip, closest, isVisible, linesOf, queryAll, textOf } from '../dom';
import { mainArea } from '../reading/content';
import { secretKind } from '../secrets';
import { offersSignIn, offersSignOut, passwordFields } from '../signs';

/** A page with more text than this is there for something else. */
const FORM_PAGE_CHARS = 1500;
const REFUSAL =
  /\b(wrong|incorrect|invalid|bad|expired)\b.{0,30}\b(password|credentials|login|code)\b|\b(password|credentials|code)\b.{0,30}\b(wrong|incorrect|invalid|not (valid|correct|match))|\b(log.?in|sign.?in|authentication) failed/i;

/** `isMostlyForm`: there is little else on the page, unlike on one with a sign-in box in its margin. */
export function signInSigns(): { offersSignIn: boolean; passwordFields: number; isMostlyForm: boolean } {
  const passwords = passwordFields().length;
  return {
    offersSignIn: offersSignIn(),
    passwordFields: passwords,
    isMostlyForm: passwords === 1 && textOf(mainArea()).length < FORM_PAGE_CHARS,
  };
}

export function origin(): string {
  return globalThis.origin;
}

/** The field, or the first box, of a page or a dialog that is there to ask for a one-time code. */
export function askedCode(): ElementTarget | undefined {
  const field = queryAll('input').find((input) => isVisible(input) && secretKind(input) === 'code');
  const around = field && (closest(field, 'dialog, [role=dialog]') ?? mainArea());
  if (!field || !around || textOf(around).length > FORM_PAGE_CHARS) return undefined;
  return describe(field, { testIdAttribute: 'data-testid' });
}

/** The line in which a page with little else on it, and no way to sign out, turns a sign-in down. */
export function saidRefusal(): string | undefined {
  if (offersSignOut() || textOf(mainArea()).length > FORM_PAGE_CHARS / 3) return undefined;
  const line = linesOf(mainArea())
    .split('\n')
    .find((each) => REFUSAL.test(each));
  return line && !mainArea().querySelector('table, li') ? clip(line, 200) : undefined;
}

/** When what the usual rules found is worth a second look. */

import type { ElementTarget } from '../../../shared/target';
import { SIGN_IN_WORDS } from '../../../shared/words';
import { signInSigns } from '../agent/signing-in';
import { sharesIdentity } from '../clues';
import { isVisible, queryAll, textOf } from '../dom';
import { isSameShape, shapeOf } from '../shape';

/** It has the target's name and little else, so it may be a namesake, while the target has been reworded. */
export function isDoubtful(element: Element, { fingerprint, holds, place }: ElementTarget): boolean {
  if (!fingerprint.name || !fingerprint.tag || holds || place || sharesIdentity(element, fingerprint)) return false;
  return !isSameShape(shapeOf(element), fingerprint.shape);
}

/** The first of two pages has no password field, and only its heading says what it is. */
export function isSignInPage(): boolean {
  return (
    signInSigns().isMostlyForm ||
    queryAll('h1, h2').some((heading) => SIGN_IN_WORDS.test(textOf(heading)) && isVisible(heading))
  );
}

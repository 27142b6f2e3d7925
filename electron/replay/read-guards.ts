/** What must not pass for a result. */
import { LIMITS } from '../../shared/limits';
import { AppError } from '../../shared/problem';
import type { Row } from '../../shared/run';
import type { RunContext } from './step-context';

export function checkSize<T extends string | Row[]>(value: T): T {
  const advice = 'Narrow the search, or return a smaller part of the page.';
  if (Array.isArray(value) && value.length > LIMITS.rows) {
    throw new AppError(
      'value_refused',
      `The list has ${value.length} rows, and a result holds at most ${LIMITS.rows}.`,
      { advice },
    );
  }
  if (JSON.stringify(value).length > LIMITS.resultChars) {
    throw new AppError('value_refused', `The result is longer than ${LIMITS.resultChars} characters.`, { advice });
  }
  return value;
}

/** A sign-in form in place of the answer must not pass for an empty list, or for the content. */
export async function refuseSignInPage({ stage }: RunContext, frameId: string): Promise<void> {
  const signs = await stage.current.world.call(frameId, 'signInSigns');
  if (!signs?.passwordFields || !signs.isMostlyForm) return;
  throw new AppError('sign_in', 'The site asks to sign in, in place of showing the result.', {
    advice: 'Record the task again and sign in while recording, so that ShowOnce can do it too.',
  });
}

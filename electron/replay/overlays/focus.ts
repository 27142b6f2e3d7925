import { AppError } from '../../../shared/problem';
import type { Located } from '../locate';
import { type StepContext, timeLeft } from '../step-context';

/** Call between focusing an element and sending it keys, which must never go to an overlay that has taken the focus. */
export async function keepFocus(context: StepContext, located: Located): Promise<void> {
  const isTaken = () => context.stage.current.world.call(located.frameId, 'isFocusTaken');
  if (!(await isTaken())) return;
  await context.clearWay('blocked');
  await located.locator().focus({ timeout: timeLeft(context) });
  if (await isTaken()) throw new AppError('covered', 'Something on the page keeps the keyboard to itself.');
}

/** Playwright's first action on a page loads a large script into it, which an ordinary text field can do without. */
export async function focus(context: StepContext, located: Located): Promise<void> {
  if (await context.stage.current.world.call(located.frameId, 'focusField')) return;
  await located.locator().focus({ timeout: timeLeft(context) });
}

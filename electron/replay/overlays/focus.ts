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

/** Dragging. */
import { AppError } from '../../shared/problem';
import type { StepOf } from '../../shared/steps';
import { type Located, locate } from './locate';
import { type StepContext, timeLeft } from './step-context';

const DRAG_MOVES = 10;

export async function drag(context: StepContext, step: StepOf<'drag'>): Promise<void> {
  const { page, world } = context.stage.current;
  const [to, from] = [await locate(context, { target: step.to }), await locate(context, step)];
  const pointIn = async (located: Located, at: { x: number; y: number }): Promise<{ x: number; y: number }> => {
    const box = await located.locator().boundingBox({ timeout: timeLeft(context) });
    if (!box) throw new AppError('target_missing', 'What is to be dragged, or the place to drop it, has gone.');
    return { x: box.x + Math.min(at.x, box.width - 1), y: box.y + Math.min(at.y, box.height - 1) };
  };
  await from.locator().scrollIntoViewIfNeeded({ timeout: timeLeft(context) });
  // The mouse is moved by hand, so nothing else checks what lies under it.
  await context.clearWay('blocked');
  const [start, end] = [await pointIn(from, step.at), await pointIn(to, step.toAt)];
  await page.mouse.move(start.x, start.y);
  await context.begin(from.frameId);
  await page.mouse.down();
  // Pages follow a drag frame by frame, and want to see the pointer rest over the place before it drops.
  for (let move = 1; move <= DRAG_MOVES + 2; move++) {
    const part = Math.min(1, move / DRAG_MOVES);
    await page.mouse.move(start.x + (end.x - start.x) * part, start.y + (end.y - start.y) * part);
    await world.call(from.frameId, 'animationsEnd');
  }
  await page.mouse.up();
}

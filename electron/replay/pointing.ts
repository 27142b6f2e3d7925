/** Dragging, and moving sliders. */
import { AppError } from '../../shared/problem';
import type { StepOf } from '../../shared/steps';
import { type Located, locate } from './locate';
import { breathe, type StepContext, timeLeft } from './step-context';

const DRAG_MOVES = 10;
const MOST_KEY_PRESSES = 2000;

export async function drag(context: StepContext, step: StepOf<'drag'>): Promise<void> {
  const { page, world } = context.stage.current;
  const [to, from] = [await locate(context, { target: step.to }), await locate(context, step)];
  const pointIn = async (located: Located, at: { x: number; y: number }): Promise<{ x: number; y: number }> => {
    const box = await located.locator().boundingBox({ timeout: timeLeft(context) });
    if (!box) throw new AppError('target_missing', 'What is to be dragged, or the place to drop it, has gone.');
    return { x: box.x + Math.min(at.x, box.width - 1), y: box.y + Math.min(at.y, box.height - 1) };
  };
  await from.locator().scrollIntoViewIfNeeded({ timeout: timeLeft(context) });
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

/** Uses the arrow keys, which every slider with the role must obey. */
export async function slide(context: StepContext, slider: Located, wanted: number, label: string): Promise<void> {
  const { page, world } = context.stage.current;
  const read = async (): Promise<number> => Number((await world.call(slider.frameId, 'inspectAgain'))?.value);
  await slider.locator().focus({ timeout: timeLeft(context) });
  await context.begin(slider.frameId);
  let value = await read();
  const isRising = wanted > value;
  for (let presses = 0; value !== wanted && wanted > value === isRising && presses < MOST_KEY_PRESSES; presses++) {
    const before = value;
    await page.keyboard.press(isRising ? 'ArrowRight' : 'ArrowLeft');
    value = await read();
    if (value === before) await context.answer({}, false);
    value = await read();
    if (value === before) break;
    await breathe(context, 0);
  }
  if (value === wanted) return;
  throw new AppError('value_refused', `The slider “${label}” does not go to ${wanted}: it stops at ${value}.`, {
    advice: 'Give a value that it offers.',
  });
}

/** Moving a slider with the arrow keys, which every slider with the role must obey. */
import { AppError } from '../../shared/problem';
import type { Located } from './locate';
import { type StepContext, throwIfBroken, timeLeft } from './step-context';

const MOST_KEY_PRESSES = 2000;

export async function slide(context: StepContext, slider: Located, wanted: number, label: string): Promise<void> {
  const { page, world } = context.stage.current;
  const read = async (): Promise<number> => Number((await world.call(slider.frameId, 'inspectAgain'))?.value);
  await slider.locator().focus({ timeout: timeLeft(context) });
  await context.begin(slider.frameId);
  let value = await read();
  for (let [pressed, burst] = [0, 1]; value !== wanted && pressed < MOST_KEY_PRESSES; ) {
    const before = value;
    const key = wanted > value ? 'ArrowRight' : 'ArrowLeft';
    // As when the key is held: waiting for the page after each press would take seconds over a long track.
    await Promise.all(Array.from({ length: burst }, () => page.keyboard.down(key)));
    await page.keyboard.up(key);
    pressed += burst;
    value = await read();
    if (value === before) await context.answer({}, false);
    if (burst > 1) await world.call(slider.frameId, 'animationsEnd');
    value = await read();
    throwIfBroken(context);
    const hasPassed = wanted > value !== wanted > before && value !== wanted;
    if (value === before || Number.isNaN(value) || (hasPassed && burst === 1)) break;
    // Its stops may be unevenly spaced, so a burst goes only part of the way.
    const pressesLeft = (Math.abs(wanted - value) / Math.abs(value - before)) * burst;
    burst = hasPassed ? 1 : Math.max(1, Math.min(Math.floor(pressesLeft * 0.7), MOST_KEY_PRESSES - pressed));
    context.renewDeadline();
  }
  if (value === wanted) return;
  throw new AppError('value_refused', `The slider “${label}” does not go to ${wanted}: it stops at ${value}.`, {
    advice: 'Give a value that it offers.',
  });
}

/**
 * A page that shows "5 seconds ago" sets a timer for ever, and its first one looks just like a late answer. It takes a
 * tick to tell them apart, so what one page has shown is remembered for the next.
 */
import type { BrowserContext } from 'playwright';
import { MOST_CLOCKS } from '../page/clocks';
import type { StepContext } from './step-context';

/** The pause that the recording saw starts at the page's last change, so it can be shorter than the timer behind it. */
const PAUSE_MARGIN = 2;

const known = new WeakMap<BrowserContext, string[]>();

/** From now until the next action, the page's clocks count only if the recording saw it pause for about that long. */
export async function discountClocks({ stage }: StepContext, lagMs: number): Promise<void> {
  const { page, world } = stage.current;
  const before = known.get(page.context()) ?? [];
  const seen = await world.call(world.mainFrameId, 'shareClocks', before, lagMs * PAUSE_MARGIN);
  known.set(page.context(), [...new Set([...before, ...(seen ?? [])])].slice(-MOST_CLOCKS));
}

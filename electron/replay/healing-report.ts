import type { Locator } from 'playwright';
import type { Healing } from '../../shared/healing';
import { areaAround } from '../browser/picture-area';
import { within } from '../browser/session';
import type { RunContext } from './step-context';

const RING_MS = 1000;

/** An animation leaves the markup as it is, so the page sees no change. */
export function drawRing(element: Element): Animation {
  element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const ring = { outline: '3px solid #f76b15', outlineOffset: '-1px', boxShadow: '0 0 0 8px #f76b1555' };
  return element.animate([ring, ring], { duration: 1, fill: 'forwards' });
}

/** Tells whoever listens, with a picture of the ringed element, cut as its thumbnail was. */
export async function reportHealing(context: RunContext, healing: Healing, element: Locator): Promise<void> {
  if (!context.onHeal) return;
  const ring = await within(RING_MS * 2, element.evaluateHandle(drawRing, undefined, { timeout: RING_MS }));
  const box = await within(RING_MS * 2, element.boundingBox({ timeout: RING_MS }));
  const viewport = context.stage.current.page.viewportSize();
  const picture = await context.stage.picture(box && viewport ? areaAround(box, viewport) : undefined);
  if (ring)
    await within(
      RING_MS,
      ring.evaluate((animation) => animation.cancel()),
    );
  // A fingerprint holds the page's words, and those can be a secret.
  const redact = await context.redactor();
  if (!context.signal.aborted) context.onHeal(redact(healing), picture);
}

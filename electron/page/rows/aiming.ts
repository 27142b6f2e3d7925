/** Marking an element that no step names, such as a pager's Next, so that Playwright can click it. */
import { elementAt, isVisible, lineage, queryAll } from '../dom';
import type { Aim } from './seen';

const AIMED = 'data-showonce-aim';

let aimed: { element: Element; isClicked: boolean } | undefined;

/** Scrolls to the element if need be, and gives what lies over its middle. */
export function coverOf(element: Element): Element | undefined {
  const look = (): Element | undefined => {
    const { x, y, width, height } = element.getClientRects()[0] ?? element.getBoundingClientRect();
    const hit = elementAt(x + width / 2, y + height / 2) ?? document.documentElement;
    return lineage(hit).includes(element) ? undefined : hit;
  };
  if (!look()) return undefined;
  element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  return look();
}

export function aimAt(element: Element | undefined): Aim | undefined {
  aimed?.element.removeAttribute(AIMED);
  const own = element && { element, isClicked: false };
  aimed = own;
  if (!own) return undefined;
  const hear = (): void => {
    own.isClicked = true;
  };
  element.setAttribute(AIMED, '');
  element.addEventListener('click', hear, { capture: true, once: true });
  return isVisible(element) && !coverOf(element) ? 'clear' : 'covered';
}

/** For the selector engine, which shares nothing with this world but the markup. */
export function aimedElement(): Element | undefined {
  return document.querySelector(`[${AIMED}]`) ?? queryAll(`[${AIMED}]`)[0];
}

export function isAimMissed(): boolean {
  return aimed?.isClicked === false;
}

/** The boxes that scroll an element, and the page. */
import { drawnLineage } from './dom';

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

/** Everything that scrolls the row, innermost first, and the page last. */
export function scrollersOf(row: Element): Element[] {
  const inner = drawnLineage(row)
    .slice(1)
    .filter(
      (at) =>
        at !== pageScroller() &&
        at !== document.documentElement &&
        at.scrollHeight > at.clientHeight + 4 &&
        at.clientHeight > 20 &&
        !/visible|clip/.test(getComputedStyle(at).overflowY) &&
        // The body hands its overflow on to the window, unless the root has its own.
        (at !== document.body || getComputedStyle(document.documentElement).overflowY !== 'visible'),
    );
  return [...inner, pageScroller()];
}

/** The innermost box that scrolls the element, short of the page. */
export function scrollBoxOf(element: Element): Element | undefined {
  return scrollersOf(element).slice(0, -1)[0];
}

export function scrolledBy(scrollers: Element[]): number {
  return scrollers.reduce((sum, { scrollTop }) => sum + scrollTop, 0);
}

/** The part of the window through which a scroller shows its content. */
export function windowOf(scroller: Element): { top: number; bottom: number } {
  if (scroller === pageScroller()) return { top: 0, bottom: innerHeight };
  const { top } = scroller.getBoundingClientRect();
  return { top, bottom: top + scroller.clientHeight };
}

export function scrollTo(scroller: Element, top: number): boolean {
  const before = scroller.scrollTop;
  scroller.scrollTo({ top, behavior: 'instant' });
  return Math.abs(scroller.scrollTop - before) >= 1;
}

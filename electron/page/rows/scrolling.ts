/** Lists that go on as they are scrolled. */
import { drawnLineage } from '../dom';

function pageScroller(): Element {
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

/** The room that a virtual list keeps, above and below, for the rows that it has not drawn. In pixels. */
export function roomAround(first: Element, last: Element): { above: number; below: number } {
  const [scroller = pageScroller()] = scrollersOf(last);
  const [{ top }, { bottom, height }] = [first.getBoundingClientRect(), last.getBoundingClientRect()];
  const room = { above: 0, below: 0 };
  const hasText = (at: Element): boolean => at.checkVisibility() && /\S/.test(at.textContent ?? '');
  const isOpen = { above: true, below: true };
  for (const at of drawnLineage(last).slice(1)) {
    if (at.matches('html, body')) break;
    const box = at.getBoundingClientRect();
    const start = at === scroller ? box.top - at.scrollTop : box.top;
    const end = at === scroller ? start + at.scrollHeight : box.bottom;
    // The room ends where the page goes on with something else.
    const others =
      at.childElementCount > 200
        ? []
        : [...at.children].filter((child) => !child.contains(last) && !child.contains(first));
    const edges = others.filter(hasText).map((other) => other.getBoundingClientRect());
    const lower = edges.filter((edge) => edge.top >= bottom - 1).map((edge) => edge.top);
    const upper = edges.filter((edge) => edge.bottom <= top + 1).map((edge) => edge.bottom);
    // A taller neighbour, such as a side bar, leaves room that is no row's.
    const isBeside = (edge: DOMRect): boolean => edge.top < bottom - 1 && edge.bottom > bottom + height;
    if (edges.some(isBeside)) break;
    if (isOpen.below) room.below = Math.max(room.below, Math.min(end, ...lower) - bottom);
    if (isOpen.above) room.above = Math.max(room.above, top - Math.max(start, ...upper));
    isOpen.below &&= lower.length === 0;
    isOpen.above &&= upper.length === 0;
    if (at === scroller) break;
  }
  // Room that is all in view is only the page's layout.
  const view = windowOf(scroller);
  const least = Math.max(height * 0.9, 12);
  return {
    above: room.above > least && top - room.above < view.top - least ? room.above : 0,
    below: room.below > least && bottom + room.below > view.bottom + least ? room.below : 0,
  };
}

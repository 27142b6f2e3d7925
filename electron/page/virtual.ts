/** Virtual lists: those that draw only the rows in view, and keep room for the rest. */
import { drawnChildren, drawnLineage } from './dom';
import { pageScroller, scrollersOf, scrollTo, windowOf } from './scrollers';

/** How far out from a lone element its list is looked for. */
const LEVELS = 4;

function hasText(element: Element): boolean {
  return element.checkVisibility() && /\S/.test(element.textContent ?? '');
}

/** The room that a virtual list keeps, above and below, for the rows that it has not drawn. In pixels. */
export function roomAround(first: Element, last: Element): { above: number; below: number } {
  const [scroller = pageScroller()] = scrollersOf(last);
  const [{ top }, { bottom, height }] = [first.getBoundingClientRect(), last.getBoundingClientRect()];
  const room = { above: 0, below: 0 };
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

/** Recycled rows stand in any order in the markup. */
function scrollerWithRoom(rows: Element[]): Element | undefined {
  const placed = rows.map((row) => ({ row, top: row.getBoundingClientRect().top })).sort((a, b) => a.top - b.top);
  const [first, last] = [placed[0]?.row, placed.at(-1)?.row];
  if (!first || !last) return undefined;
  const [scroller] = scrollersOf(last);
  const { above, below } = roomAround(first, last);
  // Any page may have some blank space.
  return above + below > (scroller === pageScroller() ? innerHeight : 0) ? scroller : undefined;
}

/** What scrolls the list, if it is virtual. `parts` are its rows, or something in each of them, such as a button. */
export function virtualScrollerOf(parts: Element[]): Element | undefined {
  const lineages = parts.map(drawnLineage);
  const holders = new Set(lineages.flat());
  const boxes = (lineages[0] ?? []).slice(1).filter((box) => lineages.every((own) => own.includes(box)));
  for (const box of boxes.slice(0, parts.length > 1 ? 1 : LEVELS)) {
    const children = drawnChildren(box).filter((node) => node instanceof Element);
    // What else the box holds may be further rows, such as a group's title, or a footer beyond the room.
    const scroller =
      scrollerWithRoom(children.filter((child) => holders.has(child))) ?? scrollerWithRoom(children.filter(hasText));
    if (scroller) return scroller;
  }
  return undefined;
}

/** Moves a virtual list on by one screen, or to its top. False at its end, and for a list that draws all its rows. */
export function scrollOn(parts: Element[], toTop: boolean): boolean {
  const scroller = virtualScrollerOf(parts);
  if (!scroller) return false;
  return scrollTo(scroller, toTop ? 0 : scroller.scrollTop + scroller.clientHeight * 0.9) || toTop;
}

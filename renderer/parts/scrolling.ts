/** For a box that may scroll and holds no control, so that the keyboard can reach the rest of it. */
export const SCROLLS = { tabIndex: 0 };

/** The same, as the `ref` of a table, whose scrolling box is Radix's own. */
export function scrollingTable(root: HTMLElement | null): void {
  root?.querySelector('.rt-ScrollAreaViewport')?.setAttribute('tabindex', '0');
}

/** A grid may draw only the columns that fit in its box. With a box as wide as all of them, it draws them all. */

import { isVisible, queryAll } from '../dom';
import { nextFrame } from '../next-frame';

const GRIDS = '[role=grid], [role=treegrid], [role=table]';
/** Less than any column takes. */
const SLACK_PIXELS = 30;
const MOST_DRAWING_MS = 1500;

/** With the minimum width that each had of its own. */
const widened = new Map<HTMLElement, { value: string; priority: string }>();

const headersOf = (grid: Element): Element[] => queryAll('[role=columnheader]', grid);

/** How far the grid scrolls sideways, if some of that way has no columns drawn. */
function undrawnWidth(grid: Element): number {
  const boxes = headersOf(grid).map((header) => header.getBoundingClientRect());
  if (boxes.length === 0) return 0;
  const lowest = Math.max(...boxes.map(({ bottom }) => bottom));
  const drawn = boxes.filter(({ bottom }) => bottom > lowest - 2).reduce((sum, { width }) => sum + width, 0);
  const ways = [grid, ...queryAll('div:not([role=row] *)', grid)]
    .filter((at) => at.clientWidth > grid.clientWidth / 3 && /auto|scroll/.test(getComputedStyle(at).overflowX))
    .map((at) => at.scrollWidth - at.clientWidth);
  const way = Math.max(0, ...ways);
  return way > SLACK_PIXELS && drawn < grid.clientWidth + way - SLACK_PIXELS ? way : 0;
}

export function hidesColumns(grid: Element): grid is HTMLElement {
  return grid instanceof HTMLElement && grid.matches(GRIDS) && !widened.has(grid) && undrawnWidth(grid) > 0;
}

export function isWidened(grid: Element): boolean {
  return grid instanceof HTMLElement && widened.has(grid);
}

/** Ends once the grid has drawn further columns, and then nothing for two frames. */
export async function widen(grid: HTMLElement): Promise<void> {
  const { style } = grid;
  const [before, width] = [headersOf(grid).length, grid.offsetWidth + undrawnWidth(grid) + SLACK_PIXELS];
  widened.set(grid, { value: style.getPropertyValue('min-width'), priority: style.getPropertyPriority('min-width') });
  style.setProperty('min-width', `${width}px`, 'important');
  const deadline = performance.now() + MOST_DRAWING_MS;
  for (let calm = 0, parts = 0; calm < 2 && performance.now() < deadline; ) {
    await nextFrame();
    const now = grid.getElementsByTagName('*').length;
    calm = now === parts && headersOf(grid).length > before ? calm + 1 : 0;
    parts = now;
  }
}

/** Whether there was one to widen. A grid cannot be found by its headings until it draws them, so all are widened. */
export async function widenGrids(): Promise<boolean> {
  const narrow = queryAll(GRIDS).filter(isVisible).filter(hidesColumns);
  await Promise.all(narrow.map(widen));
  return narrow.length > 0;
}

export function restoreGrids(): void {
  for (const [{ style }, { value, priority }] of widened) style.setProperty('min-width', value, priority);
  widened.clear();
}

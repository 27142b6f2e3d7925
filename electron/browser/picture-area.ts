import type { Box } from '../../shared/target';

const SHAPE = 9 / 16;
const NARROWEST_AREA = 420;
const MARGIN = 40;

/** The part of the viewport to show for an element: around it, and clear of the toolbar. */
export function areaAround(box: Box | undefined, viewport: { width: number; height: number }, toolbar?: Box): Box {
  const isBelow = toolbar !== undefined && toolbar.y + toolbar.height / 2 > viewport.height / 2;
  const top = toolbar && !isBelow ? toolbar.y + toolbar.height + 12 : 0;
  const bottom = toolbar && isBelow ? toolbar.y - 12 : viewport.height;
  const wanted = box ? Math.max(NARROWEST_AREA, Math.min(box.width + MARGIN * 2, 900)) : viewport.width;
  const width = Math.max(16, Math.min(wanted, viewport.width, (bottom - top) / SHAPE));
  const height = width * SHAPE;
  const place = (start: number, length: number, size: number, from: number, to: number): number =>
    Math.max(from, Math.min(length > size - MARGIN ? start - MARGIN / 2 : start + length / 2 - size / 2, to - size));
  const x = box ? place(box.x, box.width, width, 0, viewport.width) : 0;
  const y = box ? place(box.y, box.height, height, top, bottom) : top;
  return { x: Math.floor(x), y: Math.floor(y), width: Math.floor(width), height: Math.floor(height) };
}

/** Clicking and scrolling the inspected element. */
import { isBackground } from '../background';
import { elementAt, lineage } from '../dom';
import { actionableOf } from '../naming';
import { inspected } from './inspecting';

/**
 * Where to click the inspected element. Undefined if its centre will do. The middle of a row or of blank space can
 * hold a link, which is not what the person clicked.
 */
export function clickPoint(recorded: { x: number; y: number } | undefined): { x: number; y: number } | undefined {
  const target = inspected();
  if (!target || target.localName === 'canvas') return recorded;
  if (!recorded && target.childElementCount === 0) return undefined;
  const { top, bottom } = target.getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) target.scrollIntoView({ block: 'center', behavior: 'instant' });
  const { x, y, width, height } = target.getBoundingClientRect();
  const isClear = (point: { x: number; y: number }): boolean => {
    const hit = elementAt(x + point.x, y + point.y);
    if (!hit || !lineage(hit).includes(target)) return false;
    const meant = actionableOf(hit);
    return meant.isBlank || lineage(target).includes(meant.element);
  };
  if (!recorded && isClear({ x: width / 2, y: height / 2 })) return undefined;
  const fractions = [0.5, 0.3, 0.7, 0.1, 0.9, 0.02, 0.98];
  const grid = fractions.flatMap((down) => fractions.map((across) => ({ x: width * across, y: height * down })));
  const points = [...(recorded ? [recorded] : []), ...grid];
  if (!recorded || !isBackground(target)) return points.find(isClear);
  // With other content, text or a row may lie where the page was empty, and most of a long page is out of view.
  const inView = fractions.flatMap((down) =>
    fractions.map((across) => ({ x: innerWidth * across - x, y: innerHeight * down - y })),
  );
  const clear = [...points, ...inView].filter(isClear);
  const hitAt = (point: { x: number; y: number }): Element => elementAt(x + point.x, y + point.y) ?? target;
  return (
    clear.find((point) => hitAt(point) === target) ?? clear.find((point) => isBackground(hitAt(point))) ?? clear[0]
  );
}

/** Scrolls the inspected element, or the page. */
export function scroll(isInspected: boolean, x: number, y: number, toEnd: boolean): void {
  const container = isInspected ? inspected() : document.scrollingElement;
  container?.scrollTo({ left: x, top: toEnd ? container.scrollHeight : y, behavior: 'instant' });
}

/** Bringing out a target that is not showing: one that needs the pointer over something, or is far down a virtual list. */
import type { ElementTarget } from '../../shared/target';
import { fold, isVisible, lineage, ownText, queryAll } from './dom';
import { find, peersOf } from './find';
import { includingHidden } from './naming';
import { isVirtual, scrollerOf } from './popups';

/** What to point at so that the target may show. */
export function hoverSpot(target: ElementTarget): Element | undefined {
  const hidden = includingHidden(() => find(target));
  if (hidden.found === 'one') {
    const isReachable = (at: Element): boolean => isVisible(at) && getComputedStyle(at).pointerEvents !== 'none';
    const around = lineage(hidden.element).slice(1).find(isReachable);
    return around?.matches('html, body, main') ? undefined : around;
  }
  // Some rows draw their buttons only under the pointer.
  const key = target.holds?.in === 'row' ? target.holds.text : target.fingerprint.row?.[0];
  const cells = key
    ? queryAll('body *').filter((at) => at.childElementCount < 3 && fold(ownText(at)) === fold(key) && isVisible(at))
    : [];
  return cells.length === 1 ? cells[0] : undefined;
}

/** The page itself scrolls some virtual lists. Their box keeps room for the rows that are not drawn. */
function pageScrollerOf(rows: Element[]): Element | undefined {
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || first === last) return undefined;
  const around = lineage(first).filter((at) => at.contains(last) && !at.matches('html, body'));
  const box = around.findLast((at) => at.textContent === around[0]?.textContent);
  const drawn = Math.abs(last.getBoundingClientRect().bottom - first.getBoundingClientRect().top);
  const keepsRoom = box !== undefined && box.getBoundingClientRect().height > drawn + innerHeight;
  return (keepsRoom && document.scrollingElement) || undefined;
}

/** Moves a virtual list on by one screen, or to its top. False at its end, and for a list that draws all its rows. */
export function scrollOn(rows: Element[], toTop: boolean): boolean {
  const scroller = rows[0] && isVirtual(rows) ? scrollerOf(rows[0]) : pageScrollerOf(rows);
  if (!scroller) return false;
  const before = scroller.scrollTop;
  scroller.scrollTo({ top: toTop ? 0 : before + scroller.clientHeight * 0.9, behavior: 'instant' });
  return toTop || scroller.scrollTop > before;
}

export function scrollEntries(target: ElementTarget, toTop: boolean): boolean {
  return scrollOn(peersOf({ ...target, entry: { nameIsData: true } }), toTop);
}

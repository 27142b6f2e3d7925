/** Bringing out a target that is not showing: one that needs the pointer over something, or is far down a virtual list. */
import type { ElementTarget } from '../../shared/target';
import { fold, isVisible, lineage, ownText, queryAll } from './dom';
import { find, peersOf } from './find';
import { includingHidden } from './naming';
import { scrollOn } from './virtual';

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

export function scrollEntries(target: ElementTarget, toTop: boolean): boolean {
  return scrollOn(peersOf({ ...target, entry: { nameIsData: true } }), toTop);
}

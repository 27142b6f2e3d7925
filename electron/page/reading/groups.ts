/** One list that comes in several boxes: rows of three cards, or a group for each day. */
import type { ItemKind } from '../../../shared/reading';
import { isVisible, lineage, parentOf, textOf } from '../dom';
import { HEADINGS } from '../naming';
import { stableId } from '../stable';
import { childrenOf, isOfKind } from './items';

const GROUP_TITLE =
  /^(\p{L}|0-9|#|today|yesterday|tomorrow|earlier|older|(this|last|next) \w+|(mon|tues|wednes|thurs|fri|satur|sun)day\b.*)$|\b(19|20)\d\d\b|^\d\d?\.? \p{L}{3,10}$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d/iu;
const LEVELS = 3;

export function commonAncestor(elements: Element[]): Element {
  const [first = document.documentElement] = elements;
  return lineage(first).find((at) => elements.every((each) => lineage(each).includes(at))) ?? document.documentElement;
}

/** The words that stand before each box's items and after the box before it. */
function titlesOf(boxes: Element[], kind: ItemKind): string[] {
  const around = commonAncestor(boxes);
  return boxes.map((box, index) => {
    const first = childrenOf(box).find((child) => isOfKind(child, kind)) ?? box;
    const isAlone = childrenOf(box).filter((child) => isOfKind(child, kind)).length === 1;
    for (const at of lineage(first).slice(0, lineage(first).indexOf(around))) {
      const before = at.previousElementSibling;
      if (!before || boxes.some((other) => before.contains(other)) || !isVisible(before)) continue;
      const isHeading = before.matches(`:is(${HEADINGS}), :has(${HEADINGS})`);
      // Above the first box stands the whole list's title, and above a lone card's body its badge.
      const isOutside = parentOf(at) === around;
      if ((index === 0 && isOutside) || (isAlone && !isOutside && !isHeading)) continue;
      if (textOf(before)) return textOf(before);
    }
    return '';
  });
}

/** Boxes with no titles, or with days or letters for titles. "Results" and "You may also like" are two lists. */
export function isOneList(boxes: Element[], kind: ItemKind): boolean {
  const around = commonAncestor(boxes);
  if (around.matches('html') || new Set(boxes.map((box) => stableId(box) ?? '')).size > 1) return false;
  const titles = titlesOf(boxes, kind);
  const [first, second] = boxes.map((box) => box.getBoundingClientRect());
  const isStacked = !first || !second || second.top >= first.bottom - 1;
  const isNear = boxes.every((box) => lineage(box).indexOf(around) <= LEVELS + 1);
  const isUntitled = titles.every((title) => !title);
  return (
    isNear &&
    (isUntitled || (isStacked && (boxes.length > 3 || titles.slice(1).every((title) => GROUP_TITLE.test(title)))))
  );
}

/** The boxes that stand as `box` does and hold the same kind of item, if there are any. */
export function groupsAround(box: Element, kind: ItemKind): { boxes: Element[]; isOneList: boolean } | undefined {
  const chain = lineage(box).slice(0, LEVELS + 1);
  const sample = childrenOf(box).find((child) => isOfKind(child, kind));
  const isLike = (a: Element, b: Element | undefined): boolean =>
    a.localName === b?.localName && a.classList[0] === b.classList[0];
  const holdsItems = (other: Element): boolean =>
    childrenOf(other).some(
      (child) =>
        isOfKind(child, kind) &&
        isLike(child, sample) &&
        child.firstElementChild?.localName === sample?.firstElementChild?.localName,
    );
  for (const [level, around] of [...chain.entries()].slice(1)) {
    if (around.matches('html')) break;
    let boxes = [around];
    for (const step of chain.slice(0, level).reverse())
      boxes = boxes.flatMap(childrenOf).filter((at) => isLike(at, step));
    boxes = boxes.filter((at) => at === box || (isVisible(at) && holdsItems(at)));
    if (boxes.length > 1) return { boxes, isOneList: isOneList(boxes, kind) };
  }
  return undefined;
}

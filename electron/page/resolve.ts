/** From a query to the one element that a step acts on. */
import { elementAt, isVisible, lineage } from './dom';
import { type Found, find } from './find';
import { isShown, isToggle, optionText, radioGroupOf } from './naming';
import type { Query } from './protocol';

/** Styled checkboxes hide their input or cover it, and are worked through their label or wrapper. */
function clickableFor(element: Element): Element {
  if (!isToggle(element)) return element;
  const label = [...(element.labels ?? [])].find(isVisible);
  const { x, y, width, height } = element.getBoundingClientRect();
  const hit = width > 2 && height > 2 ? elementAt(x + width / 2, y + height / 2) : undefined;
  // A point outside the viewport gives null, and Playwright scrolls to it.
  if (hit === element || (hit === null && x + scrollX >= 0 && getComputedStyle(element).opacity !== '0'))
    return element;
  return label ?? lineage(element).slice(1).find(isVisible) ?? element;
}

export function resolve({ target, option, clickable }: Query): Found {
  const found = find(target);
  if (found.found !== 'one') return found;
  let { element } = found;
  if (option !== undefined && isToggle(element)) {
    const radio = radioGroupOf(element).find((candidate) => isShown(candidate) && optionText(candidate) === option);
    if (!radio) return { found: 'none', seen: [] };
    element = radio;
  }
  return { found: 'one', element: clickable ? clickableFor(element) : element };
}

/** From a query to the one element that a step acts on. */

import { dayElement, turnButton } from './calendar';
import { COMBOBOXES, frameOf } from './comboboxes';
import { elementAt, isVisible, lineage } from './dom';
import { type Found, find } from './find';
import { groupOf } from './groups';
import { isToggle, optionText } from './naming';
import { openOptions, optionLabel } from './popups';
import type { PartQuery, Query } from './protocol';
import { hoverSpot } from './reveal';
import { aimedElement } from './rows/aiming';

/** Styled checkboxes hide their input or cover it, and are worked through their label or wrapper. */
function clickableFor(element: Element): Element {
  const box = element.matches(COMBOBOXES) ? element.parentElement?.closest(COMBOBOXES) : undefined;
  if (box && getComputedStyle(element).pointerEvents === 'none') return clickableFor(box);
  // A dropdown's own control may be a sliver, under its placeholder.
  if (element.matches(COMBOBOXES))
    return element.clientWidth > 30 && !element.matches('input[readonly]') ? element : frameOf(element);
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
  const element =
    option === undefined ? found.element : groupOf(found.element).find((member) => optionText(member) === option);
  if (!element) return { found: 'none', seen: [] };
  return { found: 'one', element: clickable ? clickableFor(element) : element };
}

export function resolvePart(query: PartQuery): Element | undefined {
  if ('day' in query) return dayElement(query.day, query.calendar);
  if ('turn' in query) return turnButton(query.turn, query.calendar);
  if ('aimed' in query) return aimedElement();
  if ('revealing' in query) return hoverSpot(query.revealing);
  const matches = openOptions(query.choice.kind).filter((option) => optionLabel(option) === query.choice.text);
  return matches.length === 1 ? matches[0] : undefined;
}

/** Custom dropdowns, whose real control is often a sliver inside the box that people see. */
import { isVisible, lineage, queryAll } from './dom';

export const COMBOBOXES = '[role=combobox], [aria-haspopup=listbox]';
const FRAME_LEVELS = 5;

/** The drawn box of a field or dropdown: the nearest element with a border or a fill. */
export function frameOf(control: Element): Element {
  const isDrawn = (at: Element): boolean => {
    const { borderBottomWidth, backgroundColor, boxShadow } = getComputedStyle(at);
    const hasFill = backgroundColor !== 'rgba(0, 0, 0, 0)' && at.localName !== 'input';
    const isLined =
      borderBottomWidth !== '0px' || boxShadow !== 'none' || at.querySelector(':scope > fieldset') !== null;
    return (isLined || hasFill) && at.clientWidth > 30;
  };
  return (
    lineage(control)
      .slice(0, FRAME_LEVELS)
      .filter((at) => at.getBoundingClientRect().height < 120)
      .find(isDrawn) ?? control
  );
}

/** The dropdown that a click on its placeholder, its value or its arrow means. */
export function comboboxAround(hit: Element): Element | undefined {
  const around = lineage(hit).slice(0, FRAME_LEVELS + 1);
  const says = (at: Element): string => ['aria-label', 'title', 'class'].map((name) => at.getAttribute(name)).join(' ');
  for (const at of around) {
    if (at.matches('[role=option], [role=listbox], a[href]') || at.getBoundingClientRect().height >= 120)
      return undefined;
    if (at.matches(COMBOBOXES)) return at;
    if (
      /clear(?!able)|remove|delete|close/i.test(says(at)) ||
      (at.matches('button') && !/open|toggle|expand|arrow|show/i.test(says(at)))
    )
      return undefined;
    const [only, ...others] = queryAll(COMBOBOXES, at).filter(isVisible);
    if (only) return others.length === 0 && around.includes(frameOf(only)) ? only : undefined;
  }
  return undefined;
}

/** Controls that together make one choice: radio buttons, a named group of checkboxes, or toggle buttons. */
import { closest, drawnChildren, isReadable, parentOf, queryAll, squash, textOf } from './dom';
import { isShown, isToggle, optionText, radioGroupOf } from './naming';

export const CHECKBOXES = 'input[type=checkbox]:not([role=switch]), [role=checkbox][aria-checked]';
export const TOGGLE_BUTTONS = '[aria-pressed]';
export const NAMED_GROUPS =
  ':is(fieldset, [role=group], [role=radiogroup]):is([aria-label], [aria-labelledby], :has(> legend))';
/** Fewer checkboxes are separate questions. */
const LEAST_BOXES = 3;

function checkboxGroupOf(box: Element): Element[] {
  const group = closest(box, NAMED_GROUPS);
  const all = group ? queryAll(CHECKBOXES, group).filter(isShown) : [];
  const namesakes = all.filter((other) => other.getAttribute('name') === box.getAttribute('name'));
  const isAllThereIs =
    group && queryAll('input:not([type=checkbox], [type=hidden]), select, textarea', group).length === 0;
  const boxes = namesakes.length >= LEAST_BOXES ? namesakes : isAllThereIs ? all : [];
  // The boxes of a table pick its rows.
  const isOwn = (other: Element): boolean =>
    closest(other, NAMED_GROUPS) === group && !group?.contains(closest(other, 'tr, [role=row]') ?? null);
  return boxes.length >= LEAST_BOXES && boxes.every(isOwn) ? boxes : [];
}

/** An editor's Bold and Italic, and a row's Like and Follow, are actions. */
function buttonGroupOf(button: Element): Element[] {
  if (closest(button, '[role=toolbar], [class*=toolbar i], [role=row], tr, article')) return [];
  const buttons = [...(parentOf(button)?.children ?? [])].filter((at) => at.matches(TOGGLE_BUTTONS) && isShown(at));
  const texts = new Set(buttons.map(textOf));
  return buttons.length > 1 && texts.size === buttons.length && !texts.has('') ? buttons : [];
}

/** The members that show. Empty for a control that stands alone. */
export function groupOf(control: Element): Element[] {
  if (control.matches(CHECKBOXES)) return checkboxGroupOf(control);
  const radios = radioGroupOf(control).filter(isShown);
  return radios.length === 0 && control.matches(TOGGLE_BUTTONS) ? buttonGroupOf(control) : radios;
}

/** The first part of a label that has several, such as “Standard” before “3–5 days”. */
export function leadOf(option: Element): string | undefined {
  const label = (isToggle(option) && option.labels?.[0]) || option;
  const wordsOf = (node: Node): string =>
    node instanceof Element ? (isReadable(node) ? textOf(node) : '') : node instanceof Text ? squash(node.data) : '';
  const [first, ...rest] = drawnChildren(label).filter(wordsOf);
  if (!first) return undefined;
  const inner = first instanceof Element && !isToggle(first) ? leadOf(first) : undefined;
  if (inner || rest.length === 0) return inner;
  // Bare text after an element is the rest of a phrase whose start is highlighted.
  const isApart =
    rest[0] instanceof Element || (first instanceof Element && getComputedStyle(first).display === 'block');
  const isHighlight =
    rest[0] instanceof Element && rest[0].matches('b, strong, mark, a, [class*=highlight], [class*=match]');
  const lead = wordsOf(first);
  const cutsWord =
    first.nextSibling === rest[0] && rest[0] instanceof Element && /^[\p{Ll}-]/u.test(rest[0].textContent ?? '');
  return isApart && !isHighlight && !cutsWord && /\p{L}.{2}/u.test(lead) ? lead : undefined;
}

/** What callers call the options: their first parts, if those tell them apart. */
export function shortNames(options: Element[], whole: (option: Element) => string = optionText): string[] {
  const leads = options.map((option) => leadOf(option) ?? whole(option));
  return new Set(leads).size === leads.length ? leads : options.map(whole);
}

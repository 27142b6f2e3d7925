/** What one element is, as a line of a snapshot. */
import { COMBOBOXES, frameOf } from '../comboboxes';
import { hintFor } from '../describe';
import { clip, parentOf, queryAll, squash, textOf } from '../dom';
import {
  ARIA_TOGGLES,
  DIALOGS,
  fieldValue,
  HEADINGS,
  INTERACTIVE,
  isChecked,
  isField,
  isShown,
  isToggle,
  nameOf,
  nearbyOf,
  optionText,
  roleOf,
  SLIDERS,
  takesValue,
} from '../naming';
import { columnOf } from '../row-parts';
import { isSecretField } from '../secrets';
import type { Unnumbered } from './numbers';

export const TEXT_CHARS = 240;
/** A box that is higher than this has several lines. */
export const LINE_HEIGHT = 48;
const NAME_CHARS = 120;
const MOST_OPTIONS = 15;
export const LISTS = 'ul, ol, [role=list]';
const PARTS = `${DIALOGS}, nav, main, form, table, iframe, frame, [role=navigation], [role=main], [role=table], [role=grid], [role=alert], [role=menu], [role=listbox], [role=tabpanel]`;
const STATES: [string, string][] = [
  [':disabled, [aria-disabled=true]', 'disabled'],
  ['[aria-expanded=true], details[open] > summary', 'expanded'],
  ['[aria-expanded=false], details:not([open]) > summary', 'collapsed'],
  ['[aria-selected=true], [aria-current]:not([aria-current=false])', 'selected'],
  ['[aria-pressed=true]', 'pressed'],
  [':required, [aria-required=true]', 'required'],
  ['[aria-invalid=true], :user-invalid', 'invalid'],
  ['input[readonly], textarea[readonly]', 'read-only'],
  ['[draggable=true]', 'draggable'],
];

/** A label is no control of its own: its words are its field's name. */
export function isControl(element: Element): boolean {
  return (
    element.matches(`${INTERACTIVE}, ${COMBOBOXES}, [role=textbox], [role=searchbox]`) && !element.matches('label')
  );
}

/** Nothing but its behaviour says that it can be clicked or dragged. */
export function looksClickable(element: Element): boolean {
  if (element.matches('html, body, label, main, tr')) return false;
  if (element.matches('[draggable=true]')) return true;
  const [{ cursor }, parent] = [getComputedStyle(element), parentOf(element)];
  return /^(pointer|grab|move)$/.test(cursor) && (!parent || getComputedStyle(parent).cursor !== cursor);
}

export function valueIn(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(optionText).join(', ');
  if (element instanceof HTMLInputElement && element.type === 'file')
    return [...(element.files ?? [])].map(({ name }) => name).join(', ');
  if (isSecretField(element)) return fieldValue(element) && '•••';
  if (isField(element) || element.matches(SLIDERS)) return fieldValue(element);
  return element.matches(COMBOBOXES) ? textOf(frameOf(element)) : undefined;
}

function statesOf(element: Element): string[] {
  const states = STATES.flatMap(([selector, word]) => (element.matches(selector) ? word : []));
  if (isToggle(element) || element.matches(ARIA_TOGGLES)) states.unshift(isChecked(element) ? 'checked' : 'unchecked');
  if (isSecretField(element)) states.unshift('secret');
  else if (element instanceof HTMLInputElement && /^(date|time|month|week|color|email)/.test(element.type))
    states.unshift(element.type);
  if (element instanceof HTMLSelectElement) {
    const { options } = element;
    const shown = [...options].slice(0, MOST_OPTIONS).map((option) => clip(optionText(option), 40));
    const more = options.length > MOST_OPTIONS ? ` and ${options.length - MOST_OPTIONS} more` : '';
    states.push(`options: ${shown.join(' | ')}${more}`);
  }
  return states;
}

function hrefOf(element: Element): string | undefined {
  if (!(element instanceof HTMLAnchorElement) || !/^https?:/.test(element.href)) return undefined;
  if (element.getAttribute('href') === '#') return undefined;
  return clip(element.origin === location.origin ? element.href.slice(element.origin.length) : element.href, 100);
}

/** A name leaves out a count, as in “48 Open”, so that it lasts. A model still has to read it. */
function countIn(element: Element, name: string): string | undefined {
  const text = textOf(element);
  return text.length <= NAME_CHARS && text.match(/\d+/g)?.some((count) => !name.includes(count)) ? text : undefined;
}

/** Some libraries give the role to the box that opens the menu. */
function opensMenu(element: Element): boolean {
  return (
    element.matches('[role=menu]') && looksClickable(element) && element.getBoundingClientRect().height <= LINE_HEIGHT
  );
}

function controlItem(element: Element): Unnumbered {
  const isFile = element.matches('input[type=file]');
  const stated = isFile ? 'file' : element.matches('summary') ? 'button' : roleOf(element);
  const role = /^(|presentation|none|img|listitem|cell)$/.test(stated) ? 'clickable' : stated;
  const attributes = { name: element.getAttribute('name') ?? '', id: element.id };
  const name =
    nameOf(element) ||
    (takesValue(element) || isFile ? columnOf(element) || nearbyOf(element) : '') ||
    hintFor(element, { role, attributes: attributes.name ? attributes : { id: element.id } });
  const isDropdown = element.matches(`select, ${COMBOBOXES}`);
  const value = valueIn(element) ?? countIn(element, name);
  return {
    element,
    role,
    name: clip(name, NAME_CHARS),
    nature: isField(element) || element.matches(SLIDERS) ? 'field' : isDropdown ? 'dropdown' : 'control',
    value: value ? clip(value, TEXT_CHARS) : undefined,
    states: statesOf(element),
    href: hrefOf(element),
  };
}

function partItem(element: Element): Unnumbered | undefined {
  const isList = element.matches(LISTS) && element.childElementCount > 1 && !element.closest('nav');
  if (!isList && !element.matches(PARTS)) return undefined;
  const isFrame = element.matches('iframe, frame');
  const role = isFrame ? 'frame' : roleOf(element) || element.localName;
  const title = element.matches(`table, ${DIALOGS}`) ? element.querySelector(`caption, ${HEADINGS}`) : null;
  const name = element.getAttribute('aria-label') ?? (isFrame ? element.getAttribute('title') : title && textOf(title));
  return { element, role, name: clip(squash(name), NAME_CHARS), nature: 'part' };
}

export function textItem(element: Element, text = textOf(element), role = 'text'): Unnumbered {
  return { element, role, name: clip(text, TEXT_CHARS), nature: 'text' };
}

/** All its words are those of a control inside it, which has a line of its own. */
function onlyWraps(element: Element): boolean {
  const text = textOf(element);
  const isSame = (inner: Element): boolean => isControl(inner) && isShown(inner) && textOf(inner) === text;
  return text !== '' && !element.matches('[draggable=true]') && queryAll(INTERACTIVE, element).some(isSame);
}

/** Undefined for an element that is only text or layout. */
export function itemOf(element: Element): Unnumbered | undefined {
  if (isControl(element) || opensMenu(element)) return controlItem(element);
  if (element.matches(HEADINGS)) return textItem(element, undefined, 'heading');
  const part = partItem(element);
  if (part) return part;
  if (looksClickable(element) && !onlyWraps(element)) return controlItem(element);
  const alt = element.matches('img, [role=img]') && (element.getAttribute('alt') ?? element.getAttribute('aria-label'));
  return alt ? textItem(element, squash(alt), 'image') : undefined;
}

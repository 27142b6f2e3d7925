/** What an element is and what people call it. */
import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import { clip, closest, isReadable, isVisible, lineage, parentOf, queryAll, squash, textOf } from './dom';

const NAME_CHARS = 200;
const NOT_TYPED = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;
const CONTROLS = 'input, select, textarea, [contenteditable]';
export const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
export const DIALOGS = 'dialog, [role=dialog], [role=alertdialog]';
export const INTERACTIVE = [
  'a[href], button, input, select, textarea, summary, label, canvas, [onclick], [contenteditable]:not([contenteditable=false])',
  ...'button link tab menuitem menuitemcheckbox menuitemradio option checkbox radio switch combobox treeitem slider'
    .split(' ')
    .map((role) => `[role=${role}]`),
].join(', ');

export function isField(element: Element): element is HTMLElement {
  if (element instanceof HTMLInputElement) return !NOT_TYPED.test(element.type);
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && element.isContentEditable);
}

export function isToggle(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio');
}

export function takesValue(element: Element): boolean {
  return element instanceof HTMLSelectElement || isToggle(element) || isField(element);
}

export function fieldValue(field: Element): string {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  // biome-ignore lint/performance/useDomNodeTextContent: an editor's line breaks are elements, which textContent leaves out.
  return field instanceof HTMLElement ? field.innerText.replace(/\u00a0/g, ' ').replace(/\n$/, '') : '';
}

export function roleOf(element: Element): string {
  const role = element.getAttribute('role')?.trim().split(/\s+/)[0] || getRole(element);
  return role && role !== 'generic' ? role.slice(0, 40) : isField(element) ? 'textbox' : '';
}

/** Styled checkboxes hide the real input, and count as shown when their label is. */
export function isShown(element: Element): boolean {
  return isVisible(element) || (isToggle(element) && [...(element.labels ?? [])].some(isVisible));
}

export function labelOf(element: Element): string {
  const labels = 'labels' in element && element.labels instanceof NodeList ? [...element.labels] : [];
  return clip(squash(labels.map((label) => textOf(label as Element)).join(' ')), NAME_CHARS);
}

/** Without the count in "Inbox (3)" or "48 Open", which changes while the element stays the same. */
function withoutCount(name: string, element: Element): string {
  if (!/\d/.test(name) || !element.matches('a, button, [role]') || closest(element, 'tr, [role=row], [role=option]'))
    return name;
  let bare = name.replace(/\s*\(\d[\d,.]*\+?\)$/, '');
  const badge = queryAll('[class*=badge i], [class*=count i], [class*=label i]', element)
    .map(textOf)
    .find((text) => /^\d[\d,.]*[k+]?$/.test(text));
  if (badge && bare.endsWith(badge)) bare = bare.slice(0, -badge.length);
  else if (closest(element, 'nav, [role=tablist], [class*=menu i], [class*=tabs i]'))
    bare = bare.replace(/^\d[\d,.]*\s+(?=\p{L}+$)/u, '');
  return /\p{L}/u.test(bare) ? squash(bare) : name;
}

export function nameOf(element: Element): string {
  const attribute = (name: string): string => squash(element.getAttribute(name));
  if (takesValue(element)) {
    const stated = element.hasAttribute('aria-labelledby')
      ? squash(computeAccessibleName(element))
      : attribute('aria-label');
    return clip(
      stated || labelOf(element) || attribute('placeholder') || attribute('data-placeholder') || attribute('title'),
      NAME_CHARS,
    );
  }
  // A large area has no name: its text is content, and costly to compute.
  if (!element.matches(INTERACTIVE) && (element.textContent?.length ?? 0) > 1000)
    return attribute('aria-label').slice(0, NAME_CHARS);
  const name =
    squash(computeAccessibleName(element, { computedStyleSupportsPseudoElements: false })) ||
    textOf(element) ||
    squash([...element.attributes].find(({ name }) => /^data-.*(tooltip|title|tip)(-content)?$/.test(name))?.value) ||
    squash(element.querySelector('[title]')?.getAttribute('title'));
  return clip(withoutCount(name, element), NAME_CHARS);
}

function previousText(element: Element, levels: number): { text: string; node: Node } | undefined {
  for (const at of lineage(element).slice(0, levels)) {
    for (let node = at.previousSibling; node; node = node.previousSibling) {
      if (node instanceof Element && isVisible(node) && (node.matches(CONTROLS) || node.querySelector(CONTROLS)))
        return undefined;
      const text =
        node instanceof Element ? isReadable(node) && textOf(node) : node instanceof Text && squash(node.data);
      if (text) return text.length <= 60 ? { text, node } : undefined;
    }
  }
  return undefined;
}

/** The words that stand beside an element and say what it is. */
export function nearbyOf(element: Element): string {
  if (isToggle(element)) {
    const after = squash(element.nextSibling?.textContent) || squash(element.nextElementSibling?.textContent);
    if (after && after.length <= 60) return after;
  }
  return previousText(element, 4)?.text ?? '';
}

/** The caption of a value, as in "Total: 12". Unlike `nearbyOf`, never another value. */
export function captionOf(element: Element): string {
  const found = previousText(element, 2);
  if (!found) return '';
  const { text, node } = found;
  const isCaption =
    /[:：]$/.test(text) ||
    (node instanceof Element &&
      (node.matches('dt, th, label, [class*=label i], [class*=caption i]') ||
        (node.matches('td:first-child') && parentOf(node)?.childElementCount === 2)));
  return isCaption ? text : '';
}

/** The name of the dialog, group or form around the element, or else the last heading above it. */
export function sectionOf(element: Element): string {
  for (const at of lineage(element)) {
    const isGroup =
      at !== element &&
      at.matches(`${DIALOGS}, fieldset, form, nav, section, [role=group], [role=radiogroup], [role=tabpanel]`);
    const name = isGroup && squash(computeAccessibleName(at));
    if (name) return clip(name, 80);
    if (isGroup && at.matches(DIALOGS)) return 'dialog';
    for (let before = at.previousElementSibling; before; before = before.previousElementSibling) {
      const heading = before.matches(HEADINGS)
        ? before
        : before.childElementCount <= 3 && before.querySelector(`:scope > :is(${HEADINGS})`);
      if (heading && isVisible(heading)) return clip(textOf(heading).replace(/\s*\(\d+\)$/, ''), 80);
    }
  }
  return '';
}

/** The element that a click on `element` means: its link or button, or the outermost part that shows a pointer. */
export function actionableOf(element: Element): { element: Element; isBlank: boolean } {
  const all = lineage(element).filter((at) => at !== document.documentElement && at !== document.body);
  const control = all.find((at) => at.matches(INTERACTIVE));
  const isPointer = (at: Element | null): boolean => at !== null && getComputedStyle(at).cursor === 'pointer';
  // The cursor is inherited, so the element that set it is the last in the run.
  const pointer = isPointer(element) ? all.find((at) => !isPointer(parentOf(at))) : undefined;
  if (control && (!pointer || all.indexOf(pointer) >= all.indexOf(control) || control.matches('a, button, label'))) {
    return { element: control, isBlank: false };
  }
  if (pointer) {
    // A menu can set the cursor for all of its entries at once.
    const entry = all.slice(0, all.indexOf(pointer)).findLast((at) => {
      const twin = at.nextElementSibling ?? at.previousElementSibling;
      return twin?.localName === at.localName && !at.matches('td, th, span') && twin.classList[0] === at.classList[0];
    });
    return { element: entry ?? pointer, isBlank: false };
  }
  return { element: closest(element, 'svg') ?? element, isBlank: true };
}

export function radioGroupOf(radio: HTMLInputElement): HTMLInputElement[] {
  if (!radio.name) return [radio];
  return [...(radio.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>('input[type=radio]')].filter(
    (other) => other.name === radio.name && other.form === radio.form,
  );
}

export function optionText(option: HTMLOptionElement | HTMLInputElement): string {
  return option instanceof HTMLOptionElement
    ? squash(option.label)
    : nameOf(option) || nearbyOf(option) || option.value;
}

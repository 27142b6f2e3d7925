/** What an element is and what people call it. */
import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import { COMBOBOXES, frameOf } from './comboboxes';
import { clip, closest, isReadable, isVisible, lineage, linesOf, parentOf, queryAll, squash, textOf } from './dom';

const NAME_CHARS = 200;
const NOT_TYPED = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;
const CONTROLS = `input, select, textarea, [contenteditable], ${COMBOBOXES}`;
export const ARIA_TOGGLES = '[role=checkbox][aria-checked], [role=switch][aria-checked], [role=radio][aria-checked]';
export const SLIDERS = '[role=slider], input[type=range]';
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
  return (
    element instanceof HTMLSelectElement ||
    isToggle(element) ||
    isField(element) ||
    element.matches(`${COMBOBOXES}, ${SLIDERS}`)
  );
}

export function fieldValue(field: Element): string {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  if (field.matches(SLIDERS)) return field.getAttribute('aria-valuenow') ?? '';
  // An editor has an element for each line.
  const blocks = [...field.children].filter((child) => getComputedStyle(child).display === 'block');
  const lines = blocks.length > 0 && blocks.length === field.childNodes.length ? blocks : [field];
  // biome-ignore lint/performance/useDomNodeTextContent: line breaks are elements, which textContent leaves out.
  const texts = lines.map((line) => (line instanceof HTMLElement ? line.innerText : ''));
  return texts.map((text) => text.replace(/\u00a0/g, ' ').replace(/\n$/, '')).join('\n');
}

export function roleOf(element: Element): string {
  const role = element.getAttribute('role')?.trim().split(/\s+/)[0] || getRole(element);
  return role && role !== 'generic' ? role.slice(0, 40) : isField(element) ? 'textbox' : '';
}

let countsHidden = false;

/** Runs a search in which hidden elements count as shown. */
export function includingHidden<T>(search: () => T): T {
  countsHidden = true;
  try {
    return search();
  } finally {
    countsHidden = false;
  }
}

/** Styled checkboxes hide the real input, and count as shown when their label is. File inputs are hidden as a rule. */
export function isShown(element: Element): boolean {
  if (countsHidden || isVisible(element) || element.matches('input[type=file]')) return true;
  if (element.matches(`input:is(${COMBOBOXES}, ${SLIDERS})`))
    return element.checkVisibility() && isVisible(parentOf(element) ?? element);
  return isToggle(element) && [...(element.labels ?? [])].some(isVisible);
}

/** A dropdown often lists its own value among its labels. */
function statedName(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  const labels =
    element
      .getAttribute('aria-labelledby')
      ?.split(/\s+/)
      .flatMap((id) => root.getElementById(id) ?? []) ?? [];
  const text = labels.filter((label) => !element.contains(label)).map((label) => textOf(label) || label.textContent);
  return squash(text.join(' ')) || squash(element.getAttribute('aria-label'));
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
    // A dropdown that nothing labels is known by its own words, as a filter named “Status” is.
    const isBare = element.matches(COMBOBOXES) && !isField(element) && !labelOf(element) && !nearbyOf(element);
    const stated = statedName(element) || (isBare ? linesOf(element).split('\n')[0] : '');
    return clip(
      stated ||
        labelOf(element) ||
        attribute('placeholder') ||
        attribute('data-placeholder') ||
        (element.matches(COMBOBOXES) ? '' : attribute('title')),
      NAME_CHARS,
    );
  }
  // A large area has no name: its text is content, and costly to compute.
  if (!element.matches(INTERACTIVE) && (element.textContent?.length ?? 0) > 1000)
    return attribute('aria-label').slice(0, NAME_CHARS);
  const name =
    squash(
      computeAccessibleName(element, { computedStyleSupportsPseudoElements: false, hidden: !isVisible(element) }),
    ) ||
    textOf(element) ||
    squash([...element.attributes].find(({ name }) => /^data-.*(tooltip|title|tip)(-content)?$/.test(name))?.value) ||
    squash(element.querySelector('[title]')?.getAttribute('title'));
  return clip(withoutCount(name, element), NAME_CHARS);
}

function previousText(element: Element, levels: number): { text: string; node: Node } | undefined {
  for (const at of lineage(element).slice(0, levels)) {
    for (let node = at.previousSibling; node; node = node.previousSibling) {
      if (
        node instanceof Element &&
        [node, ...node.querySelectorAll(CONTROLS)].some((at) => at.matches(CONTROLS) && at.clientWidth > 2)
      )
        return undefined;
      const text =
        node instanceof Element ? isReadable(node) && linesOf(node) : node instanceof Text && squash(node.data);
      // Several lines are another part of the page, not a caption.
      if (text) return text.length <= 60 && !text.includes('\n') ? { text, node } : undefined;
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
  // Beside a slider's handle stand only its value and the other handle's.
  const isTrack = (at: Element): boolean =>
    at.getBoundingClientRect().height < 60 && !/\p{L}{2}/u.test(at.textContent ?? '');
  const track = element.matches(SLIDERS) ? lineage(element).slice(0, 6).findLast(isTrack) : undefined;
  return previousText(track ?? (element.matches(COMBOBOXES) ? frameOf(element) : element), 4)?.text ?? '';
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

/** Empty for anything but a radio button. */
export function radioGroupOf(radio: Element): Element[] {
  if (!isToggle(radio)) {
    const group = radio.matches('[role=radio]') ? (closest(radio, '[role=radiogroup]') ?? parentOf(radio)) : null;
    return group ? queryAll('[role=radio]', group) : [];
  }
  if (radio.type !== 'radio') return [];
  if (!radio.name) return [radio];
  return [...(radio.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>('input[type=radio]')].filter(
    (other) => other.name === radio.name && other.form === radio.form,
  );
}

export function optionText(option: Element): string {
  if (option instanceof HTMLOptionElement) return squash(option.label);
  return nameOf(option) || nearbyOf(option) || (option.getAttribute('value') ?? '');
}

export function isChecked(toggle: Element): boolean {
  return isToggle(toggle) ? toggle.checked : toggle.matches('[aria-checked=true], [aria-pressed=true]');
}

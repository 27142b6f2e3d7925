/** What the host needs to know to act on a numbered element. */
import type { OptionKind } from '../../../shared/steps';
import { fieldOf } from '../capture/fields';
import { vouchFor } from '../capture/reporter';
import { reporter } from '../capture/the-reporter';
import { areInterchangeable } from '../clues';
import { frameOf } from '../comboboxes';
import { closest, focusedElement, fold, isVisible, lineage, queryAll, textOf } from '../dom';
import { find } from '../find';
import { groupOf } from '../groups';
import { actionableOf, isShown, SLIDERS } from '../naming';
import { isBeside, isFloating, openOptions, optionAround } from '../popups';
import type { Subject } from '../protocol';
import { textLeaves } from '../repeats';
import { isSecretField } from '../secrets';
import { isControl } from './kinds';
import { elementOf } from './numbers';

export interface Aim {
  subject: Subject;
  /** Replay would find this very element by its description. */
  isFoundAgain: boolean;
  takes?: 'text' | 'secret' | 'option' | 'file';
  /** It is known to hold only one of its options at a time. */
  takesOne: boolean;
  isDisabled: boolean;
  origin: string;
  /** Clicking it, or Enter in it, sends a form by POST. */
  posts: boolean;
}

/** The element, or the one control of the wanted kind that it wraps or labels. */
function controlOf(element: Element, selector: string): Element {
  if (element.matches(selector)) return element;
  const [only, ...others] = queryAll(selector, element).filter(isShown);
  return (element instanceof HTMLLabelElement && element.control) || (others.length === 0 && only) || element;
}

function meant(element: Element, use: Use): Element {
  if (use === 'fill') {
    const field = controlOf(element, `input, textarea, [contenteditable], ${SLIDERS}`);
    return fieldOf(field) ?? field;
  }
  if (use === 'choose') return controlOf(element, 'select');
  if (use === 'upload') return controlOf(element, 'input[type=file]');
  if (use === 'look' || isControl(element)) return element;
  const { element: around, isBlank } = actionableOf(element);
  // The middle of a large clickable box may be another of its entries.
  return !isBlank && textOf(around) === textOf(element) ? around : element;
}

function takenBy(element: Element): Aim['takes'] {
  if (isSecretField(element)) return 'secret';
  if (element.matches('input[type=file]')) return 'file';
  if (fieldOf(element) || element.matches(SLIDERS)) return 'text';
  return element instanceof HTMLSelectElement || groupOf(element).length > 0 ? 'option' : undefined;
}

function posts(element: Element | null): boolean {
  const isSender = element instanceof HTMLButtonElement ? element.type === 'submit' : element?.matches('input');
  const form = isSender && element && closest(element, 'form');
  return !!form && form.getAttribute('method')?.toLowerCase() === 'post';
}

export type Use = 'point' | 'fill' | 'choose' | 'upload' | 'look';

/** Undefined if the element has left the page. `contentVaries`: it is not to be known by its text. */
export function aim(id: number, use: Use, contentVaries = false): Aim | undefined {
  const named = elementOf(id);
  if (!named || !isShown(named)) return undefined;
  const element = meant(named, use);
  const takes = takenBy(element);
  const isArea = !isControl(element) && (contentVaries || textOf(element).length > 200);
  const subject = reporter.subject(element, { contentVaries: isArea });
  const found = find(subject.target);
  const other = found.found === 'one' ? found.element : undefined;
  const isSame = (a: Element, b: Element): boolean =>
    lineage(a).includes(b) || lineage(b).includes(a) || areInterchangeable([a, b]);
  vouchFor((use === 'fill' || use === 'choose' || use === 'upload') && takes ? element : undefined);
  return {
    subject,
    isFoundAgain: other !== undefined && isSame(element, other),
    takes,
    takesOne: element.matches('select:not([multiple]), :has(input[type=radio])'),
    isDisabled: element.matches(':disabled, [aria-disabled=true]'),
    origin,
    posts: posts(element) && (use !== 'point' || element.matches('button, [type=submit], [type=image]')),
  };
}

/** The action is over. */
export function letGo(): void {
  vouchFor(undefined);
}

export function focusPosts(): boolean {
  return posts(focusedElement());
}

/** Choosing what a select shows already makes no event, and it is a step all the same. */
export function chooseAgain(id: number): void {
  const element = elementOf(id);
  const select = element && meant(element, 'choose');
  if (select instanceof HTMLSelectElement) select.dispatchEvent(new Event('input', { composed: true }));
}

/** The kind of the options that show beside a dropdown. Undefined if it is not open. */
export function openOptionKind(id: number, wanted: string): OptionKind | undefined {
  const opener = elementOf(id);
  // Options that show while it is collapsed are another dropdown's.
  if (!opener || opener.ariaExpanded === 'false') return undefined;
  const [stated] = ['option', 'menuitemradio', 'menuitemcheckbox'].filter((role) =>
    openOptions({ role }).some((option) => lineage(option).some(isFloating) || opener.ariaExpanded === 'true'),
  );
  if (stated) return { role: stated };
  const leaves = queryAll('*')
    .filter((at) => isFloating(at) && isVisible(at) && !at.contains(opener) && isBeside(at, frameOf(opener)))
    .flatMap(textLeaves)
    .filter((leaf) => optionAround(leaf));
  const leaf = leaves.find((each) => fold(textOf(each)) === fold(wanted)) ?? leaves[1];
  return leaf && optionAround(leaf)?.kind;
}

export function frameElement(id: number): Element | undefined {
  return elementOf(id);
}

/** What typing needs of the inspected field. */
import { placeCaret } from '../caret';
import { isVisible, lineage } from '../dom';
import { fieldValue, isShown } from '../naming';
import { inspected } from './inspecting';

/** The inspected field and the like fields beside it. */
function rowOfBoxes(): HTMLInputElement[] {
  const field = inspected();
  const row = field && lineage(field).find((at) => at.querySelectorAll('input').length > 1);
  const top = field?.getBoundingClientRect().top;
  return [...(row?.querySelectorAll('input') ?? [])].filter(
    (box) => isShown(box) && box.getBoundingClientRect().top === top && box.clientWidth < 90,
  );
}

/** What each of those holds, and which has the focus. */
export function boxes(): { values: string[]; focused: number } {
  const all = rowOfBoxes();
  return { values: all.map(fieldValue), focused: all.findIndex((box) => box.matches(':focus')) };
}

/** Keeps the inspected field's text out of pictures, with the rest of a code that is split over boxes. */
export function maskField(): void {
  for (const field of [inspected(), ...rowOfBoxes()])
    if (field instanceof HTMLElement) field.style.setProperty('-webkit-text-security', 'disc', 'important');
}

export function caretTo(offset: number): void {
  const field = inspected();
  if (field) placeCaret(field, offset);
}

/** Whether the inspected field has completed its text by itself, and selected what it added. */
export function hasCompletion(): boolean {
  const field = inspected();
  return field instanceof HTMLInputElement && field.selectionStart !== field.selectionEnd;
}

/** An ordinary text field that can be typed in now. */
export function plainField(): HTMLInputElement | HTMLTextAreaElement | undefined {
  const field = inspected();
  const isPlain =
    field instanceof HTMLTextAreaElement ||
    (field instanceof HTMLInputElement && /^(text|search|email|tel|url|password)$/.test(field.type));
  const isOpen =
    isPlain && field.matches(':read-write') && !field.closest('[aria-disabled=true], [aria-readonly=true]');
  return isOpen && field.isConnected && isVisible(field) ? field : undefined;
}

/** False if the inspected element is no ordinary text field, or does not take the focus. */
export function focusField(): boolean {
  const field = plainField();
  field?.focus();
  return field?.matches(':focus') ?? false;
}

/** Selects all of its text, if it is such a field and has the focus. */
export function selectField(): boolean {
  const field = plainField();
  if (!field?.matches(':focus')) return false;
  field.select();
  return true;
}

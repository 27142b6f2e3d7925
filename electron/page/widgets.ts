/** What replay asks about dropdowns, calendars and other widgets in mid-step. */
import type { OptionKind } from '../../shared/steps';
import type { ElementTarget } from '../../shared/target';
import { dayElement, openCalendars } from './calendar';
import { focusedElement, lineage } from './dom';
import { leadOf } from './groups';
import { isChosen, openOptions, optionLabel } from './popups';
import { hoverSpot } from './reveal';
import { scrollOn } from './virtual';

const DISABLED = ':disabled, [aria-disabled=true], [class*=disabled]:not([class*="disabled:"], [class*="-disabled]"])';

export function listOptions(kind: OptionKind): { text: string; lead?: string; chosen: boolean; disabled: boolean }[] {
  return openOptions(kind).map((option) => ({
    text: optionLabel(option),
    lead: leadOf(option),
    chosen: isChosen(option),
    disabled: option.matches(DISABLED),
  }));
}

export function scrollOptions(kind: OptionKind, toTop: boolean): boolean {
  return scrollOn(openOptions(kind), toTop);
}

/** Selects the text of the field that has the focus, so that typing replaces it. False if none has. */
export function selectFocusedText(): boolean {
  const field = focusedElement();
  if (
    !(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) ||
    field.matches('[readonly], [aria-readonly=true]')
  )
    return false;
  field.select();
  return true;
}

export function calendarFor(
  date: string,
  which?: ElementTarget,
): { monthsAway: number; day?: 'offered' | 'disabled' } | undefined {
  const [calendar] = openCalendars(which);
  if (!calendar) return undefined;
  const [year = 0, month = 0] = date.split('-').map(Number);
  const day = dayElement(date, which);
  const isDisabled =
    day &&
    lineage(day)
      .slice(0, 2)
      .some((at) => at.matches(DISABLED));
  return {
    monthsAway: (year - calendar.year) * 12 + month - calendar.month,
    day: day && (isDisabled ? 'disabled' : 'offered'),
  };
}

export function canReveal(target: ElementTarget): boolean {
  return hoverSpot(target) !== undefined;
}

/** Waits for a frame, and for whatever is sliding into place. */
export async function animationsEnd(): Promise<void> {
  await new Promise(requestAnimationFrame);
  const brief = document.getAnimations().filter(({ effect }) => Number(effect?.getComputedTiming().endTime) <= 500);
  await Promise.race([
    Promise.allSettled(brief.map(({ finished }) => finished)),
    new Promise((done) => setTimeout(done, 500)),
  ]);
}

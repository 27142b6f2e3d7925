/** Clicks. */
import type { Modifier } from '../../../shared/steps';
import { comboboxAround } from '../comboboxes';
import { closest, eventTarget } from '../dom';
import { groupOf, TOGGLE_BUTTONS } from '../groups';
import { ARIA_TOGGLES, actionableOf, isToggle } from '../naming';
import type { Choice, Subject } from '../protocol';
import { choiceAt } from './choices';
import { DRAG_PIXELS, slidersAround } from './dragging';
import { captureHovers } from './hovers';
import { onTrusted, type Reporter } from './reporter';
import { reportToggle } from './toggles';

export const CLICKED_BY_KEY =
  'a[href], button, summary, input:is([type=submit], [type=button], [type=reset], [type=image])';
const BUTTONS = [undefined, 'middle', 'right'] as const;
/** A label passes its click on to its control within this time. */
const PASSED_ON_MS = 500;

interface Press {
  element: Element;
  /** Taken on the way down: by the time of the click, the page may have changed or removed the element. */
  subject: Subject;
  choice?: Choice;
  since: number;
  x: number;
  y: number;
}

export function modifiersOf(event: MouseEvent | KeyboardEvent): Modifier[] {
  return (['Control', 'Meta', 'Alt', 'Shift'] as const).filter((modifier) => event.getModifierState(modifier));
}

export function isOnScrollbar(element: Element, { offsetX, offsetY }: PointerEvent): boolean {
  const scrolls = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  if (element === document.documentElement) return scrolls && offsetX - scrollX >= element.clientWidth;
  return scrolls && element.clientWidth > 0 && (offsetX >= element.clientWidth || offsetY >= element.clientHeight);
}

function toggleAt(hit: Element): Element | undefined {
  const button = closest(hit, TOGGLE_BUTTONS);
  return isToggle(hit)
    ? hit
    : (closest(hit, ARIA_TOGGLES) ?? (button && groupOf(button).length > 0 ? button : undefined));
}

export function capturePointer(reporter: Reporter): void {
  const reportHovers = captureHovers(reporter);
  let press: Press | undefined;
  let labelClick: { control: Element | null; at: number } | undefined;
  /** Enter in a field makes the browser click the form's button. The key is the step. */
  let submitsByKey = false;

  const reportClick = ({ element, subject, choice, since, x, y }: Press, event: MouseEvent): void => {
    if (element instanceof HTMLLabelElement) labelClick = { control: element.control, at: performance.now() };
    const modifiers = modifiersOf(event);
    const placed = subject.nature === 'blank' || element.localName === 'canvas';
    reporter.remember(element);
    reporter.act(
      {
        kind: 'click',
        subject,
        choice,
        button: BUTTONS[event.button],
        count: event.detail === 2 ? 2 : undefined,
        modifiers: modifiers.length > 0 ? modifiers : undefined,
        at: placed ? { x: Math.round(x - subject.box.x), y: Math.round(y - subject.box.y) } : undefined,
      },
      since,
    );
  };

  const pressOn = (hit: Element, { clientX: x, clientY: y }: MouseEvent): Press | undefined => {
    const combobox = comboboxAround(hit);
    const { element, isBlank } = combobox ? { element: combobox, isBlank: false } : actionableOf(hit);
    reporter.begin(element);
    reportHovers(element);
    const since = performance.now();
    const choice = combobox ? undefined : choiceAt(hit, reporter);
    // These report their value themselves.
    const isValued =
      toggleAt(hit) ||
      closest(element, 'select, input:is([type=range], [type=color], [type=file])') ||
      slidersAround(hit).length > 0;
    if (isValued && !choice) return undefined;
    const contentVaries = isBlank && (element.childElementCount > 2 || element === document.documentElement);
    return { element, subject: reporter.subject(element, { isBlank, contentVaries }), choice, since, x, y };
  };

  onTrusted('pointerdown', (event) => {
    const hit = eventTarget(event);
    submitsByKey = false;
    press = hit && event.button <= 2 && !isOnScrollbar(hit, event) ? pressOn(hit, event) : undefined;
  });
  onTrusted('keydown', (event) => {
    submitsByKey = event.key === 'Enter' && !eventTarget(event)?.matches(CLICKED_BY_KEY);
  });
  onTrusted('dragstart', () => {
    press = undefined;
  });

  // No click follows when the element goes away under the pointer, so the release ends the gesture.
  onTrusted('pointerup', (event) => {
    const ended = press;
    if (!ended) return;
    const hasTravelled = Math.hypot(event.clientX - ended.x, event.clientY - ended.y) > DRAG_PIXELS;
    // A hand that slips on a button has still clicked it, if a click follows.
    if (hasTravelled && !ended.element.matches('a, button')) press = undefined;
    setTimeout(() => {
      if (press !== ended) return;
      press = undefined;
      if (!hasTravelled) reportClick(ended, event);
    });
  });

  onTrusted('click', (event) => {
    const hit = eventTarget(event);
    if (!hit) return;
    const ended = press;
    const toggle = toggleAt(hit);
    press = undefined;
    if (ended && (!toggle || ended.choice)) reportClick(ended, event);
    else if (toggle) {
      // A drawn control that wraps a native one passes its click on to it.
      if (!isToggle(toggle) && toggle.querySelector('label input, label:has(+ input)')) return;
      reportToggle(
        reporter,
        toggle,
        labelClick?.control === toggle && performance.now() - labelClick.at < PASSED_ON_MS,
      );
      labelClick = undefined;
    } else if (event.detail === 0 && !submitsByKey) {
      const byKeyboard = pressOn(hit, event);
      if (byKeyboard) reportClick(byKeyboard, event);
    }
  });
}

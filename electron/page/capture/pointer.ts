/** Clicks, and the checkboxes and radio buttons that they work. */
import type { Modifier } from '../../../shared/steps';
import { literal } from '../../../shared/template';
import { clip, closest, eventTarget, lineage } from '../dom';
import { actionableOf, captionOf, isShown, isToggle, nearbyOf, optionText, radioGroupOf, sectionOf } from '../naming';
import type { Subject } from '../protocol';
import { onTrusted, type Reporter } from './reporter';

/** A pointer that travels further between press and release is dragging or selecting text. */
const DRAG_PIXELS = 12;
const BUTTONS = [undefined, 'middle', 'right'] as const;

interface Press {
  element: Element;
  /** Taken on the way down: by the time of the click, the page may have changed or removed the element. */
  subject: Subject;
  since: number;
  x: number;
  y: number;
  wasChecked: string | null;
}

export function modifiersOf(event: MouseEvent | KeyboardEvent): Modifier[] {
  return (['Control', 'Meta', 'Alt', 'Shift'] as const).filter((modifier) => event.getModifierState(modifier));
}

function isOnScrollbar(element: Element, { offsetX, offsetY }: PointerEvent): boolean {
  const scrolls = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  if (element === document.documentElement) return scrolls && offsetX - scrollX >= element.clientWidth;
  return scrolls && element.clientWidth > 0 && (offsetX >= element.clientWidth || offsetY >= element.clientHeight);
}

function groupLabel(radios: HTMLInputElement[]): string {
  const [first] = radios;
  if (!first) return '';
  if (closest(first, 'fieldset, [role=radiogroup]')) return sectionOf(first);
  const start = lineage(first).findLast((at) => radios.filter((radio) => at.contains(radio)).length === 1) ?? first;
  return captionOf(start) || (start === first ? '' : nearbyOf(start)) || first.name;
}

export function capturePointer(reporter: Reporter): void {
  let press: Press | undefined;
  let lastLabelClick: { label: Element; at: number } | undefined;
  /** Enter in a field makes the browser click the form's button. The key is the step. */
  let submitsByKey = false;

  const reportToggle = (input: HTMLInputElement, since: number): void => {
    const viaLabel =
      lastLabelClick !== undefined &&
      [...(input.labels ?? [])].some((label) => label === lastLabelClick?.label) &&
      since - lastLabelClick.at < 500;
    lastLabelClick = undefined;
    const subject = reporter.subject(input);
    const radios = input.type === 'radio' ? radioGroupOf(input).filter(isShown) : [];
    const options = radios.map(optionText);
    if (radios.length < 2 || new Set(options).size < options.length) {
      reporter.act({ kind: 'check', subject, checked: input.checked, viaLabel }, since);
      return;
    }
    // Any of the group's buttons leads to the others, and the first stays the same whichever is chosen.
    const group = reporter.subject(radios[0] ?? input);
    group.target.label = literal(clip(groupLabel(radios).replace(/[\s*:：]+$/, ''), 60)) || group.target.label;
    reporter.act(
      {
        kind: 'choose',
        subject: { ...group, box: subject.box, row: undefined },
        value: optionText(input),
        options,
        viaLabel,
      },
      since,
    );
  };

  const reportClick = ({ element, subject, since, x, y, wasChecked }: Press, event: MouseEvent): void => {
    if (wasChecked !== null) {
      reporter.act({ kind: 'check', subject, checked: wasChecked !== 'true', viaLabel: false }, since);
      return;
    }
    if (element instanceof HTMLLabelElement) lastLabelClick = { label: element, at: performance.now() };
    const modifiers = modifiersOf(event);
    const placed = subject.nature === 'blank' || element.localName === 'canvas';
    reporter.act(
      {
        kind: 'click',
        subject,
        button: BUTTONS[event.button],
        count: event.detail === 2 ? 2 : undefined,
        modifiers: modifiers.length > 0 ? modifiers : undefined,
        at: placed ? { x: Math.round(x - subject.box.x), y: Math.round(y - subject.box.y) } : undefined,
      },
      since,
    );
  };

  const pressOn = (hit: Element, { clientX: x, clientY: y }: MouseEvent): Press | undefined => {
    const since = performance.now();
    const { element, isBlank } = actionableOf(hit);
    reporter.begin(element);
    // These report their value themselves.
    if (isToggle(element) || closest(element, 'select, input:is([type=range], [type=color], [type=file])'))
      return undefined;
    const contentVaries = isBlank && (element.childElementCount > 2 || element === document.documentElement);
    const wasChecked = element.matches('[role=checkbox], [role=switch]') ? element.getAttribute('aria-checked') : null;
    return { element, subject: reporter.subject(element, { isBlank, contentVaries }), since, x, y, wasChecked };
  };

  onTrusted('pointerdown', (event) => {
    const hit = eventTarget(event);
    submitsByKey = false;
    press = hit && event.button <= 2 && !isOnScrollbar(hit, event) ? pressOn(hit, event) : undefined;
  });
  onTrusted('keydown', (event) => {
    submitsByKey =
      event.key === 'Enter' &&
      !eventTarget(event)?.matches(
        'a, button, summary, input:is([type=submit], [type=button], [type=reset], [type=image])',
      );
  });
  onTrusted('dragstart', () => {
    press = undefined;
    reporter.notice('Dragging cannot be recorded, so that is not part of the flow.');
  });

  // No click follows when the element goes away under the pointer, so the release ends the gesture.
  onTrusted('pointerup', (event) => {
    const ended = press;
    if (!ended) return;
    if (
      Math.hypot(event.clientX - ended.x, event.clientY - ended.y) > DRAG_PIXELS &&
      !ended.element.matches('a, button')
    ) {
      press = undefined;
      const isSelecting = ended.subject.nature === 'field' || getSelection()?.isCollapsed === false;
      if (!isSelecting) reporter.notice('Dragging cannot be recorded, so that is not part of the flow.');
      return;
    }
    const released = eventTarget(event);
    const slidOff =
      ended.element.isConnected &&
      released &&
      !lineage(released).includes(ended.element) &&
      Math.hypot(event.clientX - ended.x, event.clientY - ended.y) > DRAG_PIXELS;
    if (slidOff) press = undefined;
    setTimeout(() => {
      if (press !== ended) return;
      press = undefined;
      reportClick(ended, event);
    });
  });

  onTrusted('click', (event) => {
    const hit = eventTarget(event);
    if (!hit) return;
    const ended = press;
    press = undefined;
    if (isToggle(hit)) reportToggle(hit, performance.now());
    else if (ended) reportClick(ended, event);
    else if (event.detail === 0 && !submitsByKey) {
      const byKeyboard = pressOn(hit, event);
      if (byKeyboard) reportClick(byKeyboard, event);
    }
  });
}

/** Takes the events on the preview before the page can hear them. Its fields still get what the browser does by default. */
import { type Overlay, POINTER_EVENTS } from '../overlay';
import { takeKeys } from '../own-keys';
import { onTrusted } from '../reporter';

const CONTROLS = 'button, input, textarea';
const QUIET_EVENTS = [
  'wheel',
  'touchstart',
  'touchmove',
  'touchend',
  'paste',
  'copy',
  'cut',
  'dragstart',
  'drop',
  'compositionstart',
  'compositionupdate',
  'compositionend',
  // An old name, which the browser still sends with the typed text.
  'textInput' as 'input',
] as const;

export interface PanelListener {
  press(button: Element): void;
  /** Enter outside a button, or Esc. */
  close(how: 'keep' | 'cancel'): void;
  onInput(field: Element | null, isByPerson: boolean): void;
  moveTo(x: number, y: number): void;
}

function cycleFocus(panel: HTMLElement, focused: Element | null, event: KeyboardEvent): void {
  const stops = [...panel.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    (control) => control.checkVisibility() && !control.matches('[type=radio]:not(:checked)'),
  );
  const at = stops.indexOf(focused as HTMLElement);
  event.preventDefault();
  stops.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % stops.length)?.focus();
}

function takePointer(
  { root }: Overlay,
  panel: HTMLElement,
  isOurs: (event: Event) => boolean,
  listener: PanelListener,
): void {
  let isPressed = false;
  let grip: { dx: number; dy: number } | undefined;
  for (const type of POINTER_EVENTS) {
    onTrusted(type, (event) => {
      const isByKey = type === 'click' && event.detail === 0;
      const hit = (): Element | null =>
        isByKey ? root.activeElement : root.elementFromPoint(event.clientX, event.clientY);
      if (type === 'pointerdown') isPressed = isOurs(event);
      if (!(isByKey ? isOurs(event) : isPressed)) return;
      event.stopImmediatePropagation();
      if (type === 'pointerdown' && event.button === 0 && !hit()?.closest(`${CONTROLS}, label, .content`)) {
        const { x, y, width } = panel.getBoundingClientRect();
        grip = { dx: x + width / 2 - event.clientX, dy: y - event.clientY };
      }
      if (type === 'pointerup') grip = undefined;
      const button = type === 'click' && hit()?.closest('button');
      if (button && button === root.activeElement) listener.press(button);
    });
  }
  onTrusted('pointermove', ({ clientX, clientY, buttons }) => {
    if (grip && buttons === 1) listener.moveTo(clientX + grip.dx, clientY + grip.dy);
  });
}

export function takeEvents(overlay: Overlay, panel: HTMLElement, listener: PanelListener): void {
  const { host, root } = overlay;
  const isOurs = (event: Event): boolean => !panel.hidden && event.composedPath().includes(host);
  takePointer(overlay, panel, isOurs, listener);
  takeKeys(isOurs, (event) => {
    if (event.isComposing) return;
    if (event.key === 'Tab') cycleFocus(panel, root.activeElement, event);
    else if (event.key === 'Escape' || (event.key === 'Enter' && !root.activeElement?.matches('button'))) {
      event.preventDefault();
      listener.close(event.key === 'Enter' ? 'keep' : 'cancel');
    }
  });
  for (const type of QUIET_EVENTS) onTrusted(type, (event) => isOurs(event) && event.stopImmediatePropagation());
  // A dialog that holds on to the focus would take it back, and a menu would close.
  for (const type of ['focus', 'blur', 'focusin', 'focusout'] as const) {
    onTrusted(type, (event) => {
      if (isOurs(event) || (!panel.hidden && event.relatedTarget === host)) event.stopImmediatePropagation();
    });
  }
  // A script's execCommand gives a trusted `input` too, but no `beforeinput`.
  let announced: InputEvent | undefined;
  onTrusted('beforeinput', (event) => {
    if (!isOurs(event)) return;
    event.stopImmediatePropagation();
    announced = event;
  });
  onTrusted('input', (event) => {
    if (!isOurs(event)) return;
    event.stopImmediatePropagation();
    listener.onInput(root.activeElement, announced?.inputType === (event as InputEvent).inputType);
    announced = undefined;
  });
}

/** The toolbar in the recorded page. */
import type { Box } from '../../../shared/target';
import { boxOf } from '../dom';
import type { CaptureState, Errand, Mode, ToolbarPlace } from '../protocol';
import { create, type Overlay, POINTER_EVENTS, swallow } from './overlay';
import { takeKeys } from './own-keys';
import { onTrusted, type Reporter } from './reporter';

const EDGE_PIXELS = 14;
const FADE_MS = 600;
const HINTS: Partial<Record<Mode, string>> = {
  paused: 'Nothing you do now is recorded.',
  'picking-result': 'Click a value, or any row of a list. You will see a preview. Esc: cancel.',
  'picking-wait': 'Click the thing that the flow should wait for. Esc: cancel.',
};

function covers(element: Element, { clientX, clientY }: MouseEvent): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom && right > left;
}

export class Toolbar {
  private readonly bar = create('div', 'bar');
  private readonly stateLabel = create('span', 'state');
  private readonly hint = create('div', 'hint');
  private readonly status = create('div', 'status');
  private readonly actions = new Map<HTMLButtonElement, () => void>();
  private readonly returnButton = this.button('Return this', 'primary', () => this.toggle('picking-result'));
  private readonly waitButton = this.button('Wait for this', '', () => this.toggle('picking-wait'));
  private readonly pauseButton = this.button('Pause', '', () => this.toggle('paused'));
  private readonly undoButton = this.button('Undo', '', () => this.reporter.send({ type: 'command', command: 'undo' }));
  private readonly stopButton = this.button('Stop', 'stop', () =>
    this.reporter.send({ type: 'command', command: 'stop' }),
  );
  private readonly proceedButton = this.button('', 'primary', () =>
    this.reporter.send({ type: 'command', command: 'proceed' }),
  );
  private readonly cancelButton = this.button('Cancel', '', () =>
    this.reporter.send({ type: 'command', command: 'cancel' }),
  );
  private place: ToolbarPlace = { x: 0.5, y: 1 };
  private tallest = 0;
  private wasPointing = false;

  constructor(
    private readonly overlay: Overlay,
    private readonly reporter: Reporter,
    private readonly setMode: (mode: Mode) => void,
  ) {
    const row = create('div', 'row');
    row.append(this.stateLabel, ...this.actions.keys());
    this.bar.append(this.hint, row, this.status);
    this.bar.role = 'toolbar';
    this.bar.ariaLabel = 'ShowOnce';
    this.status.role = 'status';
    overlay.root.append(this.bar);
    this.listen();
  }

  /** As much as it has ever covered here, since a picture may be cut from a frame that is a moment old. */
  box(): Box {
    const box = boxOf(this.bar);
    const spare = Math.max(0, this.tallest - box.height);
    return { ...box, y: box.y - spare, height: box.height + spare * 2 };
  }

  show({ mode, canUndo, status, isWarning = false, hint = '', place, errand, isHidden = false }: CaptureState): void {
    this.hint.textContent = hint;
    this.hint.hidden = hint === '';
    this.bar.classList.toggle('paused', mode === 'paused');
    this.stateLabel.textContent = errand?.state ?? (mode === 'paused' ? 'Paused' : 'Recording');
    this.pauseButton.textContent = mode === 'paused' ? 'Resume' : 'Pause';
    this.returnButton.ariaPressed = String(mode === 'picking-result');
    this.waitButton.ariaPressed = String(mode === 'picking-wait');
    this.undoButton.ariaDisabled = String(!canUndo);
    this.status.textContent = errand?.text ?? HINTS[mode] ?? (status || 'Do the task as you always do.');
    this.status.classList.toggle('warning', isWarning && !HINTS[mode] && !errand);
    this.showErrand(errand);
    this.moveTo(place ?? this.place);
    this.tallest = Math.max(this.tallest, this.bar.offsetHeight);
    this.bar.classList.toggle('away', isHidden || mode === 'previewing');
    const isPointing = mode !== 'recording' && mode !== 'paused';
    // The browser films only what changes, and a step's picture needs a frame without the highlights.
    if (this.wasPointing && !isPointing) this.bar.animate({ opacity: [0.9, 1] }, FADE_MS);
    this.wasPointing = isPointing;
  }

  private showErrand(errand: Errand | undefined): void {
    this.bar.classList.toggle('errand', errand !== undefined);
    this.bar.classList.toggle('locked', errand?.isLocked === true);
    for (const button of [this.returnButton, this.waitButton, this.pauseButton, this.undoButton, this.stopButton])
      button.hidden = errand !== undefined;
    this.proceedButton.textContent = errand?.action ?? '';
    this.proceedButton.hidden = !errand?.action;
    this.cancelButton.hidden = !errand || errand.isLocked === true;
  }

  private button(text: string, className: string, action: () => void): HTMLButtonElement {
    const button = create('button', className, text);
    this.actions.set(button, action);
    return button;
  }

  private toggle(mode: Mode): void {
    this.setMode(this.reporter.state.mode === mode ? 'recording' : mode);
  }

  private moveTo(place: ToolbarPlace): void {
    this.place = place;
    const within = (fraction: number, size: number): string =>
      `clamp(${size / 2 + EDGE_PIXELS}px, ${fraction * 100}%, 100% - ${size / 2 + EDGE_PIXELS}px)`;
    this.bar.style.left = within(place.x, this.bar.offsetWidth);
    this.bar.style.top = within(place.y, this.bar.offsetHeight);
  }

  /** Works by position: a modal dialog makes everything else inert, and the page must not see these events at all. */
  private listen(): void {
    let pressed: { button?: HTMLButtonElement; dx: number; dy: number } | undefined;
    let isOurs = false;
    const buttonAt = (event: MouseEvent): HTMLButtonElement | undefined =>
      [...this.actions.keys()].find((button) => covers(button, event));
    for (const type of POINTER_EVENTS) {
      onTrusted(type, (event) => {
        if (type === 'pointerdown') isOurs = covers(this.bar, event) && !this.bar.matches('.locked, .away');
        if (!isOurs || (type === 'click' && event.detail === 0)) return;
        swallow(event);
        if (type === 'pointerdown') {
          const { x, y, width, height } = boxOf(this.bar);
          pressed = { button: buttonAt(event), dx: x + width / 2 - event.clientX, dy: y + height / 2 - event.clientY };
        } else if (type === 'pointerup' && pressed) {
          if (!pressed.button) this.reporter.send({ type: 'moved', place: this.place });
          else if (pressed.button === buttonAt(event)) this.actions.get(pressed.button)?.();
          pressed = undefined;
        }
      });
    }
    onTrusted('pointermove', ({ clientX, clientY }) => {
      if (pressed && !pressed.button)
        this.moveTo({ x: (clientX + pressed.dx) / innerWidth, y: (clientY + pressed.dy) / innerHeight });
    });
    const focusedAction = (): (() => void) | undefined =>
      this.actions.get(this.overlay.root.activeElement as HTMLButtonElement);
    takeKeys(
      () => focusedAction() !== undefined,
      (event) => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        focusedAction()?.();
      },
    );
  }
}

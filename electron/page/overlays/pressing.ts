/** Working an overlay's controls by events, so that the pointer stays where the task has put it. */
import { parentOf, squash } from '../dom';
import { isChecked, isToggle, optionText, radioGroupOf } from '../naming';
import { intentOf, NECESSARY, NOT_NECESSARY, OBJECTING } from './intents';
import { phrases, plain } from './stems';

const OFF = phrases('off|disabled?|inactive|aus|inaktiv|désactivé|desactivado|uit|av');
const MOST_SWITCHES = 300;

export function press(element: Element): void {
  const { x, y, width, height } = element.getBoundingClientRect();
  const at = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX: x + width / 2,
    clientY: y + height / 2,
  };
  element.dispatchEvent(new PointerEvent('pointerdown', { ...at, isPrimary: true, pointerType: 'mouse' }));
  element.dispatchEvent(new MouseEvent('mousedown', at));
  element.dispatchEvent(new PointerEvent('pointerup', { ...at, isPrimary: true, pointerType: 'mouse' }));
  element.dispatchEvent(new MouseEvent('mouseup', at));
  element.dispatchEvent(new MouseEvent('click', { ...at, detail: 1 }));
}

function isOn(toggle: Element): boolean {
  return isChecked(toggle) || toggle.matches('[aria-checked=mixed]');
}

function saysNo(radio: Element): boolean {
  const text = optionText(radio);
  return /^(reject|later)$/.test(intentOf(text) ?? '') || OFF.test(plain(text)) || /^(do not|don't) /.test(plain(text));
}

/** What to press so that this switch consents to nothing. A radio button with no “no” beside it gives itself, in vain. */
function correctionOf(toggle: Element): Element | undefined {
  if (toggle.matches(':disabled, [aria-disabled=true], [readonly]')) return undefined;
  const own = isToggle(toggle) ? [...(toggle.labels ?? [])].map((label) => label.textContent).join(' ') : '';
  // Only its start, since a description may say that the cookies are not necessary.
  const label = plain(optionText(toggle) || squash(own || parentOf(toggle)?.textContent)).slice(0, 40);
  const group = radioGroupOf(toggle);
  if (group.length > 0) {
    const no = group.find(saysNo);
    return no ? (isOn(no) ? undefined : no) : isOn(toggle) && !NECESSARY.test(label) ? toggle : undefined;
  }
  if (OBJECTING.test(label)) return isOn(toggle) ? undefined : toggle;
  return isOn(toggle) ? toggle : undefined;
}

function isNecessary(toggle: Element): boolean {
  const label = plain(optionText(toggle)).slice(0, 40);
  return NECESSARY.test(label) && !NOT_NECESSARY.test(label);
}

/** False if something optional stays on. The switches are asked for afresh, since a page may draw them anew. */
export async function switchOff(toggles: () => Element[]): Promise<boolean> {
  const presses = new Map<number, number>();
  const due = (): { at: number; element: Element }[] =>
    toggles().flatMap((toggle, at) => {
      const element = correctionOf(toggle);
      return element && !(element === toggle && isNecessary(toggle)) ? [{ at, element }] : [];
    });
  for (let count = 0; count < MOST_SWITCHES; count++) {
    // A switch for a whole group goes from “some” to “all” before it goes off, so its members come first.
    const next = due().findLast(({ at }) => (presses.get(at) ?? 0) < 2);
    if (!next) break;
    presses.set(next.at, (presses.get(next.at) ?? 0) + 1);
    press(next.element);
    await new Promise((done) => {
      requestAnimationFrame(done);
      setTimeout(done, 50);
    });
  }
  return due().length === 0;
}

/** What replay can ask of a page. It runs in an isolated world of each frame. */

import { isBackground } from '../background';
import { placeCaret } from '../caret';
import { ChangeWatcher } from '../changes';
import { elementAt, lineage, textOf } from '../dom';
import { groupOf, leadOf } from '../groups';
import { actionableOf, fieldValue, isChecked, isShown, optionText } from '../naming';
import { type Activity, type ElementState, type Miss, type Query, TIMER_ANSWER, TIMER_QUESTION } from '../protocol';
import { mainArea } from '../reading/content';
import { resolve } from '../resolve';
import { complaints, loadingSigns, offersSignIn, passwordFields } from '../signs';

export { shareClocks } from '../clocks';
export * from '../conditions';
export * from '../reading/content';
export * from '../reading/masking';
export { read, whyEmpty } from '../reading/read';
export { scrollEntries } from '../reveal';
export * from '../rows';
export * from '../widgets';

const ERROR_WORDS =
  /error|fail|wrong|unavailable|try again|timed out|denied|invalid|required|must|unable|could ?n.t|could not|错误|失败/i;
const NOTHING_FOUND_WORDS = /\bno \w+|nothing|not found|find any|\b0 \w+/i;

let changes = 0;
let signsBefore = new Set<Element>();
let complaintsBefore: string[] = [];
/** The element of the last `inspect`. A field's name can change once it is filled, so it is not looked for again. */
let held: Element | undefined;
const watcher = new ChangeWatcher(() => changes++);

export function element(query: Query): Element | undefined {
  const found = resolve(query);
  return found.found === 'one' ? found.element : undefined;
}

function optionsOf(element: Element): ElementState['options'] {
  if (element instanceof HTMLSelectElement) {
    return [...element.options].map((option) => ({
      text: optionText(option),
      selected: option.selected,
      disabled: option.matches(':disabled'),
    }));
  }
  return groupOf(element).map((radio) => ({
    text: optionText(radio),
    lead: leadOf(radio),
    selected: isChecked(radio),
    disabled: radio.matches(':disabled, [aria-disabled=true]'),
  }));
}

function stateOf(element: Element): ElementState {
  return {
    found: 'one',
    tag: element.localName,
    type: element instanceof HTMLInputElement ? element.type : '',
    editable: element.matches(':read-write'),
    value: element.matches('input, textarea, [contenteditable], [role=slider]') ? fieldValue(element) : '',
    checked: isChecked(element),
    multiline: !(element instanceof HTMLInputElement),
    options: optionsOf(element),
  };
}

export function inspect(query: Query): ElementState | Miss {
  const found = resolve(query);
  if (found.found !== 'one') return found;
  held = found.element;
  return stateOf(held);
}

/** The inspected element's state now. Undefined if the page has removed it. */
export function inspectAgain(): ElementState | undefined {
  return held?.isConnected ? stateOf(held) : undefined;
}

/** The inspected field and the like fields beside it: what each holds, and which has the focus. */
export function boxes(): { values: string[]; focused: number } {
  const row = held && lineage(held).find((at) => at.querySelectorAll('input').length > 1);
  const top = held?.getBoundingClientRect().top;
  const all = [...(row?.querySelectorAll('input') ?? [])].filter(
    (box) => isShown(box) && box.getBoundingClientRect().top === top && box.clientWidth < 90,
  );
  return { values: all.map(fieldValue), focused: all.findIndex((box) => box.matches(':focus')) };
}

/** Keeps the inspected field's text out of pictures. */
export function maskField(): void {
  if (held instanceof HTMLElement) held.style.setProperty('-webkit-text-security', 'disc', 'important');
}

export function caretTo(offset: number): void {
  if (held) placeCaret(held, offset);
}

/**
 * Where to click the inspected element. Undefined if its centre will do. The middle of a row or of blank space can
 * hold a link, which is not what the person clicked.
 */
export function clickPoint(recorded: { x: number; y: number } | undefined): { x: number; y: number } | undefined {
  const target = held;
  if (!target || target.localName === 'canvas') return recorded;
  if (!recorded && target.childElementCount === 0) return undefined;
  const { top, bottom } = target.getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) target.scrollIntoView({ block: 'center', behavior: 'instant' });
  const { x, y, width, height } = target.getBoundingClientRect();
  const isClear = (point: { x: number; y: number }): boolean => {
    const hit = elementAt(x + point.x, y + point.y);
    if (!hit || !lineage(hit).includes(target)) return false;
    const meant = actionableOf(hit);
    return meant.isBlank || lineage(target).includes(meant.element);
  };
  if (!recorded && isClear({ x: width / 2, y: height / 2 })) return undefined;
  const fractions = [0.5, 0.3, 0.7, 0.1, 0.9, 0.02, 0.98];
  const grid = fractions.flatMap((down) => fractions.map((across) => ({ x: width * across, y: height * down })));
  const points = [...(recorded ? [recorded] : []), ...grid];
  if (!recorded || !isBackground(target)) return points.find(isClear);
  // With other content, text or a row may lie where the page was empty, and most of a long page is out of view.
  const inView = fractions.flatMap((down) =>
    fractions.map((across) => ({ x: innerWidth * across - x, y: innerHeight * down - y })),
  );
  const clear = [...points, ...inView].filter(isClear);
  const hitAt = (point: { x: number; y: number }): Element => elementAt(x + point.x, y + point.y) ?? target;
  return (
    clear.find((point) => hitAt(point) === target) ?? clear.find((point) => isBackground(hitAt(point))) ?? clear[0]
  );
}

/** Scrolls the inspected element, or the page. */
export function scroll(inspected: boolean, x: number, y: number, toEnd: boolean): void {
  const container = inspected ? held : document.scrollingElement;
  container?.scrollTo({ left: x, top: toEnd ? container.scrollHeight : y, behavior: 'instant' });
}

/** Call just before an action. What is pending or showing now is not its answer. */
export function mark(): void {
  changes = 0;
  watcher.reset(held);
  signsBefore = new Set(loadingSigns());
  complaintsBefore = complaints();
  dispatchEvent(new CustomEvent(TIMER_QUESTION, { detail: null }));
}

function pendingTimers(longestMs: number): number {
  let count = 0;
  const hear = (event: Event): void => {
    count = Number((event as CustomEvent<unknown>).detail) || 0;
  };
  addEventListener(TIMER_ANSWER, hear);
  dispatchEvent(new CustomEvent(TIMER_QUESTION, { detail: longestMs }));
  removeEventListener(TIMER_ANSWER, hear);
  return count;
}

/** Lets the page draw a frame and run what that queued. Hidden tabs draw none. */
function nextFrame(): Promise<void> {
  return new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 100);
  });
}

export async function activity(longestTimerMs: number): Promise<Activity> {
  const [changesBefore, timersBefore] = [changes, pendingTimers(longestTimerMs)];
  await nextFrame();
  return {
    readyState: document.readyState,
    timers: Math.max(timersBefore, pendingTimers(longestTimerMs)),
    changed: changes > 0,
    changing: changes > changesBefore,
    busy: loadingSigns().some((sign) => !signsBefore.has(sign)),
  };
}

/** What the page has complained of since the mark. */
export function newComplaints(): string[] {
  return complaints().filter((text) => !complaintsBefore.includes(text));
}

export function errors(): string[] {
  return complaints(true);
}

/** The complaints that are not just a way of saying that nothing was found. */
export function newErrors(): string[] {
  return newComplaints().filter((text) => ERROR_WORDS.test(text) && !NOTHING_FOUND_WORDS.test(text));
}

/** `isMostlyForm`: there is little else on the page, unlike on one with a sign-in box in its margin. */
export function signInSigns(): { offersSignIn: boolean; passwordFields: number; isMostlyForm: boolean } {
  const passwords = passwordFields().length;
  return {
    offersSignIn: offersSignIn(),
    passwordFields: passwords,
    isMostlyForm: passwords === 1 && textOf(mainArea()).length < 1500,
  };
}

export function origin(): string {
  return globalThis.origin;
}

/** Whether the inspected field has completed its text by itself, and selected what it added. */
export function hasCompletion(): boolean {
  return held instanceof HTMLInputElement && held.selectionStart !== held.selectionEnd;
}

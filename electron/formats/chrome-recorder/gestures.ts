/** From the file's steps to what the person did: keys put together, corrections dropped, and the rest named. */
import { isWebAddress } from '../../../shared/address';
import type { Modifier } from '../../../shared/steps';
import { type Element, elementOf, isSameElement } from './elements';
import type { FileStep } from './file';

export interface Gesture extends FileStep {
  /** Its place in the file, from 1. */
  number: number;
  element: Element;
  modifiers: Modifier[];
  /** The page that it led to. The address may be unknown. */
  leadsTo?: { url?: string; title?: string };
}

export type Omit = (step: { type: string; number: number }, reason: string) => void;

const ON_ELEMENTS = /^(click|doubleClick|hover|change|waitForElement)$/;
const MODIFIER = /^(Alt|Control|Meta|Shift)(Left|Right)?$/;
const IDLE_KEYS = /^(CapsLock|NumLock|AltGraph|Dead|Process|Unidentified|F12|)$/;
const CARET_KEYS = /^(Backspace|Delete|Home|End|Insert|Arrow(Left|Right))$/;
const KNOWN_KEYS =
  /^([ -~]|Enter|Tab|Escape|Space|Backspace|Delete|Insert|Home|End|Page(Up|Down)|Arrow\w+|F\d\d?|(Key|Digit|Numpad)\w+)$/;
const KEY_NAMES: Record<string, string> = { '\r': 'Enter', '\n': 'Enter', NumpadEnter: 'Enter', ' ': 'Space' };

/** Why a step cannot be imported. */
function faultOf({ type, url, value, key, button, element, target }: Gesture): string | undefined {
  if (type === 'waitForExpression') return 'It is a script, and scripts are never run.';
  if (type === 'customStep') return 'It belongs to an extension of the Recorder.';
  if (type === 'emulateNetworkConditions') return 'ShowOnce does not slow the network down.';
  if (type === 'navigate') return isWebAddress(url ?? '') ? undefined : 'ShowOnce opens only http and https addresses.';
  if (!ON_ELEMENTS.test(type) && !/^(keyDown|keyUp|scroll|close|setViewport)$/.test(type))
    return 'ShowOnce does not know this kind of step.';
  if (target !== 'main' && !isWebAddress(target)) return 'It was done outside a web page.';
  if (ON_ELEMENTS.test(type) && element.selectors.length === 0) return 'It does not say which element it is for.';
  if (type === 'change' && value === undefined) return 'It does not say what was typed.';
  if (type === 'keyDown' && key === undefined) return 'It does not say which key was pressed.';
  if (button === 'back' || button === 'forward') return 'ShowOnce does not press the side buttons of a mouse.';
  return undefined;
}

const isOnSame = (one: Gesture, other: Gesture | undefined): boolean =>
  one.target === other?.target &&
  String(one.frame) === String(other.frame) &&
  isSameElement(one.selectors, other.selectors);

/** A key that only edits a field. The field's `change` has its whole value, and a letter may be part of a password. */
function edits({ type, key = '', modifiers, leadsTo }: Gesture): boolean {
  const isCommand = modifiers.some((each) => each !== 'Shift') && !/^[acvxyz]$/i.test(key);
  return (
    type === 'keyDown' &&
    !leadsTo &&
    (CARET_KEYS.test(key) || (([...key].length === 1 || key === 'Space') && !isCommand))
  );
}

function withoutCorrections(gestures: Gesture[]): Gesture[] {
  const kept: Gesture[] = [];
  for (const gesture of gestures) {
    if (edits(gesture) && kept.at(-1)?.type === 'change') continue;
    while (gesture.type === 'change') {
      const [before, last] = [kept.at(-2), kept.at(-1)];
      if (!last || last.leadsTo) break;
      const isLineBreak = last.key === 'Enter' && isOnSame(gesture, before) && gesture.value?.includes('\n');
      const isSuperseded = /^(change|click|doubleClick)$/.test(last.type) && isOnSame(gesture, last);
      // Old versions add the value of a box that was clicked.
      if (isSuperseded && last.type === 'click' && gesture.value === 'on') break;
      if (!isSuperseded && !isLineBreak && !edits(last) && last.key !== 'Tab') break;
      kept.pop();
    }
    const last = kept.at(-1);
    if (gesture.value !== 'on' || last?.type !== 'click' || !isOnSame(gesture, last)) kept.push(gesture);
  }
  return kept;
}

export function gesturesOf(steps: FileStep[], omit: Omit): Gesture[] {
  const changed = new Map(
    steps.flatMap(({ type, selectors }) => (type === 'change' ? [[String(selectors[0]), selectors] as const] : [])),
  );
  const fields = [...changed.values()].slice(0, 1000);
  const held = new Set<Modifier>();
  const gestures: Gesture[] = [];
  let isOnWeb = false;
  for (const [index, step] of steps.entries()) {
    const isField = step.type === 'change' || fields.some((selectors) => isSameElement(selectors, step.selectors));
    const event = step.assertedEvents.find(({ type }) => type === 'navigation');
    const leadsTo = event && { url: isWebAddress(event.url ?? '') ? event.url : undefined, title: event.title };
    const key = step.key !== undefined && Object.hasOwn(KEY_NAMES, step.key) ? KEY_NAMES[step.key] : step.key;
    const element = elementOf(step.selectors, isField);
    const gesture: Gesture = {
      ...step,
      key,
      url: step.type === 'navigate' ? step.url : undefined,
      number: index + 1,
      element,
      modifiers: [...held],
      leadsTo,
    };
    const { type } = step;
    const modifier = MODIFIER.exec(key ?? '')?.[1] as Modifier | undefined;
    const last = gestures.at(-1);
    const fault = faultOf(gesture);
    if (type === 'navigate') isOnWeb = !fault;
    // A key that is let go on the next page, or in another program, is never seen to go up.
    if (leadsTo || type === 'change') held.clear();
    // Enter in a form clicks its button, which must not be done again.
    const isEcho =
      type === 'click' &&
      steps[index - 1]?.type === 'keyDown' &&
      last?.key === 'Enter' &&
      steps[index + 1]?.type === 'keyUp';
    if (fault) omit(gesture, fault);
    else if (type === 'setViewport') continue;
    else if (!isOnWeb && leadsTo?.url) {
      isOnWeb = true;
      gestures.push({ ...gesture, type: 'navigate', url: leadsTo.url });
    } else if (!isOnWeb) omit(gesture, 'It was done outside a web page.');
    else if (type === 'keyUp' || isEcho) {
      if (modifier) held.delete(modifier);
      if (last && leadsTo) last.leadsTo = leadsTo;
    } else if (type === 'keyDown' && modifier) held.add(modifier);
    else if (type !== 'keyDown' || !IDLE_KEYS.test(key ?? '')) gestures.push(gesture);
  }
  return withoutCorrections(gestures).filter((gesture) => {
    const isKnown = gesture.type !== 'keyDown' || KNOWN_KEYS.test(gesture.key ?? '');
    if (!isKnown) omit(gesture, 'ShowOnce cannot press that key.');
    return isKnown;
  });
}

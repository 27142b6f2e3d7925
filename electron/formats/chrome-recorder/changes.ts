/** Which steps may change something, where no request was recorded to tell by. It errs towards yes. */
import { SIGN_IN_WORDS, SIGN_OUT_WORDS } from '../../../shared/words';
import { intentOf } from '../../changes/labels';
import type { Gesture } from './gestures';

const COOKIE_BUTTON =
  /cookie|onetrust|^(accept|allow|reject|decline) all\b|^alle (akzeptieren|ablehnen)|^tout (accepter|refuser)/i;
const CONTROL_ROLES = /^(link|tab|option|checkbox|radio|combobox|textbox|searchbox|listbox|heading|cell|row|treeitem)$/;
const CONTROL_TAGS = /^(a|label|select|option|textarea|summary|td|th|tr|li|h\d|p|body|html|main)$/;

export function isCookieButton({ type, element }: Gesture): boolean {
  const { name = '', words } = element;
  return (
    type === 'click' &&
    COOKIE_BUTTON.test(words) &&
    (!name || /accept|allow|agree|reject|decline|only|ok|akzept|ablehn|refus/i.test(name))
  );
}

export const isEnter = ({ type, key }: Gesture): boolean => type === 'keyDown' && key === 'Enter';
export const isClick = ({ type }: Gesture): boolean => type === 'click' || type === 'doubleClick';

function isSearchField({ element: { role, words } }: Gesture): boolean {
  return role === 'searchbox' || intentOf('type', words) === 'reads' || /\b(q|keywords?)\b/i.test(words);
}

/** A form that puts its values into the next page's address only asks. */
function asksByAddress({ leadsTo }: Gesture, entered: Gesture[]): boolean {
  const asked = leadsTo?.url ? [...new URL(leadsTo.url).searchParams.values()] : [];
  return entered.length > 0 && entered.every(({ value = '' }) => value === '' || asked.includes(value));
}

const clickIntent = ({ element: { name, label, words } }: Gesture) =>
  intentOf('click', label) ?? (name ? undefined : intentOf('click', words));

/** `follows`: the clicks on an entry that was searched for. */
export function changingGestures(gestures: Gesture[], title: string, follows: Set<Gesture>): Set<Gesture> {
  const changing = new Set<Gesture>();
  const isLookUp = /^(check|get|track|read)\b/i.test(title) || intentOf('click', title) === 'reads';
  let entered: Gesture[] = [];
  for (const [index, gesture] of gestures.entries()) {
    const { type, element, leadsTo, key, modifiers } = gesture;
    if (type === 'change') entered.push(gesture);
    if (type === 'navigate') entered = [];
    if (type === 'keyDown' && (key === 'Delete' || (key === 's' && modifiers.length > 0))) changing.add(gesture);
    if ((!isEnter(gesture) && !isClick(gesture)) || gesture.button === 'secondary' || isCookieButton(gesture)) continue;
    const intent = isEnter(gesture) ? 'sends' : clickIntent(gesture);
    const isSearch = (entered.length > 0 && entered.every(isSearchField)) || asksByAddress(gesture, entered);
    const rest = gestures.slice(index + 1, index + 30);
    const sender = rest.find(
      (next) => next.type === 'navigate' || isEnter(next) || (isClick(next) && clickIntent(next)),
    );
    const isButton = element.role === 'button' || element.tag === 'button';
    // Boxes, dropdowns and their options stand between a form's first field and its button.
    const isInForm = !leadsTo && !isButton && sender !== undefined && sender.type !== 'navigate';
    const isHarmless =
      follows.has(gesture) ||
      SIGN_IN_WORDS.test(element.label) ||
      SIGN_OUT_WORDS.test(element.label) ||
      CONTROL_ROLES.test(element.role ?? '') ||
      CONTROL_TAGS.test(element.tag ?? '') ||
      (leadsTo !== undefined && !isButton && entered.length === 0) ||
      (!leadsTo && rest[0]?.type === 'change' && !isButton) ||
      isInForm;
    const isMeant = (intent === 'writes' || intent === 'destroys') && !follows.has(gesture);
    const isDoubtful =
      intent === 'sends' ? !isSearch : intent === undefined && !isHarmless && !asksByAddress(gesture, entered);
    if (isMeant || (isDoubtful && !isLookUp)) changing.add(gesture);
    if (intent || leadsTo) entered = [];
  }
  return changing;
}

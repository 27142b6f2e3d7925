/** Keys that are not typing: Enter, Escape, Tab, arrows and shortcuts. */
import { eventTarget } from '../dom';
import { INTERACTIVE, isToggle, SLIDERS } from '../naming';
import { activeOption } from '../popups';
import { choiceAt } from './choices';
import { fieldOf, isEditingKey } from './fields';
import { CLICKED_BY_KEY, modifiersOf } from './pointer';
import { onTrusted, type Reporter } from './reporter';

const NAMED_KEYS =
  /^(Enter|Escape|Tab|Backspace|Delete|Home|End|Page(Up|Down)|Arrow(Up|Down|Left|Right)|F([2-4]|[6-9]|10))$/;
/** Keys that the browser takes for itself: tabs, address bar, reload, find, zoom, print, copy. */
const BROWSER_SHORTCUT = /^(Control|Meta)\+(Shift\+)?([acflnprtvw0=+-]|Tab)$|^Alt\+(Arrow(Left|Right)|Tab|d)$/i;

export function captureKeys(reporter: Reporter): void {
  onTrusted('keydown', (event) => {
    const element = eventTarget(event);
    const field = fieldOf(element);
    if (!element || (field && isEditingKey(event, field))) return;
    const isCharacter = /^[ -~]$/.test(event.key);
    if (!isCharacter && !NAMED_KEYS.test(event.key)) return;
    // The value or the click that results is the step.
    if (element instanceof HTMLSelectElement && event.key !== 'Tab') return;
    if ((isToggle(element) || element.matches(SLIDERS)) && /^( |Arrow.*|Page.*|Home|End)$/.test(event.key)) return;
    if (element.matches(CLICKED_BY_KEY) && (event.key === 'Enter' || event.key === ' ')) return;
    const modifiers = modifiersOf(event).filter(
      (modifier) => modifier !== 'Shift' || !isCharacter || event.ctrlKey || event.metaKey,
    );
    const isPage = element.matches('html, body');
    // Behind anything else may be a closed shadow root, where the letters could be a password.
    if (isCharacter && modifiers.length === 0 && !isPage && !element.matches(`${INTERACTIVE}, [tabindex]`)) return;
    const key = [...modifiers, event.key === ' ' ? 'Space' : event.key].join('+');
    if (BROWSER_SHORTCUT.test(key) && !(field && /\+a$/.test(key))) return;
    const since = performance.now();
    reporter.begin(element);
    const subject = isPage
      ? undefined
      : reporter.subject(field ?? element, { contentVaries: !field && !element.matches(INTERACTIVE) });
    const option = key === 'Enter' || (key === 'Space' && !field) ? activeOption(element) : undefined;
    if (!option && !isPage) reporter.remember(field ?? element);
    reporter.act({ kind: 'press', key, subject, choice: option && choiceAt(option, reporter) }, since);
  });
}

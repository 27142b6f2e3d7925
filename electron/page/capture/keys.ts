/** Keys that are not typing: Enter, Escape, Tab, arrows and shortcuts. */
import { eventTarget } from '../dom';
import { INTERACTIVE, isToggle } from '../naming';
import { fieldOf, isEditingKey } from './fields';
import { modifiersOf } from './pointer';
import { onTrusted, type Reporter } from './reporter';

const NAMED_KEYS =
  /^(Enter|Escape|Tab|Backspace|Delete|Home|End|Page(Up|Down)|Arrow(Up|Down|Left|Right)|F([2-4]|[6-9]|10))$/;
/** Keys that the browser takes for itself: tabs, address bar, reload, find, zoom, print, copy. */
const BROWSER_SHORTCUT = /^(Control|Meta)\+(Shift\+)?([acflnprtvw0=+-]|Tab)$|^Alt\+(Arrow(Left|Right)|Tab|d)$/i;
const CLICKED_BY_KEY = 'a[href], button, summary, input:is([type=submit], [type=button], [type=reset], [type=image])';

export function captureKeys(reporter: Reporter): void {
  onTrusted('keydown', (event) => {
    const element = eventTarget(event);
    const field = fieldOf(element);
    if (!element || (field && isEditingKey(event, field))) return;
    const isCharacter = /^[ -~]$/.test(event.key);
    if (!isCharacter && !NAMED_KEYS.test(event.key)) return;
    // The value or the click that results is the step.
    if (element instanceof HTMLSelectElement && event.key !== 'Tab') return;
    if (isToggle(element) && /^( |Arrow.*)$/.test(event.key)) return;
    if (element.matches(CLICKED_BY_KEY) && (event.key === 'Enter' || event.key === ' ')) return;
    const modifiers = modifiersOf(event).filter(
      (modifier) => modifier !== 'Shift' || !isCharacter || event.ctrlKey || event.metaKey,
    );
    const isPage = element.matches('html, body');
    // Behind anything else may be a closed shadow root, where the letters could be a password.
    if (isCharacter && modifiers.length === 0 && !isPage && !element.matches(`${INTERACTIVE}, [tabindex]`)) return;
    const key = [...modifiers, event.key === ' ' ? 'Space' : event.key].join('+');
    if (BROWSER_SHORTCUT.test(key)) return;
    const since = performance.now();
    reporter.begin(element);
    const subject = isPage
      ? undefined
      : reporter.subject(field ?? element, { contentVaries: !field && !element.matches(INTERACTIVE) });
    reporter.act({ kind: 'press', key, subject }, since);
  });
}

/** Typing, and choosing in native selects. */
import { additionTo } from '../../../shared/additions';
import { eventTarget, lineage, queryAll, textOf } from '../dom';
import { fieldValue, isField, nameOf, optionText } from '../naming';
import type { FieldFacts, Subject } from '../protocol';
import { rememberPassword, secretKind } from '../secrets';
import { passwordFields } from '../signs';
import { onTrusted, type Reporter } from './reporter';

/** Inputs that are worked through a picker or a slider, and get no `beforeinput`. */
const PICKED_TYPES = /^(date|time|datetime-local|month|week|color|range|number)$/;
/** How long after a keystroke a change in its field is taken as the person's. */
const KEYSTROKE_MS = 300;

interface Edit {
  field: HTMLElement;
  subject: Subject;
  facts: FieldFacts;
  before: string;
  reported: string;
  /** The text that was typed. For an editor, it is all that is known. */
  caught: string;
  /** Everything so far was added, in one place, to what the field held. */
  appending: boolean;
  touchedAt: number;
}

export function fieldOf(element: Element | undefined): HTMLElement | undefined {
  if (!element || !isField(element)) return undefined;
  return element.isContentEditable ? (lineage(element).findLast(isField) ?? element) : element;
}

/** Code editors draw their own text, and take the keys through a field that cannot be seen and stays empty. */
function isKeyCatcher(field: HTMLElement): boolean {
  if (
    !(field instanceof HTMLTextAreaElement) ||
    field.matches('[role=combobox], [aria-autocomplete=list], [type=search]')
  )
    return false;
  return (
    field.offsetWidth < 4 ||
    getComputedStyle(field).opacity === '0' ||
    (field.parentElement?.offsetHeight === 0 && getComputedStyle(field.parentElement).overflow === 'hidden')
  );
}

/** Whether the key changes a field's text or moves its caret. */
export function isEditingKey(event: KeyboardEvent, field: HTMLElement): boolean {
  const { key, ctrlKey, metaKey, altKey } = event;
  const isMultiline =
    !(field instanceof HTMLInputElement) && !field.matches('[role=combobox], [aria-autocomplete=list]');
  if (isKeyCatcher(field)) return event.isComposing || ([...key].length === 1 && !metaKey && ctrlKey === altKey);
  if (
    event.isComposing ||
    event.keyCode === 229 ||
    /^(Dead|Process|Unidentified|Backspace|Delete|Insert|Home|End|ArrowLeft|ArrowRight)$/.test(key)
  )
    return true;
  // Ctrl with Alt is AltGr, which types.
  if (ctrlKey !== altKey && (ctrlKey || metaKey)) return /^[acvxyz]$/i.test(key);
  if (metaKey) return /^[acvxyz]$/i.test(key);
  if (key === 'Enter') return isMultiline;
  if (/^(Arrow|Page)(Up|Down)$/.test(key)) return isMultiline || PICKED_TYPES.test(field.getAttribute('type') ?? '');
  return [...key].length === 1;
}

/** Typing now would add to the text. Within a single line it would be a correction. */
function caretAdds(field: HTMLElement): boolean {
  if (field instanceof HTMLInputElement) return field.selectionStart === field.value.length;
  if (field instanceof HTMLTextAreaElement) return field.selectionStart === field.selectionEnd;
  return getSelection()?.isCollapsed ?? false;
}

/** The words that go with this field and no other. */
function wordsAround(field: HTMLElement): string {
  const own = lineage(field)
    .slice(1, 4)
    .findLast((at) => (at.textContent?.length ?? 0) < 300 && queryAll('input:not([type=hidden])', at).length === 1);
  const ids = field.getAttribute('aria-describedby')?.split(/\s+/) ?? [];
  const described = ids.map((id) => (field.getRootNode() as Document | ShadowRoot).getElementById(id));
  const next = field.nextElementSibling ?? field.closest('label')?.nextElementSibling;
  return [own, ...described, next?.querySelector('input') ? undefined : next]
    .map((at) => (at ? textOf(at).slice(0, 200) : ''))
    .join(' ');
}

function factsOf(field: HTMLElement): FieldFacts {
  const scope = field.closest('form') ?? lineage(field).slice(0, 7).at(-1);
  return {
    type: field instanceof HTMLInputElement ? field.type : isKeyCatcher(field) ? 'editor' : 'textarea',
    hint: `${field.getAttribute('placeholder')} ${nameOf(field)} ${field.getAttribute('title')} ${wordsAround(field)}`,
    autocomplete: field.getAttribute('autocomplete') ?? '',
    secret: secretKind(field),
    besidePassword: passwordFields().some((password) => scope && lineage(password).includes(scope)),
  };
}

export function captureFields(reporter: Reporter): void {
  let edit: Edit | undefined;
  /** Selects whose options changed while the person worked, so that they depend on something else. */
  const changingSelects = new WeakSet<Node>();
  let hasActed = false;

  const touch = (field: HTMLElement, before = fieldValue(field)): void => {
    reporter.begin(field);
    if (edit?.field !== field) {
      const appending = before.trim() !== '' && caretAdds(field) && !isKeyCatcher(field);
      edit = {
        field,
        subject: reporter.subject(field),
        facts: factsOf(field),
        before,
        reported: before,
        caught: '',
        appending,
        touchedAt: 0,
      };
    }
    reporter.remember(field);
    edit.touchedAt = performance.now();
    hasActed = true;
  };

  const report = (force = false): void => {
    if (!edit || performance.now() - edit.touchedAt > KEYSTROKE_MS) return;
    const { field, subject, facts, before } = edit;
    const value = facts.type === 'editor' ? edit.caught : fieldValue(field);
    if (value === edit.reported && !force) return;
    edit.reported = value;
    const found = edit.appending && !facts.secret ? additionTo(before, value, edit.caught) : undefined;
    const addition = found?.spot && field instanceof HTMLInputElement ? undefined : found;
    const append = addition !== undefined;
    if (edit.appending && !append && facts.type === 'textarea' && value.length > before.length / 2)
      reporter.notice('You changed text that was already there, so each run will replace all of this field’s text.');
    edit.appending = append;
    const inserted = addition?.spot && { spot: addition.spot, whole: value };
    const unchanged = value === before && (append || value === '');
    reporter.act(
      { kind: 'type', subject, field: facts, value: addition?.text ?? value, append, unchanged, inserted },
      edit.touchedAt,
    );
  };

  /** Masks rewrite the value after the event, or cancel the event and write the value themselves. */
  const touchAndCheck = (event: Event): void => {
    const field = fieldOf(eventTarget(event));
    if (!field) {
      if (event.type === 'beforeinput')
        reporter.notice('That field is sealed off by the site, so typing in it cannot be recorded.');
      return;
    }
    touch(field);
    if (edit && event instanceof InputEvent && !event.isComposing) {
      if (edit.caught === '' && fieldValue(field) === edit.before) edit.appending &&= caretAdds(field);
      edit.caught += event.data ?? '';
    }
    setTimeout(report);
  };

  onTrusted('beforeinput', touchAndCheck);
  onTrusted('paste', (event) => fieldOf(eventTarget(event)) && touchAndCheck(event));
  onTrusted('keydown', (event) => {
    const field = fieldOf(eventTarget(event));
    report();
    if (field && isEditingKey(event, field)) touchAndCheck(event);
    else if (!/^(Shift|Control|Alt|Meta|AltGraph|CapsLock)$/.test(event.key)) edit = undefined;
  });
  onTrusted('compositionend', ({ data }) => {
    if (edit) edit.caught += data;
  });
  onTrusted('keyup', () => report());
  onTrusted('pointerdown', (event) => {
    report();
    hasActed = true;
    if (fieldOf(eventTarget(event)) !== edit?.field) edit = undefined;
  });

  onTrusted('input', (event) => {
    const element = eventTarget(event);
    if (element instanceof HTMLSelectElement) {
      reporter.begin(element);
      const chosen = [...element.selectedOptions].map(optionText);
      // An option without a value is a prompt such as "Choose one", unless it means "all".
      const isPrompt = (option: HTMLOptionElement): boolean =>
        !option.selected && option.value === '' && /^\W*(please )?(choose|select|pick)\b|^\W*$/i.test(option.label);
      const options = [...element.options]
        .filter((option) => !option.matches(':disabled') && !isPrompt(option))
        .map(optionText);
      const value = element.multiple ? chosen : (chosen[0] ?? '');
      reporter.act({
        kind: 'choose',
        subject: reporter.subject(element),
        value,
        options: changingSelects.has(element) ? undefined : options,
      });
      hasActed = true;
    } else if (element && fieldOf(element)) {
      // A script's execCommand gives a trusted `input` too, but no `beforeinput`, and cannot work a picker.
      const isPicked =
        element instanceof HTMLInputElement &&
        (element.matches(':autofill') || (PICKED_TYPES.test(element.type) && !(event as InputEvent).inputType?.length));
      if (isPicked) touch(element, edit?.field === element ? edit.before : '');
      report(edit?.field === fieldOf(element));
    }
  });

  new MutationObserver((records) => {
    for (const { type, target, oldValue } of records) {
      if (type === 'attributes' && oldValue === 'password') rememberPassword(target);
      if (type === 'childList' && hasActed && target instanceof HTMLSelectElement) changingSelects.add(target);
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ['type'], attributeOldValue: true });
}

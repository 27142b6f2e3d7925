/** From clicks to meaning: several gestures on one widget become one step with a value. */
import { recogniseDate } from '../../shared/dates';
import { literal } from '../../shared/template';
import { holdsWord } from '../../shared/words';
import type { Choice, Subject } from '../page/protocol';
import { type Deed, subjectOf } from './journal';
import type { Observed } from './observe';

/** Fewer single letters in a row are separate fields. */
const SPLIT_BOXES = 3;

function choiceOf({ entry: { deed } }: Observed): Choice | undefined {
  return deed.kind === 'click' || deed.kind === 'press' ? deed.choice : undefined;
}

/** The step keeps the id and the picture of `first`, and the page's answer to `last`. */
function merged(first: Observed, last: Observed, deed: Deed): Observed {
  return { ...last, entry: { ...first.entry, deed } };
}

/** Takes the gestures that led up to a choice off the end of `items`, back to the click that opened the widget. */
function takeLeadUp(items: Observed[], { related, opener }: Choice): Observed[] {
  let start = items.length;
  for (let index = items.length - 1; index > 0; index--) {
    const { entry, effects } = items[index] as Observed;
    const { deed } = entry;
    const key = subjectOf(entry)?.key ?? '';
    const isPassing =
      deed.kind === 'scroll' ||
      deed.kind === 'hover' ||
      (deed.kind === 'press' && /^(Arrow|Page)/.test(deed.key) && key !== opener);
    if (effects.page || (!isPassing && !(related.includes(key) && /^(click|type|press|choose)$/.test(deed.kind))))
      break;
    if (!isPassing) start = index;
    if (key === opener && deed.kind === 'click') break;
  }
  return items.splice(start);
}

/** A dropdown's text is its value or a prompt. The words beside it name it better. */
function relabelled(subject: Subject): Subject {
  const { name, nearby, role } = subject.target.fingerprint;
  const showsValue = role !== 'combobox' && subject.nature !== 'field' && !/^(textbox|searchbox)$/.test(role);
  const isPrompt = /^(choose|select|pick|search|open|type)\b/i.test(name ?? '');
  const label = nearby && (showsValue || isPrompt) ? literal(nearby.replace(/[\s*:：]+$/, '')) : subject.target.label;
  return { ...subject, row: undefined, target: { ...subject.target, label } };
}

function gatherDate(items: Observed[], item: Observed, choice: Choice, date: string): Observed {
  const leadUp = takeLeadUp(items, choice);
  const first = leadUp.find(({ entry }) => subjectOf(entry)?.key === choice.opener);
  items.push(...leadUp.slice(0, Math.max(0, first ? leadUp.indexOf(first) : 0)));
  const opener = first && subjectOf(first.entry);
  const format = recogniseDate(item.entry.shown ?? '', opener?.target.fingerprint.attributes.placeholder, date)?.format;
  const start = items.at(-1);
  const from = start?.entry.deed;
  // A second day, picked without opening the calendar again, ends a range.
  const isRangeEnd =
    !opener &&
    from?.kind === 'date' &&
    !from.range &&
    from.date <= date &&
    (from.subject ? choice.related.includes(from.subject.key) : from.calendar?.key === choice.calendar?.key);
  const name = (isRangeEnd && from.subject?.target.label) || literal('Date');
  if (start && isRangeEnd) items.splice(-1, 1, merged(start, start, { ...from, range: { name, end: 'from' } }));
  return merged(first ?? item, item, {
    kind: 'date',
    range: isRangeEnd ? { name, end: 'to' } : undefined,
    subject: opener && relabelled(opener),
    calendar: opener ? undefined : choice.calendar,
    date,
    format,
  });
}

function gatherOption(items: Observed[], item: Observed, choice: Choice): Observed | undefined {
  const { opener, shownBefore = '' } = choice;
  const shown = item.entry.shown ?? '';
  // The box shows which part of “Bob Ray, Sales” is the value.
  const option =
    choice.option?.lead === shown && !choice.option.all ? { ...choice.option, text: shown } : choice.option;
  // A list without roles is a dropdown only if its box then shows the option. Otherwise it is a menu of actions.
  if (!option || !opener) return undefined;
  const [wasShown, isShown] = [holdsWord(shownBefore, option.text), holdsWord(shown, option.text)];
  const remove = option.wasChosen && (option.multiple ? wasShown || !isShown : wasShown && !isShown);
  // Taking the option that the box already shows changes nothing now, and will with another value.
  const isAgain = shown === option.text && shownBefore === shown;
  if (!option.isStated && !remove && !isAgain && !(shown !== shownBefore && isShown)) return undefined;
  const leadUp = takeLeadUp(items, choice);
  const typed = leadUp.findLast(({ entry }) => entry.deed.kind === 'type');
  const previous = items.at(-1);
  const earlier =
    previous?.entry.deed.kind === 'pick' && choice.related.includes(previous.entry.deed.subject.key)
      ? previous.entry.deed
      : undefined;
  const isSameWidget = earlier !== undefined && (earlier.subject.key === opener || option.multiple);
  // Taking one option out and putting another in are two steps, with an input each.
  if (earlier && isSameWidget && earlier.remove !== remove && !earlier.values.includes(option.text))
    return merged(item, item, { ...earlier, values: [option.text], multiple: true, remove });
  if (previous && earlier && isSameWidget) {
    items.pop();
    const keepsEarlier =
      option.multiple ||
      remove ||
      leadUp.length === 0 ||
      earlier.values.every((value) => holdsWord(shown, value) && value !== option.text);
    const toggled = earlier.values.includes(option.text)
      ? earlier.values.filter((value) => value !== option.text)
      : [...earlier.values, option.text];
    return merged(previous, item, {
      ...earlier,
      values: keepsEarlier ? toggled : [option.text],
      multiple: keepsEarlier,
    });
  }
  const first = leadUp.find(({ entry }) => subjectOf(entry)?.key === opener);
  const subject = first && subjectOf(first.entry);
  items.push(...leadUp.slice(0, first ? leadUp.indexOf(first) : undefined));
  if (!first || !subject) return undefined;
  const search =
    typed?.entry.deed.kind === 'type'
      ? { subject: typed.entry.deed.subject, length: typed.entry.deed.value.length, effects: typed.effects }
      : undefined;
  const isFixed = !typed && !leadUp.some(({ effects }) => effects.requests);
  return merged(first, item, {
    kind: 'pick',
    subject: relabelled(subject),
    option: option.kind,
    values: [option.text],
    multiple: option.multiple || remove,
    remove,
    options: isFixed ? option.all : undefined,
    search,
  });
}

/** The click that opened the file chooser is how replay gets to it too. */
function gatherUpload(items: Observed[], item: Observed, names: string[]): Observed | undefined {
  const opener = items.at(-1);
  const subject = opener?.openedChooser ? subjectOf(opener.entry) : undefined;
  if (!opener || !subject) return subjectOf(item.entry) && item;
  items.pop();
  return merged(opener, item, { kind: 'upload', names, subject, viaChooser: true });
}

/** A code that is typed into one box for each character. */
function gatherBoxes(items: Observed[]): Observed[] {
  const letterOf = (item: Observed | undefined) =>
    item?.entry.deed.kind === 'type' && item.entry.deed.value.length === 1 ? item.entry.deed : undefined;
  const gathered: Observed[] = [];
  for (let index = 0; index < items.length; index++) {
    const first = items[index] as Observed;
    const head = letterOf(first);
    const isBox = (item: Observed | undefined): boolean => {
      const { box, target } = letterOf(item)?.subject ?? {};
      return (
        box !== undefined &&
        box.width < 90 &&
        box.y === head?.subject.box.y &&
        target?.fingerprint.shape === head.subject.target.fingerprint.shape
      );
    };
    let end = index;
    while (isBox(items[end])) end++;
    if (!head || end - index < SPLIT_BOXES) {
      gathered.push(first);
      continue;
    }
    const { nearby, section } = head.subject.target.fingerprint;
    const subject = {
      ...head.subject,
      row: undefined,
      target: { ...head.subject.target, label: literal(nearby ?? section ?? 'Code') },
    };
    const value = items
      .slice(index, end)
      .map((item) => letterOf(item)?.value)
      .join('');
    gathered.push(
      merged(first, items[end - 1] as Observed, { ...head, subject, value, field: { ...head.field, type: 'boxes' } }),
    );
    index = end - 1;
  }
  return gathered;
}

export function gatherWidgets(observed: Observed[]): Observed[] {
  const items: Observed[] = [];
  for (const item of observed) {
    const choice = choiceOf(item);
    const { deed } = item.entry;
    let next: Observed | undefined = item;
    if (choice?.date) next = gatherDate(items, item, choice, choice.date);
    else if (choice) next = gatherOption(items, item, choice) ?? item;
    else if (deed.kind === 'upload') next = gatherUpload(items, item, deed.names);
    if (next) items.push(next);
  }
  // A chooser that was cancelled.
  return gatherBoxes(items.filter(({ openedChooser, entry }) => !openedChooser || entry.deed.kind === 'upload'));
}

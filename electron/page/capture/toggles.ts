/** Checkboxes, switches, radio buttons and toggle buttons, native or not. */
import { literal } from '../../../shared/template';
import { clip, closest, lineage, parentOf } from '../dom';
import { CHECKBOXES, groupOf, NAMED_GROUPS, shortNames, TOGGLE_BUTTONS } from '../groups';
import { captionOf, isChecked, isToggle, nearbyOf, sectionOf } from '../naming';
import type { Reporter } from './reporter';

function groupLabel(radios: Element[]): string {
  const [first] = radios;
  if (!first) return '';
  const group = first.matches(TOGGLE_BUTTONS)
    ? parentOf(first)
    : closest(first, first.matches(CHECKBOXES) ? NAMED_GROUPS : 'fieldset, [role=radiogroup]');
  if (group?.matches(NAMED_GROUPS)) return sectionOf(first);
  const start =
    group ?? lineage(first).findLast((at) => radios.filter((radio) => at.contains(radio)).length === 1) ?? first;
  return captionOf(start) || (start === first ? '' : nearbyOf(start)) || (first.getAttribute('name') ?? '');
}

/** Call during the click. A native control has its new state by then, and one that the page draws has not. */
export function reportToggle(reporter: Reporter, toggle: Element, viaLabel: boolean): void {
  const since = performance.now();
  const subject = reporter.subject(toggle);
  const members = groupOf(toggle);
  const options = shortNames(members);
  const isBox = toggle.matches(CHECKBOXES);
  const isOn = isToggle(toggle) ? toggle.checked : !isChecked(toggle);
  if (members.length < 2 || !members.includes(toggle) || new Set(options).size < options.length) {
    reporter.act({ kind: 'check', subject, checked: isOn || (members.length > 0 && !isBox), viaLabel }, since);
    return;
  }
  // Any of the group's buttons leads to the others, and the first stays the same whichever is chosen.
  const group = reporter.subject(members[0] ?? toggle);
  group.target.label = literal(clip(groupLabel(members).replace(/[\s*:：]+$/, ''), 60)) || group.target.label;
  const choice = { kind: 'choose', subject: { ...group, box: subject.box, row: undefined }, options } as const;
  const those = (test: (member: Element) => boolean): string[] =>
    options.filter((_, at) => test(members[at] as Element));
  const value = isBox
    ? those((member) => (member === toggle ? isOn : isChecked(member)))
    : (options[members.indexOf(toggle)] ?? '');
  reporter.act({ ...choice, value, viaLabel }, since);
  if (!toggle.matches(TOGGLE_BUTTONS)) return;
  // Only what the page does next shows that these buttons go on and off one by one.
  reporter.afterwards(() => {
    const pressed = those(isChecked);
    if (toggle.isConnected && (pressed.length > 1 || (!isOn && !isChecked(toggle))))
      reporter.act({ ...choice, value: pressed }, since);
  });
}

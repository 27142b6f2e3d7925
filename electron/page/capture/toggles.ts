/** Checkboxes, switches and radio buttons, native or not. */
import { literal } from '../../../shared/template';
import { clip, closest, lineage } from '../dom';
import { captionOf, isShown, isToggle, nearbyOf, optionText, radioGroupOf, sectionOf } from '../naming';
import type { Reporter } from './reporter';

function groupLabel(radios: Element[]): string {
  const [first] = radios;
  if (!first) return '';
  const group = closest(first, 'fieldset, [role=radiogroup]');
  if (group?.matches('[aria-label], [aria-labelledby], :has(> legend)')) return sectionOf(first);
  const start =
    group ?? lineage(first).findLast((at) => radios.filter((radio) => at.contains(radio)).length === 1) ?? first;
  return captionOf(start) || (start === first ? '' : nearbyOf(start)) || (first.getAttribute('name') ?? '');
}

/** Call during the click. A native control has its new state by then, and one that the page draws has not. */
export function reportToggle(reporter: Reporter, toggle: Element, viaLabel: boolean): void {
  const since = performance.now();
  const subject = reporter.subject(toggle);
  const radios = radioGroupOf(toggle).filter(isShown);
  const options = radios.map(optionText);
  if (radios.length < 2 || new Set(options).size < options.length) {
    const checked = isToggle(toggle)
      ? toggle.checked
      : radios.length > 0 || toggle.getAttribute('aria-checked') !== 'true';
    reporter.act({ kind: 'check', subject, checked, viaLabel }, since);
    return;
  }
  // Any of the group's buttons leads to the others, and the first stays the same whichever is chosen.
  const group = reporter.subject(radios[0] ?? toggle);
  group.target.label = literal(clip(groupLabel(radios).replace(/[\s*:：]+$/, ''), 60)) || group.target.label;
  reporter.act(
    {
      kind: 'choose',
      subject: { ...group, box: subject.box, row: undefined },
      value: optionText(toggle),
      options,
      viaLabel,
    },
    since,
  );
}

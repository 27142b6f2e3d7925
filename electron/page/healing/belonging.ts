/** Whether an element stands in the recorded row and section, or in a neighbour's. */
import type { Fingerprint } from '../../../shared/target';
import { CLUES, sharesIdentity } from '../clues';
import { closest, fold, isVisible, lineage, ownText, queryAll, textOf } from '../dom';
import { HEADINGS, sectionOf, takesValue } from '../naming';
import { alikeSiblings, ROWS, rowAround, rowTexts, textLeaves } from '../repeats';
import { isMatch, likeness, opposes } from './wording';

const ENTRY = { levels: 8, height: 300, texts: 30 };

/** The recorded section is still on the page, and the element is in another one. */
function isInOtherSection(element: Element, section: string, now: string): boolean {
  const isIt = (text: string): boolean => fold(text.replace(/\s*\(\d+\)$/, '')) === fold(section);
  const boxAround = (title: Element): Element | undefined =>
    title.matches(`${HEADINGS}, legend`)
      ? lineage(title).find(
          (at) =>
            (at.textContent?.trim().length ?? 0) > (title.textContent?.trim().length ?? 0) ||
            at.querySelector('input, select, textarea'),
        )
      : title;
  const titled = (test: (text: string) => boolean): Element[] =>
    queryAll(`${HEADINGS}, legend, :is(form, section, nav, dialog, [role=dialog], [role=group])[aria-label]`).filter(
      (title) =>
        isVisible(title) &&
        test(title.matches(`${HEADINGS}, legend`) ? textOf(title) : (title.getAttribute('aria-label') ?? '')),
    );
  const holdsIt = (title: Element): boolean => lineage(element).includes(boxAround(title) ?? title);
  const recorded = titled(isIt);
  return (
    recorded.length > 0 &&
    !recorded.some((title) => title.matches('h1') || holdsIt(title)) &&
    titled((text) => fold(text) === fold(now)).some((title) => !title.matches('h1') && holdsIt(title))
  );
}

/** The recorded row is still in the list, and the element is in another one. */
function isInOtherRow(element: Element, row: string[]): boolean {
  const around = rowAround(element);
  const isIt = (each: Element): boolean => {
    if (!row.every((text) => fold(each.textContent ?? '').includes(fold(text)))) return false;
    const texts = rowTexts(each).map(fold);
    return row.every((text) => texts.includes(fold(text)));
  };
  return around !== undefined && !isIt(around.row) && around.rows.slice(0, 500).some(isIt);
}

/** Its tooltip names something else, while that of a namesake names the recorded section. */
function servesOtherSection(element: Element, { section, toldBy }: Fingerprint): boolean {
  const tooltip = (at: Element): string => fold(at.getAttribute('title') ?? '');
  if (!section || !toldBy?.includes('section') || !tooltip(element) || tooltip(element) === fold(section)) return false;
  return queryAll(`${CSS.escape(element.localName)}[title]`).some(
    (other) => tooltip(other) === fold(section) && isVisible(other) && textOf(other) === textOf(element),
  );
}

/** It has the target's name, and is another part of the page's own. */
export function belongsElsewhere(element: Element, fingerprint: Fingerprint): boolean {
  const { section, row, name } = fingerprint;
  // With no name to go by, the recorded id outweighs the words beside it.
  const bearer = name === '' && fingerprint.attributes.id ? document.getElementById(fingerprint.attributes.id) : null;
  if (
    bearer &&
    bearer !== element &&
    bearer.localName === element.localName &&
    isVisible(bearer) &&
    element.id !== bearer.id
  )
    return true;
  if (name && servesOtherSection(element, fingerprint)) return true;
  const now = section ? sectionOf(element) : '';
  if (section && now && fold(now) !== fold(section)) {
    // A heading may be a record's name, so only a heading that is otherwise the same counts as its opposite.
    const words = (text: string): number => text.split(' ').length;
    if (opposes(section, now) && words(section) === words(now) && words(now) <= 2) return true;
    if (
      !sharesIdentity(element, fingerprint) &&
      !isMatch(likeness(section, now)) &&
      isInOtherSection(element, section, now)
    )
      return true;
  }
  // The groups of a form can pass for rows, and a field's own label says more than its neighbours' do.
  const isLabelled = Boolean(name) && takesValue(element) && !closest(element, ROWS);
  return (
    row !== undefined &&
    name !== undefined &&
    !isLabelled &&
    !sharesIdentity(element, fingerprint) &&
    isInOtherRow(element, row)
  );
}

/** Like the clue of that name, but the row may be built in another way now. `twins` have the element's words. */
export function isInRecordedRow(element: Element, fingerprint: Fingerprint, twins: Element[]): boolean {
  const { row = [] } = fingerprint;
  const holdsTwin = (box: Element): boolean => twins.some((twin) => twin !== element && box.contains(twin));
  if (CLUES.row(element, fingerprint)) return true;
  const path = lineage(element).slice(0, ENTRY.levels);
  for (const [level, box] of path.entries()) {
    const inner = path[level - 1];
    if (!inner) continue;
    const leaves = textLeaves(box);
    if (holdsTwin(box) || leaves.length > ENTRY.texts || box.getBoundingClientRect().height > ENTRY.height)
      return false;
    const keys = row.map((text) => leaves.find((leaf) => fold(ownText(leaf)) === fold(text)));
    if (keys.includes(undefined)) continue;
    // The box may be the list itself, with the key in the entry next door.
    const isEntry = textLeaves(inner).some((leaf) => !element.contains(leaf));
    return (
      !isEntry ||
      !alikeSiblings(inner).some((other) => other !== inner && keys.some((key) => key && other.contains(key)))
    );
  }
  return false;
}

/** Turning an element into a target. */
import type { Clue, ElementTarget, Fingerprint, Locator } from '../../shared/target';
import { literal } from '../../shared/template';
import { areInterchangeable, CLUE_ORDER, CLUES, resembles } from './clues';
import { boxOf, clip, fold, squash, textOf } from './dom';
import { innermost, ofKind } from './find';
import { rivalsOf } from './healing/rivals';
import { attributesOf, lookOf } from './healing/traits';
import { captionOf, isShown, labelOf, nameOf, nearbyOf, roleOf, sectionOf, takesValue } from './naming';
import { searchedWords } from './reading/fields';
import { tileCaptionOf } from './reading/tiles';
import { rowAround, rowTexts } from './repeats';
import { cellAround, columnOf } from './row-parts';
import { cssPathOf, shapeOf } from './shape';
import { stableClasses } from './stable';

export interface DescribeOptions {
  testIdAttribute: string;
  /** The element's text is expected to differ between runs, so it must not be found by it. */
  contentVaries?: boolean;
}

const ICON_PIXELS = 64;
const KIND_WORDS: Record<string, string> = {
  textbox: 'field',
  searchbox: 'search field',
  combobox: 'list',
  img: 'picture',
};

function locatorsOf(element: Element, { role, name, attributes }: Fingerprint, testIdAttribute: string): Locator[] {
  const locators: Locator[] = [];
  const testId = attributes[testIdAttribute];
  const label = labelOf(element);
  if (testId) locators.push({ by: 'testId', attribute: testIdAttribute, value: testId });
  if (role && name) locators.push({ by: 'role', role, name });
  if (label && name) locators.push({ by: 'label', text: label });
  if (attributes.placeholder) locators.push({ by: 'placeholder', text: attributes.placeholder });
  if (!role && name) locators.push({ by: 'text', text: name });
  for (const attribute of ['id', 'name']) {
    const value = attributes[attribute];
    if (value) locators.push({ by: 'attribute', attribute, value });
  }
  return [...locators, { by: 'css', path: cssPathOf(element).slice(0, 2000) }];
}

/** The fewest texts that tell this row from the others: usually its name or number. */
function rowKey(element: Element, name: string): string[] | undefined {
  const around = rowAround(element);
  if (!around) return undefined;
  // A control's own text, such as a slider's value, is no mark of its row.
  // Nor is the count beside its name, as in “Issues 43”.
  const isCount = (text: string): boolean =>
    /^\d[\d,.]*[k+]?$/.test(text) && !name.includes(text) && !takesValue(element) && textOf(element).includes(text);
  const own = rowTexts(around.row).filter(
    (text) => fold(text) !== fold(name) && text !== textOf(element) && !(name && isCount(text)),
  );
  const others = new Set(around.rows.slice(0, 500).flatMap((row) => (row === around.row ? [] : rowTexts(row))));
  const unique = own.filter((text) => !others.has(text));
  // A row's number is its position more often than its identity.
  const key = unique.find((text) => !/^\d{1,3}\.?$/.test(text)) ?? unique[0];
  return key ? [key] : own.length > 0 ? own : undefined;
}

/** Notes which clues it takes to single the element out. */
function tellApart(element: Element, fingerprint: Fingerprint): void {
  // Other rows may show their buttons only under the pointer.
  const isRival = (other: Element): boolean =>
    other === element || ((isShown(other) || fingerprint.row !== undefined) && resembles(other, fingerprint));
  const others = ofKind(fingerprint).filter(
    (other) => isRival(other) && !other.contains(element) && !element.contains(other),
  );
  let alike = [element, ...innermost(others)];
  if (areInterchangeable(alike) && !fingerprint.row) return;
  const toldBy: Clue[] = [];
  for (const clue of CLUE_ORDER) {
    const narrowed = alike.length > 1 ? alike.filter((other) => CLUES[clue](other, fingerprint)) : alike;
    if (narrowed.length === alike.length || !narrowed.includes(element)) continue;
    toldBy.push(clue);
    alike = narrowed;
  }
  if (toldBy.length > 0) fingerprint.toldBy = toldBy;
  if (alike.length > 1 && !areInterchangeable(alike)) fingerprint.twins = alike.length;
}

/** A field that has opened in one row of a grid. The cell before it is that row's data, not its caption. */
function isInlineEditor(element: Element): boolean {
  const cell = takesValue(element) ? cellAround(element) : undefined;
  const around = cell && rowAround(element);
  if (!cell || !around) return false;
  const index = [...around.row.children].indexOf(cell);
  return around.rows.every(
    (row) => row === around.row || !row.children[index]?.querySelector('input, select, textarea, [contenteditable]'),
  );
}

/** For what has no words of its own. An id such as “ic” or “btn” tells people nothing. */
export function hintFor(
  element: Element,
  { role, attributes: { name, id = '' } }: Pick<Fingerprint, 'role' | 'attributes'>,
): string {
  const icon =
    /(?:icon|fa|bi|lucide)-([a-z-]+)\)?$/.exec(shapeOf(element))?.[1] ??
    /#(?:icon-)?([a-z-]{3,})$/i.exec(element.querySelector('use')?.getAttribute('href') ?? '')?.[1];
  const isTelling = takesValue(element) || /[a-z]{4}/i.test(id.replace(/icon|button|image/gi, ''));
  const hint = words(name ?? icon ?? (isTelling ? id : ''));
  if (hint) return hint;
  const { width, height } = element.getBoundingClientRect();
  const beside = nearbyOf(element) || (element.parentElement ? textOf(element.parentElement) : '');
  if (!takesValue(element) && width <= ICON_PIXELS && height <= ICON_PIXELS)
    return beside ? `the icon beside ${beside}` : 'the icon';
  return role ? `the ${KIND_WORDS[role] ?? role}` : 'the page';
}

function words(text: string | undefined): string {
  return squash(text?.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[-_.[\]]+/g, ' '));
}

function labelFor(element: Element, fingerprint: Fingerprint): string {
  const { name, nearby, attributes, section, column } = fingerprint;
  const isHint = name !== undefined && name === attributes.placeholder && !labelOf(element);
  const caption = takesValue(element) ? (nearby ?? column) : name === undefined ? nearby : undefined;
  const label =
    (isHint &&
      (captionOf(element) || (/^(e\.?g\b|for example|\d)|@/i.test(name) && (caption || words(attributes.name))))) ||
    name ||
    caption ||
    (name === undefined && section) ||
    hintFor(element, fingerprint);
  return clip(label.replace(/^[\s*]+|[\s*:：.…]+$/g, '') || label, 60);
}

export function describe(element: Element, options: DescribeOptions): ElementTarget {
  const name = options.contentVaries ? undefined : nameOf(element);
  const box = boxOf(element);
  const column = (name !== undefined && columnOf(element)) || undefined;
  const stated = name === undefined ? captionOf(element) : nearbyOf(element);
  const found = name === undefined ? tileCaptionOf(element, searchedWords()) : undefined;
  // Where captions follow their values, the words before a value belong to the value before.
  const tile = found?.side === 'after' || !stated ? found : undefined;
  const beside = tile?.text ?? stated;
  const fingerprint: Fingerprint = {
    tag: element.localName,
    role: roleOf(element),
    name,
    attributes: attributesOf(element, options.testIdAttribute, options.contentVaries),
    classes: stableClasses(element),
    nearby: column && isInlineEditor(element) ? undefined : beside || undefined,
    tileCaption: tile?.side,
    column,
    row: name === undefined ? undefined : rowKey(element, name),
    section: sectionOf(element) || undefined,
    shape: shapeOf(element),
    box: { ...box, x: box.x + Math.round(scrollX), y: box.y + Math.round(scrollY) },
    look: name === undefined ? lookOf(element) : undefined,
  };
  tellApart(element, fingerprint);
  fingerprint.rivals = rivalsOf(element, fingerprint);
  return {
    label: literal(labelFor(element, fingerprint)),
    locators: locatorsOf(element, fingerprint, options.testIdAttribute),
    fingerprint,
  };
}

/** Recognising rows, cards and other things that a page repeats. */
import type { ItemKind } from '../../shared/reading';
import { clip, isReadable, isVisible, lineage, ownText, queryAll, similarity, textOf } from './dom';
import { stableClasses } from './stable';

export const ROWS = 'tr, [role=row]';
export const STATED_ITEMS = 'li, [role=listitem], [role=option]';
const NEVER_ITEMS =
  'td, th, tr, tbody, thead, dt, dd, main, form, fieldset, label, h1, h2, h3, h4, h5, h6, [role=cell], [role=gridcell]';
export const ITEM_CLASS = /(^|[-_])(item|card|result|row|entry|record|tile|hit)$|[a-z](Item|Card|Result|Row)(-root)?$/;
const LIST_CLASS = /list|results|items|cards|entries|records|feed/i;

function outline(element: Element, depth = 4, prefix = '', into = new Set<string>()): Set<string> {
  for (const child of [...(element.shadowRoot ?? element).children].slice(0, 12)) {
    const path = `${prefix}/${child.localName}`;
    into.add(path);
    const first = stableClasses(child)[0];
    if (first) into.add(`${path}.${first}`);
    if (depth > 1 && child.localName !== 'svg') outline(child, depth - 1, path, into);
  }
  return into;
}

/** The elements that hold text of their own. */
export function textLeaves(element: Element): Element[] {
  return [element, ...queryAll('*', element)].filter((at) => ownText(at) && isReadable(at) && isVisible(at));
}

/** The element and those of its siblings that are the same kind of thing. */
export function alikeSiblings(element: Element): Element[] {
  const sameTag = [...(element.parentNode?.children ?? [])].filter(
    (at) => at.localName === element.localName && isVisible(at),
  );
  const stated = `${STATED_ITEMS}, ${ROWS}`;
  if (element.matches(stated)) return sameTag.filter((at) => at.matches(stated));
  if (sameTag.length < 2) return sameTag;
  const classes = new Set(stableClasses(element));
  const own = outline(element);
  const sameClass = sameTag.filter((at) => {
    const other = stableClasses(at);
    return similarity(classes, new Set(other)) >= 0.5 || (other.length > 0 && other[0] === [...classes][0]);
  });
  // Two blocks of a page's layout easily resemble each other. Many are a list on slighter evidence.
  const needed = sameClass.length === 2 ? 0.6 : classes.size > 0 ? 0.3 : 0.5;
  return sameClass.filter((at) => at === element || similarity(own, outline(at)) >= needed);
}

export function isNamedItem(element: Element): boolean {
  const parent = element.parentElement;
  const parentNames = `${parent?.getAttribute('class')} ${parent?.getAttribute('id')}`;
  const saysItem = element.localName === 'article' || stableClasses(element).some((name) => ITEM_CLASS.test(name));
  return (
    parent !== null &&
    LIST_CLASS.test(parentNames) &&
    (saysItem || (parent.childElementCount === 1 && element.childElementCount > 1))
  );
}

export function isSideBySide(items: Element[]): boolean {
  const tops = items.map((item) => item.getBoundingClientRect());
  return tops.every((box) => box.top < (tops[0]?.bottom ?? 0) - 1);
}

/** The items of the list that `element` is in: the nearest run of records, not the labels or cells inside one. */
function itemsAround(element: Element): Element[] | undefined {
  let weak: Element[] | undefined;
  for (const at of lineage(element)) {
    if (at.matches('body, main, [role=main]')) break;
    if (at.matches(NEVER_ITEMS)) continue;
    const items = alikeSiblings(at);
    const hasClass = stableClasses(at).length > 0;
    const isStated = at.matches(STATED_ITEMS);
    if (items.length < 2 && !isStated) {
      // A box around a field is part of a form, whatever its class says.
      if (isNamedItem(at) && !at.querySelector('input:not([type=checkbox], [type=hidden]), textarea')) weak ??= items;
      continue;
    }
    const fields = textLeaves(at).length;
    const isPlain = fields < 2 && !isStated;
    if (fields > 60 || (isPlain && !hasClass && (at.localName === 'p' || items.length < 3))) continue;
    if (items.length > 1 && isSideBySide(items) && (fields < 2 || at.getBoundingClientRect().height < 60)) {
      if (isStated || isNamedItem(at)) weak ??= items;
    } else if (isPlain || items.length < 2) weak ??= items;
    else if (items.length > 2 || isStated || isNamedItem(at) || fields <= 12) return items;
  }
  return weak;
}

/** Some virtual lists give the role to the box in which all their items are stacked. */
export function isRow(element: Element): boolean {
  if (!element.matches(ROWS)) return false;
  if (element.localName === 'tr') return true;
  const [first, second] = [...element.children].filter(isVisible);
  if (!first) return true;
  if (!second) return getComputedStyle(first).position !== 'absolute' || first.matches('[role$=cell]');
  return second.getBoundingClientRect().top < first.getBoundingClientRect().bottom - 1 || first.matches('[role$=cell]');
}

/** The row or card that holds `element`, and all rows of its list. */
export function rowAround(element: Element): { row: Element; rows: Element[] } | undefined {
  const all = lineage(element);
  const tableRow = all.find((at) => isRow(at) && !at.querySelector('table, tr'));
  const rows = tableRow
    ? alikeSiblings(tableRow).filter((row) => row === tableRow || row.querySelector('td, [role$=cell]'))
    : itemsAround(element);
  const row = rows && all.find((at) => rows.includes(at));
  return row && { row, rows };
}

export function rowTexts(row: Element): string[] {
  const cells = isRow(row) ? [...row.children] : [];
  const parts = cells.length > 0 ? cells : [row];
  return parts
    .flatMap((part) => {
      const leaves = textLeaves(part).map(ownText);
      // A highlighted match splits a cell's text in pieces.
      return cells.length > 0 && leaves.length > 1 ? [textOf(part), ...leaves] : leaves;
    })
    .slice(0, 30)
    .map((text) => clip(text, 200));
}

export function kindOf(items: Element[]): ItemKind {
  const [first] = items;
  const shared = first
    ? stableClasses(first).filter((name) => items.every((item) => item.classList.contains(name)))
    : [];
  // One item cannot show which of its classes the others would share.
  const telling = shared.find((name) => ITEM_CLASS.test(name)) ?? shared[0];
  return { tag: first?.localName ?? '', classes: telling ? [telling] : [] };
}

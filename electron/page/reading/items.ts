/** Reading the items of a list. */
import type { Column, ItemKind, ListReading, Slot } from '../../../shared/reading';
import { drawnChildren, fold, isVisible } from '../dom';
import { isMessage } from './emptiness';
import { type Groupings, grouped } from './field-groups';
import { type Field, fieldsOf, searchedWords } from './fields';
import { following } from './layout';
import { arrange } from './slots';
import { attributeValue, shownText, shownValue } from './text';

/** The source of a column that is the item itself. */
export const WHOLE_ITEM = ':scope';

/** An item's element, and the siblings that go on with it. */
export type Members = [Element, ...Element[]];

export interface Item {
  members: Members;
  /** By the index of their slot. */
  fields: (Field | undefined)[];
}

/** Lists that turned out to come in several boxes, by the element around them all. */
const gathered = new WeakMap<Element, Element[]>();

export function gather(around: Element, boxes: Element[]): void {
  gathered.set(around, boxes);
}

export function childrenOf(element: Element): Element[] {
  return drawnChildren(element)
    .filter((node) => node instanceof Element)
    .flatMap((child) => (child instanceof HTMLSlotElement ? childrenOf(child) : child));
}

export function isOfKind(element: Element, { tag, classes, cells }: ItemKind): boolean {
  return (
    element.localName === tag &&
    classes.every((name) => element.classList.contains(name)) &&
    (cells === undefined || element.childElementCount === cells)
  );
}

function membersIn(box: Element, kind: ItemKind): Members[] {
  const found: Members[] = [];
  for (const child of childrenOf(box)) {
    if (isOfKind(child, kind)) found.push([child]);
    else if (kind.followers !== undefined) found.at(-1)?.push(child);
  }
  // What comes after the last item, such as a pager, is no part of it.
  const longest = found.slice(0, -1).reduce((most, { length }) => Math.max(most, length), 1 + (kind.followers ?? 0));
  if (kind.tag !== 'dt') found.at(-1)?.splice(longest);
  return found;
}

/** Hidden ones too: asking each whether it shows is what costs time. With `after`, only those that follow that one. */
export function candidatesIn(list: Element, kind: ItemKind, after?: Element): Members[] {
  let boxes = gathered.get(list) ?? [list];
  for (let level = 1; level < (kind.depth ?? 1); level++) boxes = boxes.flatMap(childrenOf);
  const from = after?.parentElement && kind.followers === undefined ? boxes.indexOf(after.parentElement) : -1;
  if (!after || from < 0 || after.assignedSlot)
    return following(
      boxes.flatMap((box) => membersIn(box, kind)),
      ([element]) => element === after,
    );
  const rest: Members[] = [];
  for (let at = after.nextElementSibling; at; at = at.nextElementSibling) if (isOfKind(at, kind)) rest.push([at]);
  return rest.concat(boxes.slice(from + 1).flatMap((box) => membersIn(box, kind)));
}

export function valuesOf(members: Members, groupings: Groupings, searched: string[]): Field[] {
  return grouped(fieldsOf(members.filter(isVisible), searched), members, groupings);
}

/** An element that only resembles the items, such as the count above them, lacks their fields. */
function isItem({ fields }: Item, slots: Slot[], kind: ItemKind): boolean {
  const usual = slots.flatMap(({ optional }, at) => (optional ? [] : [fields[at]]));
  const present = fields.filter(Boolean).length;
  if (present === 0) return false;
  const isStated = kind.classes.length > 0 || /^(li|article|dt)$/.test(kind.tag);
  return isStated || usual.filter(Boolean).length * 2 > usual.length || (usual[0] !== undefined && present > 1);
}

/** Blank items are kept, since a virtual list fills them in later. */
export function itemsFrom(candidates: Members[], { item: kind, slots }: Pick<ListReading, 'item' | 'slots'>): Item[] {
  const shown = candidates.filter(([first]) => isVisible(first));
  if (!slots) return shown.map((members) => ({ members, fields: [] }));
  const groupings = {
    captions: new Set(slots.flatMap(({ caption }) => (caption === undefined ? [] : fold(caption)))),
    several: new Set(slots.flatMap(({ family }) => family ?? [])),
  };
  const searched = searchedWords();
  const values = shown.map((members) => valuesOf(members, groupings, searched));
  const { known, places } = arrange(values, slots);
  return shown.flatMap((members, index) => {
    const own = values[index] ?? [];
    const item = { members, fields: known.map((slot) => own[places[index]?.indexOf(slot) ?? -1]) };
    const isLinked = members[0].matches('a[href], :has(a[href])');
    if (own[0] && (own.length === 1 || shown.length === 1) && !isLinked && isMessage(own[0].text)) return [];
    return own.length === 0 || isItem(item, slots, kind) ? [item] : [];
  });
}

export function slotOf(source: string): number | undefined {
  return /^#\d+$/.test(source) ? Number(source.slice(1)) - 1 : undefined;
}

/** A source is the number of a slot, such as `#2`, or else a selector. */
export function elementsIn({ members, fields }: Item, source: string): Element[] {
  const slot = slotOf(source);
  if (slot !== undefined) return [fields[slot]?.element ?? [], fields[slot]?.others ?? []].flat();
  if (source === WHOLE_ITEM) return [members[0]];
  const all = members.flatMap((member) => [...member.querySelectorAll(source)]).filter(isVisible);
  return all.filter((element) => !all.some((other) => other !== element && other.contains(element)));
}

export function valueIn(
  item: Item,
  { source, attribute }: Pick<Column, 'source' | 'attribute'>,
  slots: Slot[] = [],
): string {
  const elements = elementsIn(item, source);
  if (attribute) return elements[0] ? attributeValue(elements[0], attribute) : '';
  const slot = slotOf(source);
  if (slot === undefined)
    return elements
      .map((element) => shownText(element) || shownValue(element))
      .filter(Boolean)
      .join(', ');
  const field = item.fields[slot];
  return (slots[slot]?.ownWords ? (field?.ownText ?? field?.text) : field?.text) ?? '';
}

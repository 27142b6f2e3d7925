/** Choosing, among the runs around an element, the list that is meant. */
import type { ItemKind } from '../../../shared/reading';
import { isVisible, lineage, parentOf } from '../dom';
import { HEADINGS } from '../naming';
import { ITEM_CLASS, isNamedItem, isSideBySide, STATED_ITEMS, textLeaves } from '../repeats';
import { stableClasses } from '../stable';
import { commonAncestor, groupsAround } from './groups';
import { childrenOf, isOfKind, type Members } from './items';
import { hasText, type Run, runAt, runsAround, SAMPLE } from './list-runs';
import { isUtility } from './vocabulary';

export interface ListPick {
  as: 'list';
  element: Element;
  kind: ItemKind;
  /** The items that are sure to be ones. */
  items: Members[];
}

/** Only a class that names the thing: `bg-white` may be on every other item. */
function kindOf(items: Element[]): ItemKind {
  const [first] = items;
  const shared = (first ? stableClasses(first) : []).filter(
    (name) => !isUtility(name) && items.every((item) => item.classList.contains(name)),
  );
  const others = [...(first?.parentElement?.children ?? [])].filter((at) => !items.includes(at) && hasText(at));
  const telling =
    shared.find((name) => ITEM_CLASS.test(name)) ??
    shared.find((name) =>
      others.some((other) => other.localName === first?.localName && !other.classList.contains(name)),
    );
  return { tag: first?.localName ?? '', classes: telling ? [telling] : [] };
}

/** How many texts the outer item has besides the inner run. */
function restOf(outer: Run, inner: Run): number {
  const members = inner.items.flat();
  const own = outer.items.find((each) => each.includes(outer.own)) ?? [];
  return own.flatMap(textLeaves).filter((leaf) => !members.some((member) => member.contains(leaf))).length;
}

/** Lines of a card, such as "Price 12" above "Stock 3", can look like records themselves. */
function isPartOf(inner: Run, outer: Run): boolean {
  if (outer.own === inner.own) return false;
  const firstText = (item: Element): string => textLeaves(item)[0]?.textContent?.trim() ?? '';
  const others = outer.items.filter((members) => !members.includes(outer.own)).slice(0, 3);
  const texts = new Set(others.flat().flatMap((member) => textLeaves(member).map((leaf) => leaf.textContent?.trim())));
  const leads = inner.items.slice(0, SAMPLE).map(([item]) => firstText(item));
  if (leads.filter((text) => texts.has(text)).length * 2 >= leads.length) return true;
  if (inner.own.matches(STATED_ITEMS) || isNamedItem(inner.own) || inner.items.length > 4) return false;
  const isHeaded = inner.items.every(([item]) => item.matches(`:has(a[href], img, ${HEADINGS})`));
  return !isHeaded && !isSideBySide(inner.items.map(([item]) => item)) && outer.items.length >= inner.items.length;
}

function likeliest(runs: Run[]): Run | undefined {
  const records = runs.filter(({ grade }) => grade === 'records');
  const best = records.find((run, at) => !records.slice(at + 1, at + 2).some((outer) => isPartOf(run, outer)));
  const lesser = runs.filter(({ grade }) => grade === 'plain' || grade === 'lone');
  const isStated = ({ own }: Run): boolean => own.matches(STATED_ITEMS) || isNamedItem(own);
  const isStacked = (run: Run): boolean => !isSideBySide(run.items.slice(0, SAMPLE).map(([item]) => item));
  if (!best) {
    const outerLone = lesser.findLast(({ grade, own }) => grade === 'lone' && own.matches(STATED_ITEMS));
    const lone = lesser.find(({ grade, own }) => grade === 'lone' && textLeaves(own).length > 1);
    const plain = lesser.find(
      (run) => run.grade === 'plain' && isStacked(run) && (isStated(run) || run.items.length > 4),
    );
    const isWhole = plain && (!lone || restOf(lone, plain) <= 1);
    return isWhole ? plain : lone ? (outerLone?.own.contains(lone.own) ? outerLone : lone) : lesser[0];
  }
  // Two parts of a page, each with a heading and a list, are not the list.
  const inner = lesser.find((run) => best.own.contains(run.own) && isStated(run) && restOf(best, run) === 1);
  const isList = inner && best.items.length === 2 && (inner.items.length > 3 || textLeaves(inner.own).length > 2);
  return isList && (inner.items.length === 1 || isStacked(inner)) ? inner : best;
}

/** The last row of a grid of cards may hold only one, while the first shows what the items are. */
function unwrapped(run: Run): Run {
  const [first] = run.items[0] ?? [];
  const leaf = first && first !== run.own ? textLeaves(first)[0] : undefined;
  const inner = leaf && runsAround(leaf).find(({ grade }) => grade === 'records');
  const isRow =
    inner && first && inner.own !== first && first.contains(inner.own) && restOf({ ...run, own: first }, inner) === 0;
  return isRow && isSideBySide(inner.items.map(([item]) => item)) ? inner : run;
}

function picksOf({ items, own, kind: given }: Run): ListPick[] {
  const element = parentOf(own);
  if (!element) return [];
  const kind = given ?? kindOf(items.map(([item]) => item));
  const pick: ListPick = { as: 'list', element, kind, items };
  const groups = given ? undefined : groupsAround(element, kind);
  if (!groups) return [pick];
  const around = commonAncestor(groups.boxes);
  const all = groups.boxes
    .flatMap(childrenOf)
    .filter((item) => isOfKind(item, kind) && hasText(item) && isVisible(item));
  const depth = lineage(own).indexOf(around);
  const whole: ListPick = { ...pick, element: around, kind: { ...kind, depth }, items: all.map((item) => [item]) };
  return groups.isOneList ? [whole, pick] : [pick, whole];
}

/** Pointing between or beside the items means them too. */
function startFrom(element: Element): Element {
  const sample = element.children[element.childElementCount >> 1];
  const isOwnText = [...element.childNodes].some((node) => node instanceof Text && /\S/.test(node.data));
  return sample && !isOwnText && !element.matches('body, main') && runAt(sample)?.grade.match(/records|plain/)
    ? sample
    : element;
}

/** `likely` is what a click means, if it means a list. */
export function listsAround(element: Element): { likely?: ListPick; others: () => ListPick[] } {
  const runs = runsAround(startFrom(element));
  const best = likeliest(runs);
  const [likely, ...wider] = best ? picksOf(unwrapped(best)) : [];
  return {
    likely,
    others: () => [...wider, ...runs.filter((run) => run !== best).flatMap((run) => picksOf(run).slice(0, 1))],
  };
}

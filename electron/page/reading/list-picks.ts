/** Finding the lists that an element is part of. */
import type { ItemKind } from '../../../shared/reading';
import { isVisible, lineage, parentOf, textOf } from '../dom';
import { HEADINGS } from '../naming';
import { alikeSiblings, ITEM_CLASS, isNamedItem, isSideBySide, STATED_ITEMS, textLeaves } from '../repeats';
import { stableClasses } from '../stable';
import { searchedWords } from './fields';
import { commonAncestor, groupsAround } from './groups';
import { childrenOf, isOfKind, type Members } from './items';
import { isUtility, patternOf } from './vocabulary';

export interface ListPick {
  as: 'list';
  element: Element;
  kind: ItemKind;
  /** The items that are sure to be ones. */
  items: Members[];
}

/** `records` have several fields each, `plain` items one. A `lone` item has no fellows. A `maybe` is only offered. */
interface Run {
  grade: 'records' | 'plain' | 'lone' | 'maybe';
  /** The item that the element is in. */
  own: Element;
  items: Members[];
  kind?: ItemKind;
}

const NEVER_ITEMS = 'td, th, tbody, thead, table, dt, dd, fieldset, label, [role=cell], [role=gridcell], svg, svg *';
const FORM_FIELDS = 'input:not([type=checkbox], [type=hidden], [type=number], [type=submit]), textarea';
const MOST_FIELDS = 60;
const SAMPLE = 30;

const hasText = (element: Element): boolean => /\S/.test(element.textContent ?? '') || element.shadowRoot !== null;
const classOf = (element: Element): string => element.getAttribute('class') ?? '';
const signatureOf = (element: Element): string =>
  [...element.children].map((child) => child.localName + (child.getAttribute('colspan') ?? '')).join();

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

function fellowsOf(element: Element): Element[] {
  const leadOf = (at: Element): string => {
    const [leaf] = textLeaves(at);
    return leaf && leaf !== at ? `${leaf.localName} ${classOf(leaf)}` : '';
  };
  const alike = new Set(alikeSiblings(element));
  const siblings = [...(element.parentNode?.children ?? [])];
  if (element.localName === 'tr')
    return siblings.filter((at) => alike.has(at) && signatureOf(at) === signatureOf(element));
  // Optional fields can make two cards differ more than their outlines allow.
  const lead = classOf(element) && siblings.length <= SAMPLE ? leadOf(element) : '';
  const isTwin = (at: Element): boolean =>
    lead !== '' && at.localName === element.localName && classOf(at) === classOf(element) && leadOf(at) === lead;
  return siblings.filter((at) => (alike.has(at) || isTwin(at)) && hasText(at));
}

/** Items that are spread over several siblings: a term and its definitions, or two rows of a table. */
function spreadRun(element: Element): Run | undefined {
  const parent = element.parentElement;
  const siblings = parent ? childrenOf(parent).filter((at) => hasText(at) && isVisible(at)) : [];
  if (!parent || siblings.length < 2 || !siblings.includes(element) || element.matches('td, th, li')) return undefined;
  const isRows = element.localName === 'tr';
  const kinds = siblings.slice(0, Math.min(siblings.indexOf(element) + 1, 6)).map((lead): ItemKind => {
    const classes = lead.matches(`dt, ${HEADINGS}`) ? [] : stableClasses(lead).filter((name) => !isUtility(name));
    const cells = isRows && classes.length === 0 ? lead.childElementCount : undefined;
    return { tag: lead.localName, classes: classes.slice(0, 1), cells };
  });
  for (const kind of kinds) {
    const items: Members[] = [];
    for (const sibling of siblings) {
      if (isOfKind(sibling, kind)) items.push([sibling]);
      else items.at(-1)?.push(sibling);
    }
    const longest = Math.max(2, ...items.slice(0, -1).map(({ length }) => length));
    if (kind.tag !== 'dt') items.at(-1)?.splice(longest);
    const own = items.find((members) => members.includes(element));
    const whole = items.filter(
      ([lead, next]) => next && (next.localName !== lead.localName || signatureOf(next) !== signatureOf(lead)),
    );
    const isGroups =
      kind.tag !== 'dt' && items.some(([, a, b]) => a && b && !a.matches('p') && fellowsOf(a).includes(b));
    const mayBeAlone = kind.tag === 'dt' || (isRows && own?.[1]?.querySelector('[colspan]') && siblings.length === 2);
    if (!own || isGroups || longest > 8 || whole.length < items.length * 0.8 || (items.length < 2 && !mayBeAlone))
      continue;
    const isLinked = items.every(([lead]) => lead.matches('a, :has(a[href])'));
    const isSure =
      isRows || isLinked || (kind.tag === 'dt' && items.length > 1) || (items.length > 2 && kind.classes.length > 0);
    // Spacers count among the followers.
    const all = childrenOf(parent);
    const followers = Math.max(
      ...items.map((members) => all.indexOf(members.at(-1) ?? element) - all.indexOf(members[0])),
    );
    const grade = !isSure ? 'maybe' : items.length > 1 ? 'records' : 'lone';
    return { grade, own: element, items, kind: { ...kind, followers } };
  }
  return undefined;
}

/** What speaks for a list, when there is only the one item to see. */
function loneGrade(element: Element, leaves: Element[]): Run['grade'] | undefined {
  const parent = element.parentElement;
  if (element.matches(STATED_ITEMS)) return 'lone';
  if (!parent || leaves.length < 2 || element.matches(`form, :has(${FORM_FIELDS}, h1, table)`)) return undefined;
  // Of the wrappers around the fields, the innermost is taken: replay gathers such boxes, but could not split one.
  if (childrenOf(element).filter(hasText).length < 2 && !leaves.includes(element)) return undefined;
  const wrappers = lineage(element).filter((at) => at.textContent?.trim() === element.textContent?.trim());
  const inner = wrappers.filter((at) => !at.matches('html, body, main'));
  const isLaidOut = (at: Element): boolean =>
    getComputedStyle(at).display === 'grid' || /\b(space-y|divide-y)/.test(classOf(at));
  if (inner.some((at) => isNamedItem(at) || at.matches(STATED_ITEMS))) return 'lone';
  const isAnswer = searchedWords().length > 0 && leaves.length <= 25;
  const isCard = inner.some((at) => stableClasses(at).some((name) => ITEM_CLASS.test(name)));
  const isLinked = leaves.slice(0, isCard ? undefined : 2).some((leaf) => leaf.closest('a[href]'));
  const isOnly = inner.length > 1;
  if (
    isAnswer &&
    ((isOnly && (isLinked || inner.slice(1).some(isLaidOut))) || (isLinked && element.matches('article')))
  )
    return 'lone';
  return isOnly || isLinked ? 'maybe' : undefined;
}

function runAt(element: Element): Run | undefined {
  const leaves = textLeaves(element);
  if (leaves.length === 0 || leaves.length > MOST_FIELDS) return undefined;
  const fellows = fellowsOf(element);
  const run = (grade: Run['grade'] | undefined): Run | undefined =>
    grade && { grade, own: element, items: fellows.map((item) => [item]) };
  if (fellows.length < 2)
    return element.localName === 'tr' || fellows.length === 0 ? undefined : run(loneGrade(element, leaves));
  const isStated = element.matches(STATED_ITEMS) || isNamedItem(element);
  const isSmall =
    isSideBySide(fellows.slice(0, SAMPLE)) && (leaves.length < 2 || element.getBoundingClientRect().height < 60);
  const hasFields = leaves.length > 1 || fellows.slice(0, 5).filter((at) => textLeaves(at).length > 1).length > 1;
  if (hasFields && !isSmall) {
    const isForm = element.matches(`:has(${FORM_FIELDS})`) && !isStated;
    const isLayout = fellows.length === 2 && !isStated && (leaves.length > 12 || element.localName === 'tr');
    // Sentences with a value in each are no records, unless there are many and each has its link.
    const isLinked = fellows.length > 2 && fellows.slice(0, SAMPLE).every((at) => at.querySelector('a[href]'));
    const isSentence = element.matches('p') || (fellows.length === 2 && leaves.includes(element));
    return run(isLayout || isForm || (isSentence && !isStated && !isLinked) ? 'maybe' : 'records');
  }
  if (isStated) return run('plain');
  const isClassed = classOf(element) !== '' && fellows.every((at) => classOf(at) === classOf(element));
  const isUniform = new Set(fellows.slice(0, SAMPLE).map((at) => patternOf(textOf(at)))).size === 1;
  const isPlain =
    !element.matches(HEADINGS) && (isClassed || (fellows.length > 2 && isUniform && !element.matches('p')));
  // Cards that hold little are low, and still a list.
  return run(isSmall ? (hasFields && isClassed ? 'plain' : undefined) : isPlain ? 'plain' : undefined);
}

function runsAround(element: Element): Run[] {
  const runs: Run[] = [];
  for (const at of lineage(element)) {
    if (at.matches('body, main, [role=main]')) break;
    const found = [at.matches(NEVER_ITEMS) ? undefined : runAt(at), spreadRun(at)].filter((run) => run !== undefined);
    // Every other row of a two-row list is alike too.
    runs.push(...(found[1] && found[1].grade !== 'maybe' ? found.reverse() : found));
  }
  return runs;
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

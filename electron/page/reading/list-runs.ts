/** The runs of like items around an element, each graded by how much it looks like a list. */
import type { ItemKind } from '../../../shared/reading';
import { isVisible, lineage, textOf } from '../dom';
import { HEADINGS } from '../naming';
import { alikeSiblings, ITEM_CLASS, isNamedItem, isSideBySide, STATED_ITEMS, textLeaves } from '../repeats';
import { stableClasses } from '../stable';
import { searchedWords } from './fields';
import { childrenOf, isOfKind, type Members } from './items';
import { isUtility, patternOf } from './vocabulary';

/** `records` have several fields each, `plain` items one. A `lone` item has no fellows. A `maybe` is only offered. */
export interface Run {
  grade: 'records' | 'plain' | 'lone' | 'maybe';
  /** The item that the element is in. */
  own: Element;
  items: Members[];
  kind?: ItemKind;
}

const NEVER_ITEMS = 'td, th, tbody, thead, table, dt, dd, fieldset, label, [role=cell], [role=gridcell], svg, svg *';
const FORM_FIELDS = 'input:not([type=checkbox], [type=hidden], [type=number], [type=submit]), textarea';
const MOST_FIELDS = 60;
export const SAMPLE = 30;

export const hasText = (element: Element): boolean =>
  /\S/.test(element.textContent ?? '') || element.shadowRoot !== null;
const classOf = (element: Element): string => element.getAttribute('class') ?? '';
const signatureOf = (element: Element): string =>
  [...element.children].map((child) => child.localName + (child.getAttribute('colspan') ?? '')).join();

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

export function runAt(element: Element): Run | undefined {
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

export function runsAround(element: Element): Run[] {
  const runs: Run[] = [];
  for (const at of lineage(element)) {
    if (at.matches('body, main, [role=main]')) break;
    const found = [at.matches(NEVER_ITEMS) ? undefined : runAt(at), spreadRun(at)].filter((run) => run !== undefined);
    // Every other row of a two-row list is alike too.
    runs.push(...(found[1] && found[1].grade !== 'maybe' ? found.reverse() : found));
  }
  return runs;
}

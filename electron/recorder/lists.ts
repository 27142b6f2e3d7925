/** What a person does around a returned list, and its own step then does for every page and every row. */
import { foldEach, openerAfter } from '../../shared/each-row';
import { givesRows } from '../../shared/reading';
import type { Step } from '../../shared/steps';
import { subjectOf } from './journal';
import type { Observed } from './observe';

const EACH_ROW_TIP =
  'Need more from each row? Open the first row and return what you need. ShowOnce repeats it for every row.';

function listOf(item: Observed | undefined): string | undefined {
  return item && subjectOf(item.entry)?.list?.signature;
}

function readsList({ entry: { deed } }: Observed): boolean {
  return deed.kind === 'read' && givesRows(deed.reading) && deed.more?.by !== 'never';
}

/** The clicks on the list's pager, and the list's returning on another page, next to the item in one direction. */
function leafing(items: Observed[], index: number, direction: 1 | -1): { run: Observed[]; isLast: boolean } {
  const list = listOf(items[index]);
  const run: Observed[] = [];
  let at = index + direction;
  for (let item = items[at]; item; at += direction, item = items[at]) {
    const { kind } = item.entry.deed;
    if (listOf(item) === list && (kind === 'click' || (direction > 0 && run.length > 0 && readsList(item))))
      run.push(item);
    else if (kind !== 'scroll' && kind !== 'hover') break;
  }
  return { run, isLast: at >= items.length || items[at]?.entry.deed.kind === 'open' };
}

/** Replayed, a click on Next would skip the first page, or fail on a list that has only one. */
export function dropLeafing(items: Observed[]): Observed[] {
  const dropped = new Set<Observed>();
  for (const [index, item] of items.entries()) {
    if (!readsList(item) || !listOf(item) || dropped.has(item)) continue;
    const [before, after] = [leafing(items, index, -1), leafing(items, index, 1)];
    // A later step may mean a row of the page that the person went to.
    const picksRow = items
      .slice(index + 1)
      .some(({ entry }) => subjectOf(entry)?.row && !subjectOf(entry)?.inFirstRow && !subjectOf(entry)?.list);
    for (const each of [...(picksRow ? [] : before.run), ...(after.isLast || !picksRow ? after.run : [])])
      dropped.add(each);
  }
  return items.filter((item) => !dropped.has(item));
}

/** `items` are all that the person did, with the leafing. */
export function foldLists(recorded: Step[], items: Observed[]): Step[] {
  const indexOf = (id: string | undefined): number => items.findIndex(({ entry }) => entry.id === id);
  const subjectAt = (id: string | undefined) => {
    const item = items[indexOf(id)];
    return item && subjectOf(item.entry);
  };
  // A later page that was not reached by leafing, as with an address or "Last", is the page that is meant.
  let steps = recorded.map((step): Step => {
    if (step.kind !== 'read' || !step.more || !subjectAt(step.id)?.list?.isOnLaterPage) return step;
    const { run } = leafing(items, indexOf(step.id), -1);
    const hasLeafed = run.length > 0 && !run.some(({ entry }) => recorded.some(({ id }) => id === entry.id));
    return hasLeafed ? step : { ...step, more: { by: 'never' } };
  });
  for (const { id } of recorded.filter(({ kind }) => kind === 'read')) {
    const click = openerAfter(steps, id);
    const subject = subjectAt(click?.id);
    if (!click || !subject?.inFirstRow) continue;
    const entry =
      subject.row?.sharedName && /link|button/.test(click.target.fingerprint.role)
        ? { nameIsData: false }
        : click.target.entry;
    const known = steps.map((step) => (step === click ? { ...click, target: { ...click.target, entry } } : step));
    steps = foldEach(known, id) ?? steps;
  }
  return steps;
}

/** For the toolbar, straight after a list has been returned. */
export function listTip(steps: Step[]): string | undefined {
  const last = steps.findLast(({ kind }) => kind !== 'scroll');
  return last?.kind === 'read' && givesRows(last.reading) && !last.each ? EACH_ROW_TIP : undefined;
}

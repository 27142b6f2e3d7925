/** Snapshots, and what changed between two, as text for a model. */
import type { Item } from '../../page/snapshot/items';

export const SNAPSHOT_CHARS = 12_000;
const CHANGES_CHARS = 5000;
const MOST_GONE = 6;
/** A shorter run of familiar lines is more likely the page’s own content than its menus. */
const LEAST_REPEATED = 4;

export interface View {
  address: string;
  title: string;
  items: Item[];
  isCut?: boolean;
}

/** A page's words are always quoted and on one line, so that they cannot pass for ShowOnce's own. */
export function lineOf({ id, role, name, value, states = [], href, where }: Item): string {
  const notes = [...states, ...(where ? [where] : [])].join(', ');
  return [
    `[${id}] ${role}`,
    name && JSON.stringify(name),
    value !== undefined && `= ${JSON.stringify(value)}`,
    notes && `(${notes})`,
    href && `→ ${href}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** As many as fit, and at least one. */
export function fitting(lines: string[], chars: number): string[] {
  let used = 0;
  return lines.filter((line, index) => {
    used += line.length + 1;
    return index === 0 || used <= chars;
  });
}

export function pageLine({ title, address }: Pick<View, 'title' | 'address'>): string {
  return `Page ${JSON.stringify(title.slice(0, 200))} at ${address.slice(0, 500)}`;
}

export function snapshotText(view: View, { find, offset = 0 }: { find?: string; offset?: number } = {}): string {
  const all = view.items.map(lineOf).filter((line) => !find || line.toLowerCase().includes(find.toLowerCase()));
  const shown = fitting(all.slice(offset), SNAPSHOT_CHARS);
  const end = offset + shown.length;
  return [
    pageLine(view),
    ...shown,
    shown.length === 0 && (find ? `No line contains ${JSON.stringify(find)}.` : 'Nothing shows here.'),
    end < all.length && `${all.length - end} more lines: call get_page_snapshot with offset ${end}, or with find.`,
    end >= all.length && view.isCut && 'The page has more than a snapshot takes. Give a part of it as the target.',
  ]
    .filter(Boolean)
    .join('\n');
}

/** How many items both begin with. */
function sharedStart(before: Item[], after: Item[]): number {
  const wordingOf = (item: Item): string => lineOf({ ...item, id: 0, href: undefined, where: undefined });
  const count = after.findIndex((item, index) => {
    const earlier = before[index];
    // Rows give their buttons a meaning.
    return !earlier || item.role === 'row' || wordingOf(item) !== wordingOf(earlier);
  });
  return count < 0 ? after.length : count;
}

function repeatedLines(run: Item[]): string[] {
  if (run.length < LEAST_REPEATED) return run.map(lineOf);
  const controls = run.filter(({ nature }) => nature !== 'text' && nature !== 'part');
  const named = controls.map(({ id, role, name, nature, where }) =>
    lineOf({ id, role, name: name.slice(0, 40), nature, where }),
  );
  return [`As on the last page: ${named.join(', ') || `${run.length} lines of text`}`];
}

/**
 * A page that was loaded anew has new numbers throughout. The top and bottom that it repeats keep only the numbers and
 * names of their controls. What lies between is told in full: the entries that a filter keeps are familiar too.
 */
function withoutRepeats(before: Item[], after: Item[]): string[] {
  const top = sharedStart(before, after);
  const bottom = after.length - sharedStart(before.slice(top).reverse(), after.slice(top).reverse());
  return [
    ...repeatedLines(after.slice(0, top)),
    ...after.slice(top, bottom).map(lineOf),
    ...repeatedLines(after.slice(bottom)),
  ];
}

/** The stretch in which the items that stayed have changed places, as after sorting or dragging. */
function reordered(before: Item[], after: Item[]): Item[] {
  const kept = (some: Item[], others: Item[]): Item[] => {
    const ids = new Set(others.map(({ id }) => id));
    return some.filter(({ id }) => ids.has(id));
  };
  const [was, now] = [kept(before, after), kept(after, before)];
  const isMoved = ({ id }: Item, index: number): boolean => id !== was[index]?.id;
  return now.slice(now.findIndex(isMoved), now.findLastIndex(isMoved) + 1);
}

function newPageText(before: View, after: View): string {
  const lines = withoutRepeats(before.items, after.items);
  // A page that is too long is read on by offset, which counts the lines of its whole snapshot.
  if (lines.length === 0 || after.isCut || fitting(lines, SNAPSHOT_CHARS).length < lines.length)
    return snapshotText(after);
  return [pageLine(after), ...lines].join('\n');
}

export function changesText(before: View | undefined, after: View): string {
  if (!before) return snapshotText(after);
  const old = new Map(before.items.map((item) => [item.id, item]));
  if (!after.items.some(({ id }) => old.has(id))) return newPageText(before, after);
  const isSame = (item: Item): boolean => {
    const earlier = old.get(item.id);
    return earlier !== undefined && lineOf({ ...earlier, where: undefined }) === lineOf({ ...item, where: undefined });
  };
  const fresh = after.items.filter((item) => !isSame(item)).map(lineOf);
  const present = new Set(after.items.map(({ id }) => id));
  const gone = before.items.filter(({ id }) => !present.has(id));
  const shown = fitting(fresh, before.address === after.address ? CHANGES_CHARS : SNAPSHOT_CHARS);
  const named = gone
    .slice(0, MOST_GONE)
    .map(({ id, role, name }) => lineOf({ id, role, name: name.slice(0, 40), nature: 'text' }));
  const moved = reordered(before.items, after.items).map(lineOf);
  const shownMoved = fitting(moved, CHANGES_CHARS);
  const lines = [
    (before.address !== after.address || before.title !== after.title) && pageLine(after),
    ...(fresh.length > 0 ? ['New or changed:', ...shown] : []),
    shown.length < fresh.length && `${fresh.length - shown.length} more: call get_page_snapshot.`,
    ...(moved.length > 0 ? ['In a new order:', ...shownMoved] : []),
    shownMoved.length < moved.length && `${moved.length - shownMoved.length} more: call get_page_snapshot.`,
    gone.length > 0 &&
      `Gone: ${named.join(', ')}${gone.length > MOST_GONE ? ` and ${gone.length - MOST_GONE} more` : ''}`,
  ];
  return lines.filter(Boolean).join('\n') || 'Nothing on the page changed.';
}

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

/** A page that was loaded anew has new numbers throughout. What it repeats keeps only the numbers and names of its controls. */
function withoutRepeats(before: Item[], after: Item[]): string[] {
  const wordingOf = (item: Item): string => lineOf({ ...item, id: 0, href: undefined, where: undefined });
  const known = new Set(before.map(wordingOf));
  const isKnown = (item: Item): boolean => known.has(wordingOf(item));
  const runs: Item[][] = [];
  for (const item of after) {
    const run = runs.at(-1);
    if (run?.[0] && isKnown(run[0]) && isKnown(item)) run.push(item);
    else runs.push([item]);
  }
  return runs.flatMap((run) => {
    // Rows give their buttons a meaning, and a filter that keeps some of them is a change.
    if (run.length < LEAST_REPEATED || run.some(({ role }) => role === 'row')) return run.map(lineOf);
    const controls = run.filter(({ nature }) => nature !== 'text' && nature !== 'part');
    const named = controls.map(({ id, role, name, nature, where }) =>
      lineOf({ id, role, name: name.slice(0, 40), nature, where }),
    );
    return `As on the last page: ${named.join(', ') || `${run.length} lines of text`}`;
  });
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
  const lines = [
    (before.address !== after.address || before.title !== after.title) && pageLine(after),
    ...(fresh.length > 0 ? ['New or changed:', ...shown] : []),
    shown.length < fresh.length && `${fresh.length - shown.length} more: call get_page_snapshot.`,
    gone.length > 0 &&
      `Gone: ${named.join(', ')}${gone.length > MOST_GONE ? ` and ${gone.length - MOST_GONE} more` : ''}`,
  ];
  return lines.filter(Boolean).join('\n') || 'Nothing on the page changed.';
}

/** Pointing again at what is already returned adds nothing twice. */
import { type Column, columnsOf, givesRows } from '../../shared/reading';
import type { Row } from '../../shared/run';
import type { Action } from '../page/protocol';
import type { Entry } from './journal';

type Read = Extract<Action, { kind: 'read' }>;

const isEqual = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const isSameColumn = (a: Column, b: Column): boolean => a.source === b.source && a.attribute === b.attribute;
const rowsOf = ({ preview }: Read): Row[] => (typeof preview === 'string' ? [] : preview);

/** The page may have drawn the element anew. */
function isSameElement({ subject: a }: Read, { subject: b }: Read): boolean {
  const [one, other] = [a, b].map(({ target }) => target.locators.find(({ by }) => by === 'css'));
  return a.key === b.key || (one !== undefined && isEqual(one, other));
}

function liesIn(inner: Read, outer: Read): boolean {
  const { x, y, width, height } = inner.subject.target.fingerprint.box;
  const around = outer.subject.target.fingerprint.box;
  const [across, down] = [x + width / 2 - around.x, y + height / 2 - around.y];
  return across >= 0 && across <= around.width && down >= 0 && down <= around.height;
}

/** Every column that either has, under the name that the person gave it. */
function united(first: Read, again: Read): Read {
  const { reading } = first;
  if (!('columns' in reading)) return first;
  // A list's columns are numbers of its fields, which differ once it has drawn other items.
  if (reading.as === 'list' && again.reading.as === 'list' && !isEqual(reading.slots, again.reading.slots))
    return first;
  const later = columnsOf(again.reading);
  const kept = reading.columns.map((column) => {
    const twin = column.label === column.source && later.find((other) => isSameColumn(column, other));
    return twin ? { ...column, label: twin.label } : column;
  });
  const added = later.filter((column) => !kept.some((other) => isSameColumn(column, other)));
  const nameOf = (index: number): string => `again_${kept.length + index}`;
  const columns = [...kept, ...added.map((column, index) => ({ ...column, name: nameOf(index) }))];
  const spare = reading.spare?.filter((column) => !added.some((other) => isSameColumn(column, other)));
  const preview = rowsOf(first).map((row, at) => ({
    ...row,
    ...Object.fromEntries(added.map(({ name }, index) => [nameOf(index), rowsOf(again)[at]?.[name] ?? ''])),
  }));
  const more = again.more?.by === 'never' ? again.more : first.more;
  return { ...first, reading: { ...reading, columns, spare: spare?.length ? spare : undefined }, preview, more };
}

function isRepeat(first: Read, again: Read): boolean {
  if (first.reading.as !== again.reading.as || !isSameElement(first, again)) return false;
  return (
    givesRows(first.reading) ||
    first.reading.as === 'panel' ||
    (isEqual(first.reading, again.reading) && first.preview === again.preview)
  );
}

/** Whether a panel returns all that a value, or a smaller panel inside it, does. */
function covers(panel: Read, part: Read): boolean {
  if (panel.reading.as !== 'panel' || !liesIn(part, panel)) return false;
  const { columns } = panel.reading;
  const [[values = {}], [own = {}]] = [rowsOf(panel), rowsOf(part)];
  const { reading, preview, subject } = part;
  if (reading.as === 'panel')
    return reading.columns.every((column) =>
      columns.some((other) => isSameColumn(column, other) && values[other.name] === own[column.name]),
    );
  if (reading.as !== 'text') return false;
  // A value that is switched off may happen to equal one that is returned.
  const caption = subject.target.fingerprint.nearby;
  const isIt = ({ source, attribute }: Column): boolean =>
    attribute === reading.attribute && (caption?.includes(source) ?? true);
  return (
    columns.some((column) => isIt(column) && values[column.name] === preview) &&
    !panel.reading.spare?.some((column) => isIt(column) && column.sample === preview)
  );
}

/** Only reads with nothing between them that could change the page are compared. */
export function dropRepeatedReads<Item extends { entry: Entry }>(items: Item[]): Item[] {
  const lastEntering = items.findLastIndex(({ entry }) => /^(type|choose|pick|date|open)$/.test(entry.deed.kind));
  const kept = new Set<Item>();
  let reads: { item: Item; read: Read }[] = [];
  for (const [index, original] of items.entries()) {
    const item = { ...original, entry: { ...original.entry } };
    const { deed, tab, url, frames } = item.entry;
    if (deed.kind !== 'read') {
      if (deed.kind !== 'scroll' && deed.kind !== 'hover') reads = [];
      kept.add(original);
      continue;
    }
    const pathOf = (path: Entry['frames']): unknown => path?.map(({ locators }) => locators);
    const near = reads.filter(
      ({ item: other }) =>
        kept.has(other) &&
        other.entry.tab === tab &&
        other.entry.url === url &&
        isEqual(pathOf(other.entry.frames), pathOf(frames)),
    );
    const first = near.find(({ read }) => isRepeat(read, deed));
    if (first) {
      first.read = united(first.read, deed);
      first.item.entry.deed = first.read;
      continue;
    }
    // A later step can use a single value, and not a panel's.
    const isSpare = ({ reading }: Read): boolean => reading.as !== 'text' || index > lastEntering;
    if (isSpare(deed) && near.some(({ read }) => covers(read, deed))) continue;
    for (const { item: other, read } of near) if (isSpare(read) && covers(deed, read)) kept.delete(other);
    kept.add(item);
    reads.push({ item, read: deed });
  }
  return [...kept];
}

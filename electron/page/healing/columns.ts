/** Telling which of a changed list's columns are the recorded ones. */
import type { Column, Reading, Slot } from '../../../shared/reading';
import type { Row } from '../../../shared/run';
import { isMatch, likeness } from './wording';

export type Columned = Extract<Reading, { columns: unknown }>;

const LEAST_POINTS = 3;
const LEAD = 1;

export function allColumns({ columns, spare = [] }: Columned): Column[] {
  return [...columns, ...spare];
}

function slotOf(reading: Columned, { source }: Column): Slot | undefined {
  return reading.as === 'list' && /^#\d+$/.test(source) ? reading.slots?.[Number(source.slice(1)) - 1] : undefined;
}

/** What the site calls the column. The user may have changed its label. */
function headingOf(reading: Columned, column: Column): string | undefined {
  if (reading.as === 'list') return slotOf(reading, column)?.caption;
  return column.source.startsWith('#') ? undefined : column.source;
}

function slotPoints(was: Slot, is: Slot): number {
  const shares = (a: string[], b: string[]): boolean => a.some((each) => b.includes(each));
  const tags = (path: string): string[] => path.split('>').map((part) => part.replace(/\W.*/, ''));
  return (
    (shares(was.patterns, is.patterns) ? 1.5 : -4) +
    (was.look === is.look ? 1.5 : -1) +
    (was.colour === is.colour ? 1 : 0) +
    (shares(was.names, is.names) ? 2 : 0) +
    (shares(was.marks, is.marks) ? 1 : 0) +
    (was.icon && is.icon ? (was.icon === is.icon ? 2 : 0) : was.icon === is.icon ? 0 : -1) +
    (tags(was.path).at(-1) === tags(is.path).at(-1) ? 1 : 0)
  );
}

function pointsOf(recorded: Columned, fresh: Columned, was: Column, is: Column, rows: Row[], topic: string): number {
  if (was.attribute !== is.attribute) return 0;
  const [heading, headingNow] = [headingOf(recorded, was), headingOf(fresh, is)];
  const sample = was.sample?.replace(/…$/, '');
  const showsSample =
    sample && rows.some((row) => (sample === was.sample ? row[is.name] === sample : row[is.name]?.startsWith(sample)));
  if (heading && headingNow) {
    const grade = likeness(heading, headingNow, topic);
    return grade === 'same' ? 12 : isMatch(grade) && grade !== 'loose' ? 8 : 0;
  }
  const [slot, slotNow] = [slotOf(recorded, was), slotOf(fresh, is)];
  const isInPlace = was.source === is.source && allColumns(recorded).length === allColumns(fresh).length;
  if (slot && slotNow)
    return heading || headingNow ? (showsSample ? 5 : 0) : slotPoints(slot, slotNow) + (showsSample ? 4 : 0);
  if (recorded.as === fresh.as)
    return heading || headingNow
      ? 0
      : (isInPlace || (!/\d/.test(was.source) && was.source === is.source) ? 3 : 0) + (showsSample ? 4 : 0);
  // A table has become cards, or cards a table.
  return (isMatch(likeness(heading ?? was.label, headingNow ?? is.label)) ? 3 : 0) + (showsSample ? 4 : 0);
}

/**
 * The recorded columns, with their names and types, reading from the fresh sources. `rows` are the fresh list's, with
 * all its columns. A column with no clear counterpart is undefined.
 */
export function matchColumns(recorded: Columned, fresh: Columned, rows: Row[], topic: string): (Column | undefined)[] {
  const [before, after] = [allColumns(recorded), allColumns(fresh)];
  const points = before.map((was) => after.map((is) => pointsOf(recorded, fresh, was, is, rows, topic)));
  const taken = new Map<number, number>();
  // The surest pairs go first, and leave fewer choices for the rest.
  for (let isGrowing = true; isGrowing; ) {
    isGrowing = false;
    for (const [from, own] of points.entries()) {
      const open = own.map((each, to) => ([...taken.values()].includes(to) ? 0 : each));
      const best = Math.max(0, ...open);
      const to = open.indexOf(best);
      const others = [
        ...open.filter((_, at) => at !== to),
        ...points.map((row, at) => (at === from || taken.has(at) ? 0 : (row[to] ?? 0))),
      ];
      if (taken.has(from) || best < LEAST_POINTS || others.some((other) => other > best - LEAD)) continue;
      taken.set(from, to);
      isGrowing = true;
    }
  }
  return before.map((column, from) => {
    const source = after[taken.get(from) ?? -1]?.source;
    return source === undefined ? undefined : { ...column, source };
  });
}

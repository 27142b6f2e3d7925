/** Cuts a long result into parts. An offset counts the rows of lists and the characters of texts, one result after another. */
import type { Row, RunResult } from '../../shared/run';

export interface Part {
  result: RunResult;
  /** Where the next part starts. Absent in the last one. */
  next?: number;
  /** One row alone was too long, and its cells were cut. */
  shortened?: boolean;
}

const sizeOf = (value: unknown): number => JSON.stringify(value).length;

export function lengthOf(result: RunResult): number {
  return Object.values(result).reduce((sum, value) => sum + value.length, 0);
}

/** The longest start of `items` whose JSON fits in `room`. It never ends inside a surrogate pair. */
function fitting<T extends string | Row[]>(items: T, room: number): T {
  let used = 2;
  let count = 0;
  for (const item of items) {
    const isText = typeof item === 'string';
    used += sizeOf(item) + (isText ? -2 : 1);
    if (used > room) break;
    count += isText ? item.length : 1;
  }
  return items.slice(0, count) as T;
}

function shorten(row: Row, room: number): Row {
  const cells = Object.entries(row).sort(([, a], [, b]) => a.length - b.length);
  let left = room - sizeOf(Object.keys(row)) - cells.length - 2;
  const cut = cells.map(([name, text], index) => {
    const share = Math.floor(left / (cells.length - index));
    const kept = sizeOf(text) <= share ? text : `${fitting(text, share - 1)}…`;
    left -= sizeOf(kept);
    return [name, kept];
  });
  return { ...row, ...Object.fromEntries(cut) };
}

/** The part that starts at `offset` and takes at most `chars` characters as JSON. */
export function partOf(whole: RunResult, offset: number, chars: number): Part {
  if (offset === 0 && sizeOf(whole) <= chars) return { result: whole };
  // Short results go first, so that a total or a message is not hidden behind a long list.
  const entries = Object.entries(whole).sort(([, a], [, b]) => sizeOf(a) - sizeOf(b));
  const result: RunResult = {};
  let room = chars - 2;
  let end = 0;
  for (const [name, value] of entries) {
    const start = end;
    end += value.length;
    if (end <= offset && (offset > 0 || value.length > 0)) continue;
    const from = Math.max(0, offset - start);
    const rest = value.slice(from);
    room -= sizeOf(name) + 2;
    const taken = fitting(rest, room);
    if (taken.length > 0 || rest.length === 0) result[name] = taken;
    room -= sizeOf(taken);
    if (taken.length === rest.length) continue;
    const next = start + from + taken.length;
    const [first] = rest;
    if (next > offset || typeof first !== 'object') return { result, next };
    result[name] = [shorten(first, room)];
    return { result, shortened: true, ...(next + 1 < lengthOf(whole) && { next: next + 1 }) };
  }
  return { result };
}

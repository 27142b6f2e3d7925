/**
 * Cuts a long result into parts. An offset counts the rows of lists and the characters of texts, one result after
 * another. A row that fits in no part is cut into pieces, which count as rows.
 */
import type { TypedResult, TypedRow } from '../../shared/run';

export interface Part {
  result: TypedResult;
  /** Where the next part starts. Absent in the last one. */
  next?: number;
  /** The result whose last row here goes on in the next part. */
  cut?: string;
  /** The result whose first row here is the rest of the previous part's last. */
  resumed?: string;
}

interface Piece {
  row: TypedRow;
  size: number;
  goesOn: boolean;
}

interface Section {
  name: string;
  value: TypedResult[string];
  /** Of a list or a panel. */
  pieces: Piece[];
  size: number;
  /** How many offsets it spans. */
  length: number;
}

const sizeOf = (value: unknown): number => JSON.stringify(value).length;
/** With its colon and comma. */
const keySize = (name: string): number => sizeOf(name) + 2;

/** The longest stretch of `text` from `from` whose JSON fits in `room`. It never ends inside a surrogate pair. */
function fitting(text: string, from: number, room: number): string {
  let used = 2;
  let end = from;
  for (const character of text.slice(from, from + Math.max(0, room))) {
    used += sizeOf(character) - 2;
    if (used > room) break;
    end += character.length;
  }
  return text.slice(from, end);
}

/** Short cells go first, so that the first piece says which row it is. */
function cutRow(row: TypedRow, room: number): TypedRow[] {
  const pieces: TypedRow[] = [];
  let piece: TypedRow = {};
  let left = room - 2;
  const turn = (): void => {
    pieces.push(piece);
    piece = {};
    left = room - 2;
  };
  for (const [name, cell] of Object.entries(row).sort(([, a], [, b]) => String(a).length - String(b).length)) {
    let rest = cell;
    while (keySize(name) + (typeof rest === 'string' && rest.length > left ? rest.length : sizeOf(rest)) > left) {
      const start = typeof rest === 'string' ? fitting(rest, 0, left - keySize(name)) : '';
      if (start) {
        piece[name] = start;
        rest = String(rest).slice(start.length);
      }
      turn();
    }
    piece[name] = rest;
    left -= keySize(name) + sizeOf(rest);
  }
  return [...pieces, piece];
}

function sectionOf(name: string, value: TypedResult[string], chars: number, extra: number): Section {
  if (typeof value !== 'object') {
    return { name, value, pieces: [], size: sizeOf(value), length: (typeof value === 'string' && value.length) || 1 };
  }
  // Less the braces, the brackets and a comma.
  const room = chars - keySize(name) - extra - 5;
  const pieces = [value].flat().flatMap((row): Piece[] => {
    const size = sizeOf(row);
    if (size <= room) return [{ row, size: size + extra + 1, goesOn: false }];
    return cutRow(row, room).map((piece, index, all) => ({
      row: piece,
      size: sizeOf(piece) + extra + 1,
      goesOn: index < all.length - 1,
    }));
  });
  return { name, value, pieces, size: pieces.reduce((sum, { size }) => sum + size, 2), length: pieces.length || 1 };
}

/** As much of a section as fits in `room`. `count` is in offsets, and 0 if nothing fits. */
function take(section: Section, from: number, room: number): { value: Section['value']; count: number; size: number } {
  const { value, pieces, length } = section;
  if (typeof value === 'string' && value) {
    const text = fitting(value, from, room);
    return { value: text, count: text.length, size: sizeOf(text) };
  }
  if (pieces.length === 0) return { value, count: section.size <= room ? length : 0, size: section.size };
  const rows: TypedRow[] = [];
  let size = 2;
  for (let piece = pieces[from]; piece && size + piece.size <= room; piece = pieces[from + rows.length]) {
    rows.push(piece.row);
    size += piece.size;
    if (piece.goesOn) break;
  }
  return { value: Array.isArray(value) ? rows : (rows[0] ?? {}), count: rows.length, size };
}

/** Measures a result once, so that each part then costs only its own length. */
export class PagedResult {
  readonly length: number;
  private readonly sections: Section[];

  /** A part takes at most `chars` characters as JSON, counting `extraPerRow` for what is sent beside a result's rows. */
  constructor(
    private readonly whole: TypedResult,
    private readonly chars: number,
    extraPerRow: (name: string) => number = () => 0,
  ) {
    // Short results go first, so that a total or a message is not hidden behind a long list.
    this.sections = Object.entries(whole)
      .map(([name, value]) => sectionOf(name, value, chars, extraPerRow(name)))
      .sort((a, b) => a.size - b.size);
    this.length = this.sections.reduce((sum, { length }) => sum + length, 0);
  }

  partAt(offset: number): Part {
    const part: Part = { result: {} };
    let room = this.chars - 2;
    let end = 0;
    for (const section of this.sections) {
      const { name, pieces, length } = section;
      const start = end;
      end += length;
      if (end <= offset) continue;
      const from = Math.max(0, offset - start);
      const { value, count, size } = take(section, from, room - keySize(name));
      if (count === 0) return { ...part, next: start + from };
      part.result[name] = value;
      room -= keySize(name) + size;
      if (pieces[from - 1]?.goesOn) part.resumed = name;
      if (pieces[from + count - 1]?.goesOn) part.cut = name;
      if (from + count < length) return { ...part, next: start + from + count };
    }
    // All of it fits, so it keeps its own order.
    return offset === 0 ? { result: this.whole } : part;
  }
}

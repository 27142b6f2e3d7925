/** Text that is added to a field's text, and where it goes in another text. */
import { z } from 'zod';
import { Text } from './schema';

/** Where text is added, if not at the end: at the start, or between these pieces of the old text. */
export const Spot = z.union([z.literal('start'), z.strictObject({ after: Text.min(1), before: Text.min(1) })]);
export type Spot = z.infer<typeof Spot>;

const ANCHOR_CHARS = { least: 8, most: 200 };

function onlyIndex(text: string, piece: string): number | undefined {
  const at = text.indexOf(piece);
  return at >= 0 && at === text.lastIndexOf(piece) ? at : undefined;
}

/** The fewest whole words next to the addition that stand only once in the old text. The fewer, the likelier another text has them. */
function anchor(old: string, at: number, side: 'after' | 'before'): string {
  const isAfter = side === 'after';
  const near = isAfter ? old.slice(Math.max(0, at - ANCHOR_CHARS.most), at) : old.slice(at, at + ANCHOR_CHARS.most);
  const words = isAfter ? near.match(/\S+\s*/g)?.reverse() : near.match(/\s*\S+/g);
  let piece = '';
  for (const word of words ?? [near]) {
    const leavesLine = piece !== '' && word.includes('\n');
    if ((leavesLine || piece.length >= ANCHOR_CHARS.least) && onlyIndex(old, piece) !== undefined) break;
    piece = isAfter ? word + piece : piece + word;
  }
  return piece.toWellFormed();
}

/** Undefined unless `now` is `old` with one piece put in. `typed` settles which piece, where several would fit. */
export function additionTo(old: string, now: string, typed = ''): { text: string; spot?: Spot } | undefined {
  const length = now.length - old.length;
  if (length < 0) return undefined;
  let [first, last] = [old.length, 0];
  while (last < old.length && old[last] === now[last]) last++;
  while (first > 0 && old[first - 1] === now[first - 1 + length]) first--;
  if (first > last) return undefined;
  if (length === 0) return { text: '' };
  const textAt = (at: number): string => now.slice(at, at + length);
  const score = (at: number): number =>
    (textAt(at).replace(/\n/g, '') === typed ? 8 : 0) +
    (at === old.length ? 4 : at === 0 ? 2 : old[at - 1] === '\n' || old[at] === '\n' ? 1 : 0);
  let at = first;
  for (let other = first + 1; other <= last; other++) if (score(other) > score(at)) at = other;
  const text = textAt(at);
  if (old.slice(at).trim() === '') return { text };
  if (old.slice(0, at).trim() === '') return { text, spot: 'start' };
  return { text, spot: { after: anchor(old, at, 'after'), before: anchor(old, at, 'before') } };
}

/** Undefined if the text has neither of the spot's pieces exactly once. */
export function offsetIn(text: string, spot: Spot | undefined): number | undefined {
  if (spot === undefined) return text.length;
  if (spot === 'start') return 0;
  const at = onlyIndex(text, spot.after);
  return at === undefined ? onlyIndex(text, spot.before) : at + spot.after.length;
}

/** The spaces and line breaks that part an addition from the old text, and the words between them. */
export function splitSeparators(text: string): [lead: string, words: string, trail: string] {
  const words = text.trim();
  const start = text.length - text.trimStart().length;
  return [text.slice(0, start), words, text.slice(start + words.length)];
}

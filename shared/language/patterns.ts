/** Finds the catalog entry from which a finished English text was made, and what filled its holes. */
import { HOLE } from './translate';

export interface Pattern {
  /** The English around the holes. */
  fixed: string[];
  chinese: string;
  kinds: (string | undefined)[];
}

/** A text from a site can repeat a pattern's words without end. */
const MOST_TRIES = 5000;

export function patternOf(english: string, chinese: string): Pattern {
  const kinds: Pattern['kinds'] = [];
  for (const [, index, kind] of chinese.matchAll(HOLE)) kinds[Number(index)] = kind;
  return { fixed: english.split(/\{\d+\}/), chinese, kinds };
}

function isBalanced(text: string): boolean {
  let depth = 0;
  for (const character of text) {
    if (character === '“') depth++;
    if (character === '”' && --depth < 0) return false;
  }
  return depth === 0;
}

/** Cuts between sentences and lines, outside quotes and brackets. The pieces keep their white space. */
export function sentencesOf(text: string): string[] {
  const sentences = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(
    /[“”()]|(?<=[.?!]) +(?=\S)|(?<=”) +(?=[A-Z])|(?<=[.?!]”) +(?=“)|\n\s*(?=\S)/g,
  )) {
    if ('“('.includes(mark)) depth++;
    else if ('”)'.includes(mark)) depth = Math.max(0, depth - 1);
    else if (depth === 0) {
      sentences.push(text.slice(start, index + mark.length));
      start = index + mark.length;
    }
  }
  return [...sentences, text.slice(start)];
}

/** When `isStrict`, no hole cuts a quotation in two or runs on into the next sentence. `isOwn` vets our own words. */
export function valuesIn(
  text: string,
  { fixed, kinds }: Pattern,
  isStrict: boolean,
  isOwn?: (value: string) => boolean,
): string[] | undefined {
  const [first = '', last = ''] = [fixed[0], fixed.at(-1)];
  if (!text.startsWith(first) || !text.endsWith(last) || !fixed.every((part) => text.includes(part))) return undefined;
  let tries = 0;
  const fits = (value: string, hole: number): boolean => {
    if (kinds[hole] === 'number') return /^\d[\d,.]*$/.test(value);
    const isWhole = !isStrict || (isBalanced(value) && (fixed[hole]?.endsWith('“') || sentencesOf(value).length === 1));
    return isWhole && (kinds[hole] !== 'own' || (isOwn?.(value) ?? true));
  };
  const from = (start: number, hole: number): string[] | undefined => {
    if (hole === fixed.length - 2) {
      const end = text.length - last.length;
      return end >= start && fits(text.slice(start, end), hole) ? [text.slice(start, end)] : undefined;
    }
    const next = fixed[hole + 1] ?? '';
    // Of two holes side by side, the second is a tail that starts with a space or a comma, or is empty.
    for (let end = text.indexOf(next, start); end >= 0 && tries++ < MOST_TRIES; end = text.indexOf(next, end + 1)) {
      if (next === '' && (end === start || /[^ ,.]/.test(text.charAt(end)))) continue;
      const rest = fits(text.slice(start, end), hole) && from(end + next.length, hole + 1);
      if (rest) return [text.slice(start, end), ...rest];
      if (end >= text.length) break;
    }
    return undefined;
  };
  return from(first.length, 0);
}

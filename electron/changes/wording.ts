/** Comparing a site's sentences apart from the values in them. */
import { createHash } from 'node:crypto';
import { withoutValues } from '../../shared/questions';

const MOST_WORDS = 30;
const MOST_RENDERED_CHARS = 1000;
const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

function wordsOf(text: string): string[] {
  return [...segmenter.segment(text.toLowerCase())].flatMap(({ segment }) => (/\p{L}/u.test(segment) ? segment : []));
}

function hashed(words: string[]): string {
  const hash = (word: string): string => createHash('sha256').update(word.replace(/s$/, '')).digest('hex').slice(0, 4);
  return [...new Set(words.map(hash))].slice(0, MOST_WORDS).join(' ');
}

/** A wiki or a forum shows a text's words with other marks between them. */
function withoutRendered(line: string, value: string): string {
  if (value.length > MOST_RENDERED_CHARS || line.includes(value.trim())) return line;
  const words = value.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.length < 3 ? line : line.replace(new RegExp(words.join('[^\\p{L}\\p{N}]+'), 'gu'), ' ');
}

/** What the site itself wrote in a line. Empty if the line only repeats a value, perhaps shortened or formatted. */
export function ownWords(line: string, values: readonly string[]): string {
  const letters = (text: string): string =>
    text
      .toLowerCase()
      .replace(/\P{L}+/gu, ' ')
      .trim();
  const words = letters(line);
  const isValue = (value: string): boolean => words.includes(' ') && letters(value).includes(words);
  return values.some(isValue)
    ? ''
    : withoutValues(
        values.reduce(withoutRendered, line),
        values.flatMap((value) => value.split('\n')),
      );
}

/** Names are left out, unless every word has a capital. */
export function wordingOf(text: string): string {
  const isTitle = !/(^|\s)\p{Ll}/u.test(text);
  return hashed(wordsOf(isTitle ? text : text.replace(/(?<=[^.!?\s] +)\p{Lu}[\p{L}'’-]*/gu, '')));
}

export function pathWording(url: string): string {
  return hashed(new URL(url).pathname.split('/').map((part) => (/\d/.test(part) ? '*' : part)));
}

/** The share of their words that two wordings have in common. */
export function likeness(a: string, b: string): number {
  const [first, second] = [a.split(' '), b.split(' ')];
  return (2 * first.filter((word) => second.includes(word)).length) / (first.length + second.length);
}

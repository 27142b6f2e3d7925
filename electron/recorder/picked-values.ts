/** Values that were picked as results, and that the person then enters somewhere. Such a step follows the result. */
import { type Input, valueText } from '../../shared/inputs';
import type { Reading } from '../../shared/reading';
import type { TemplatePart } from '../../shared/template';
import { typedValues } from '../../shared/typed-values';

export interface PickedValue {
  name: string;
  text: string;
  reading: Reading;
}

const WORD_CHARACTER = /[\p{L}\d]/u;

/** Pasting into a one-line field turns line breaks into spaces, and a selection often takes a space along. */
const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Unlike a word, a code does not turn up in a longer text by chance. */
const isCode = (text: string): boolean => text.length >= 4 && /\d/.test(text);

function dateOf({ text, reading }: PickedValue): unknown {
  return reading.as === 'text' && reading.type?.is === 'date' ? typedValues([text], reading.type)[0] : text;
}

function wholeAt(text: string, part: string): number {
  // "12.1042" and "A-1042" are other codes than "1042".
  const joins = (next: string, beyond: string): boolean =>
    WORD_CHARACTER.test(next) || (/[-.,/_]/.test(next) && WORD_CHARACTER.test(beyond));
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    const end = at + part.length;
    if (!joins(text.charAt(at - 1), text.charAt(at - 2)) && !joins(text.charAt(end), text.charAt(end + 1))) return at;
  }
  return -1;
}

export class PickedValues {
  /** Latest first. */
  private readonly all: PickedValue[] = [];

  /** A single character is the same as something typed too often to mean anything. */
  add(picked: PickedValue): void {
    const text = tidy(picked.text);
    if (text.length > 1) this.all.unshift({ ...picked, text });
  }

  hasName(name: string): boolean {
    return this.all.some((picked) => picked.name === name);
  }

  /** The one that an entered value is. */
  equalTo({ type, example }: Pick<Input, 'type' | 'example'>): PickedValue | undefined {
    if (type === 'date') return this.all.find((picked) => dateOf(picked) === example);
    if (type === 'number') return this.all.find(({ text }) => Number(text) === example);
    return type === 'text' ? this.all.find(({ text }) => text === tidy(valueText(example))) : undefined;
  }

  /** The text, with each picked code that stands whole in it taken for its result. */
  within(text: string): TemplatePart[] {
    for (const picked of this.all) {
      const at = isCode(picked.text) ? wholeAt(text, picked.text) : -1;
      if (at < 0) continue;
      return [
        ...this.within(text.slice(0, at)),
        { input: picked.name },
        ...this.within(text.slice(at + picked.text.length)),
      ];
    }
    return text === '' ? [] : [{ text }];
  }

  /** For a piece of an address. A word in its path is more likely the site's own. */
  inAddress(text: string, isParameter: boolean): PickedValue | undefined {
    return isParameter || isCode(text) ? this.equalTo({ type: 'text', example: text }) : undefined;
  }
}

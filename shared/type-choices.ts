/** What the editor offers for a column or a single value, in words for people. */
import { typedValues } from './typed-values';
import type { ValueType } from './value-types';
import { readDates } from './written-dates';
import { localeOf, marksShown, readNumber, sureValue } from './written-numbers';

export interface TypeChoice {
  /** Such as "Date, day first". No two choices of one list have the same. */
  words: string;
  /** Absent for text. */
  type?: ValueType;
  /** What a caller would get for the sample. */
  gives?: string | number;
}

const FIRST: Record<string, string> = { D: 'day', M: 'month', Y: 'year' };

export function typeWords(type: ValueType | undefined): string {
  if (!type) return 'Text';
  if (type.is === 'date') return `Date, ${FIRST[/[DMY]/.exec(type.format)?.[0] ?? 'D']} first`;
  const what = type.is === 'money' ? `Money in ${type.currency}` : 'Number';
  return type.decimal ? `${what}, written like ${type.decimal === '.' ? '1,234.50' : '1.234,50'}` : what;
}

function typesOf(sample: string, language: string): ValueType[] {
  const number = readNumber(sample);
  if (!number) {
    const named = { language: localeOf(language)?.baseName };
    return readDates(sample, language).map(({ format }) => ({
      is: 'date',
      format,
      ...(format.includes('MMM') && named),
    }));
  }
  const marks = sureValue(number) === undefined ? (['.', ','] as const) : [marksShown([number])[0]];
  return marks.map((decimal) => ({
    ...(number.currency ? { is: 'money', currency: number.currency } : { is: 'number' }),
    ...(decimal && { decimal }),
  }));
}

/** Text, then every type that the sample fits. `current` is always among them, under `typeWords(current)`. */
export function typeChoices(sample: string, current?: ValueType, language = 'en'): TypeChoice[] {
  const types = [...typesOf(sample, (current?.is === 'date' && current.language) || language), current ?? []].flat();
  const byWords = new Map(types.map((type) => [typeWords(type), type]));
  return [
    { words: typeWords(undefined), gives: sample },
    ...[...byWords].map(([words, type]) => ({ words, type, gives: typedValues([sample], type)[0] })),
  ];
}

/** Dates as pages write them, in any language that Intl knows. Bundled into pages, so it stays small. */
import { localeOf, tidy } from './written-numbers';

const LONGEST_TEXT = 60;
/** A year of two digits is in this century below this. From here on it could be in either. */
const SHORT_YEARS_BELOW = 50;
/** Persian and Buddhist years lie outside. */
const YEARS = { from: 1500, to: 2199 };

const NUMERIC = /^(\d{1,4}) ?([./-]) ?(\d{1,2}) ?\2 ?(\d{1,4})\.?$/;
const EAST_ASIAN = /^(\d{4}) ?[年년] ?(\d{1,2}) ?[月월] ?(\d{1,2}) ?[日일]$/;
const ORDINAL = /(?<=\d)(st|nd|rd|th|er|º|°)(?!\p{L})/gu;
const FILLERS = new Set(['de', 'del', 'of', 'г', 'года', 'р', 'r']);

/** A date that a text can stand for, with the format under which it does. */
export interface DateReading {
  format: string;
  iso: string;
}

const monthsByLanguage = new Map<string, Map<string, number>>();

/** Long and short, alone and in a date, where some languages bend them. Half-translated sites keep the English ones. */
function monthNames(language = ''): Map<string, number> {
  const known = monthsByLanguage.get(language);
  if (known) return known;
  const names = new Map<string, number>([['sept', 9]]);
  for (const locale of ['en', localeOf(language)?.baseName ?? 'en']) {
    for (const month of ['long', 'short'] as const) {
      for (const day of ['numeric', undefined] as const) {
        const format = new Intl.DateTimeFormat(locale, { month, day, calendar: 'gregory', timeZone: 'UTC' });
        for (let number = 1; number <= 12; number++) {
          const part = format.formatToParts(Date.UTC(2027, number - 1, 15)).find(({ type }) => type === 'month');
          const [word] = wordsOf(part?.value ?? '');
          if (word && !/\d/.test(word)) names.set(word, number);
        }
      }
    }
  }
  monthsByLanguage.set(language, names);
  return names;
}

function wordsOf(text: string): string[] {
  const words = text
    .toLowerCase()
    .replace(ORDINAL, '')
    .split(/[ .,/-]+/);
  return words.filter((word) => word && !FILLERS.has(word));
}

function isoOf(year: string, month: string, day: string): string | undefined {
  if (!/^\d\d(\d\d)? \d\d? \d\d?$/.test(`${year} ${month} ${day}`)) return undefined;
  if (year.length === 2 && Number(year) >= SHORT_YEARS_BELOW) return undefined;
  const fullYear = Number(year) + (year.length === 2 ? 2000 : 0);
  if (fullYear < YEARS.from || fullYear > YEARS.to) return undefined;
  const date = new Date(Date.UTC(fullYear, Number(month) - 1, Number(day)));
  return date.getUTCMonth() === Number(month) - 1 ? date.toISOString().slice(0, 10) : undefined;
}

/** Every date that the text can stand for. A text with a time of day stands for none, as its zone is not known. */
export function readDates(text: string, language?: string): DateReading[] {
  if (text.length > LONGEST_TEXT) return [];
  const written = tidy(text).replace(EAST_ASIAN, '$1-$2-$3');
  const numeric = NUMERIC.exec(written);
  const parts = numeric ? [numeric[1], numeric[3], numeric[4]] : wordsOf(written);
  if (parts.length !== 3) return [];
  return ['DMY', 'MDY', 'YMD'].flatMap((order) => {
    const [year = '', month = '', day = ''] = [...'YMD'].map((letter) => parts[order.indexOf(letter)]);
    const iso = isoOf(year, numeric ? month : String(monthNames(language).get(month)), day);
    const tokens: Record<string, string> = { Y: 'Y'.repeat(year.length), M: numeric ? 'MM' : 'MMMM', D: 'DD' };
    return iso ? [{ iso, format: [...order].map((letter) => tokens[letter]).join(numeric?.[2] ?? ' ') }] : [];
  });
}

/** Formats that differ only in padding, in the length of a month's name or in the marks around it read alike. */
export function sameFormat(one: string, other: string): boolean {
  const essence = (format: string): string => {
    const tokens = (format.match(/Y+|M+|D+/g) ?? []).map((token) =>
      token.startsWith('Y') ? token : token.startsWith('MMM') ? 'name' : token.charAt(0),
    );
    const marksMatter = !tokens.includes('name') && tokens[0] !== 'YYYY';
    return tokens.join(marksMatter ? /[./-]/.exec(format)?.[0] : ' ');
  };
  return one === other || essence(one) === essence(other);
}

/** How a language writes a date in digits, such as `DD.MM.YYYY`. */
export function usualFormat(locale: Intl.Locale): string {
  const tokens: Record<string, string> = { day: 'DD', month: 'MM', year: 'YYYY' };
  return new Intl.DateTimeFormat(locale.baseName, { calendar: 'gregory' })
    .formatToParts(0)
    .map(({ type, value }) => tokens[type] ?? tidy(value))
    .join('');
}

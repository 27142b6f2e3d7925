/** Numbers and amounts as pages write them. Bundled into pages, so it imports nothing. */

export type DecimalMark = '.' | ',';
export const DECIMAL_MARKS: DecimalMark[] = ['.', ','];

/** A JSON number and a spreadsheet cell hold no more than this exactly. */
const MOST_DIGITS = 15;
const LONGEST_TEXT = 60;

export const CURRENCY = String.raw`[A-Z]{0,3}\p{Sc}[A-Z]{0,2}|[A-Z]{3}|(?:kr|Fr|Rs|Rp|лв|руб|грн)\.?|zł|Kč|lei|TL|[元円원]`;
const AMOUNT = new RegExp(
  String.raw`^([-+]?) ?(${CURRENCY})? ?([-+]?)(\.?\d(?:[\d.,' ]*\d)?)([.,]--?)?(-?) ?(${CURRENCY})?(-?)$`,
  'u',
);
/** Thousands, or the Indian lakhs and crores. */
const GROUPED = /^[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*$|^[1-9]\d?(?:,\d\d)+,\d{3}$/;

export interface WrittenNumber {
  /** The digits with their marks, without sign or currency. */
  digits: string;
  currency?: string;
  sign: '' | '+' | '-' | '()';
  /** What it is worth under each decimal mark that it can be read with. */
  values: Partial<Record<DecimalMark, number>>;
}

/** With one kind of space, and without the marks that steer right-to-left text. */
export function tidy(text: string): string {
  return text
    .replace(/[\u200b\u200e\u200f\u061c\u2066-\u2069]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Undefined for a language that Intl does not know. */
export function decimalMarkOf(language: string): string | undefined {
  const locale = localeOf(language);
  return locale && /[.,]/.exec(new Intl.NumberFormat(locale.baseName).format(1.5))?.[0];
}

/** The point or comma with which a language sets off thousands. Undefined if it uses neither. */
export function groupMarkOf(language: string): DecimalMark | undefined {
  const locale = localeOf(language);
  if (!locale) return undefined;
  // Austria's standard has a space, and its sites write as Germany's do.
  const written = [locale.baseName, locale.language].map((name) => new Intl.NumberFormat(name).format(1_000_000));
  const decimal = decimalMarkOf(language);
  return DECIMAL_MARKS.find((mark) => mark !== decimal && written.some((text) => text.includes(mark)));
}

/** A page's `lang` can hold anything. */
export function localeOf(language: string | undefined): Intl.Locale | undefined {
  try {
    const locale = new Intl.Locale(language?.trim().replaceAll('_', '-') ?? '');
    return Intl.DateTimeFormat.supportedLocalesOf(locale.baseName).length > 0 ? locale : undefined;
  } catch {
    return undefined;
  }
}

let currencyCodes: Set<string> | undefined;
function isCurrency(word: string): boolean {
  currencyCodes ??= new Set([...Intl.supportedValuesOf('currency'), 'RMB']);
  return !/^[A-Z]{3}$/.test(word) || currencyCodes.has(word);
}

function sizeWith(digits: string, mark: DecimalMark): number | undefined {
  const [whole = '', fraction = '', ...rest] = digits.split(mark);
  if (rest.length > 0 || /\D/.test(fraction)) return undefined;
  // A leading zero makes it a code.
  if (!/^(0|[1-9]\d*)?$/.test(whole) && !GROUPED.test(whole)) return undefined;
  const plain = whole.replace(/\D/g, '');
  return plain.replace(/^0/, '').length + fraction.length > MOST_DIGITS ? undefined : Number(`${plain}.${fraction}0`);
}

export function readNumber(text: string): WrittenNumber | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  const written = tidy(text).replace(/[−–—]/g, '-').replace(/[’ʼ]/g, "'");
  // Accountants put a loss in brackets, with the currency inside or outside.
  const unbracketed = /^([^()\d]*)\(([^()]+)\)([^()\d]*)$/.exec(written)?.slice(1).join('');
  const found = AMOUNT.exec(unbracketed ?? written);
  if (!found) return undefined;
  const [, first, before, second, digits = '', noCents, third, after, fourth] = found;
  const signs = [first, second, third, fourth, unbracketed && '()'].filter(Boolean) as WrittenNumber['sign'][];
  const currency = before ?? after;
  if (signs.length > 1 || (before && after) || (currency && !isCurrency(currency))) return undefined;
  const [sign = ''] = signs;
  const values: WrittenNumber['values'] = {};
  for (const mark of DECIMAL_MARKS) {
    // "12,-" is twelve with no cents, and shows the decimal mark.
    if (noCents && (!noCents.startsWith(mark) || digits.includes(mark))) continue;
    const size = sizeWith(digits, mark);
    if (size !== undefined) values[mark] = size !== 0 && (sign === '-' || sign === '()') ? -size : size;
  }
  return Object.keys(values).length > 0 ? { digits, sign, values, ...(currency && { currency }) } : undefined;
}

/** The marks that some number can only be read with. Two mean that the numbers contradict each other. */
export function marksShown(numbers: WrittenNumber[]): DecimalMark[] {
  return DECIMAL_MARKS.filter((mark) =>
    numbers.some(({ values }) => values[mark] !== undefined && Object.keys(values).length === 1),
  );
}

/** Its value, if that is the same whichever the decimal mark is. */
export function sureValue({ values }: WrittenNumber): number | undefined {
  const [one, other = one] = Object.values(values);
  return one === other ? one : undefined;
}

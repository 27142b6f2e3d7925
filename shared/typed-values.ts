/** From a page's texts to numbers, money and dates. Bundled into pages, so it stays free of large imports. */
import type { ValueType } from './value-types';
import { readDates, sameFormat, usualFormat } from './written-dates';
import {
  type DecimalMark,
  groupMarkOf,
  localeOf,
  marksShown,
  readNumber,
  sureValue,
  tidy,
  type WrittenNumber,
} from './written-numbers';

interface Context {
  label: string;
  /** The page's own, as in its `lang` attribute. */
  language: string;
}

const words = (whole: string, parts: string): RegExp => new RegExp(`(?<!\\p{L})(${whole})(?!\\p{L})|${parts}`, 'iu');

/** Labels of digits that name something, and that nobody adds up. */
const NAMES_SOMETHING = words(
  'ids?|no|nr|num|n[°º]|number|n[uú]m[eé]ro|ref|reference|sku|ean|upc|isbn|gtin|iban|pin|zip|plz|cep|cp|tel|fax|' +
    'mobile|cell|ext|extn|extension|ver|release|build|firmware|serial|year|jahr|année|año|ip|port|room|section|chapter|kapitel|konto|код',
  '#|№|code|c[oó]dig|postal|phone|tel[eé]fon|nummer|versi[oó]|postleit|номер|телефон|индекс|версия|号|號|码|電話|电话|邮编|版本|コード|번호',
);
const COUNTS_SOMETHING = words('(number|no\\.?|num|#) of|n[uú]mero de (?=\\p{L}+s\\b)\\p{L}+', 'anzahl');
const MEASURES_SOMETHING = words(
  'qty|count|sum|age|units|items|hours|days|points|views|votes|stars|rate|net|tax|size|summe|prix|stück',
  'quantit|amount|total|price|cost|balance|stock|salary|revenue|score|weight|population|menge|betrag|preis|bestand|' +
    'montant|cantidad|precio|importe|количество|сумма|цена|数量|金额|金額|价格|価格|库存|合计|수량',
);
const ABOUT_BIRTH = words('dob|born', 'birth|geb(urt|oren)|naissance|nacimiento|рожд|生');
const NO_VALUE = /^([-–—?.…]*|n\/?a|none|null|tb[ad])$/i;
const IP_ADDRESS = /^\d+(\.[12]\d\d){3}$/;

/** Whether numbers without a currency could as well be ids, phone numbers, postcodes or versions. */
function couldBeCodes(
  numbers: WrittenNumber[],
  decimal: DecimalMark | undefined,
  group: DecimalMark | undefined,
  label: string,
): boolean {
  const spaced = label.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  if (COUNTS_SOMETHING.test(spaced)) return false;
  if (NAMES_SOMETHING.test(spaced)) return true;
  if (MEASURES_SOMETHING.test(spaced)) return false;
  const fractions = numbers.flatMap(({ digits }) => (decimal && digits.split(decimal)[1]) || []);
  // 1.9 beside 1.10 is no way to write fractions.
  const shortest = fractions.reduce((least, { length }) => Math.min(least, length), Number.POSITIVE_INFINITY);
  if (fractions.length > 0) return fractions.some((fraction) => fraction.length > shortest && fraction.endsWith('0'));
  if (numbers.some(({ digits, sign }) => sign === '+' && digits.length > 6)) return true;
  if (numbers.some(({ digits, sign }) => sign === '-' || /[,']/.test(digits))) return false;
  const widths = [...new Set(numbers.map(({ digits }) => digits.replace(/\D/g, '').length))];
  const widest = Math.max(...widths);
  if (group === '.' && numbers.some(({ digits }) => digits.includes('.'))) {
    const isSeries = numbers.length > 2 && widths.length === 1 && widest > 5;
    return isSeries || numbers.every(({ digits }) => IP_ADDRESS.test(digits));
  }
  if (numbers.some(({ digits }) => /\D/.test(digits))) return widths.length === 1;
  return widest > (widths.length === 1 ? 2 : 4);
}

/** The decimal mark, if every number that is in doubt has the language's mark for thousands. */
function decimalBeside(group: DecimalMark | undefined, numbers: WrittenNumber[]): DecimalMark | undefined {
  const doubtful = numbers.filter((number) => sureValue(number) === undefined);
  if (!group || doubtful.length === 0 || !doubtful.every(({ digits }) => digits.includes(group))) return undefined;
  return group === '.' ? ',' : '.';
}

function numberType(texts: string[], { label, language }: Context): ValueType | undefined {
  const numbers = texts.flatMap((text) => readNumber(text) ?? []);
  const currency = numbers[0]?.currency;
  if (numbers.length < texts.length || numbers.some((number) => number.currency !== currency)) return undefined;
  // Brackets around every value are an aside, such as a count of reviews.
  if (numbers.every(({ sign }) => sign === '()')) return undefined;
  const marks = marksShown(numbers);
  if (marks.length > 1) return undefined;
  // Templates say "en" wherever the site is, and English does not put the currency last: 1,799 € may be a litre's price.
  const isForeign =
    groupMarkOf(language) === ',' && currency && texts.some((text) => /\d ?(€|EUR|kr|zł|Kč)/.test(text));
  const group = isForeign ? undefined : groupMarkOf(language);
  const decimal = marks[0] ?? decimalBeside(group, numbers);
  if (!decimal && numbers.some((number) => sureValue(number) === undefined)) return undefined;
  const written = decimal ? { decimal } : group && { group };
  if (currency) return { is: 'money', ...written, currency };
  return couldBeCodes(numbers, decimal, group, label) ? undefined : { is: 'number', ...written };
}

/** The one among several formats that the label or the language vouches for. */
function vouchedFormat(formats: string[], { label, language }: Context): string | undefined {
  const hint = /\b(dd?|tt|mm?|yy(?:yy)?)[./-](?:mm?|dd?)\b/i.exec(label)?.[1];
  if (hint) return formats.find((format) => format.startsWith(hint.charAt(0).toUpperCase().replace('T', 'D')));
  const locale = localeOf(language);
  if (!locale) return undefined;
  const usual = usualFormat(locale);
  const left = formats.filter((format) => !format.startsWith('Y') || usual.startsWith('Y'));
  if (left.length === 1) return left[0];
  // Templates say "en" or "en-US" wherever the site is, and translated sites often keep American dates with slashes.
  const deliberate = usual.startsWith('D') && (usual.includes('.') || locale.region !== undefined);
  return deliberate ? left.find((format) => usual.startsWith(format)) : undefined;
}

function dateType(texts: string[], context: Context): ValueType | undefined {
  const readings = texts.map((text) => readDates(text, context.language).map(({ format }) => format));
  const formats = (readings[0] ?? []).filter((format) => readings.every((each) => each.includes(format)));
  const format = formats.length > 1 ? vouchedFormat(formats, context) : formats[0];
  if (!format) return undefined;
  if (!format.includes('YYYY')) {
    // 1.2.10 is a version, and someone born in 27 may be a hundred.
    const likeVersions = !/[/ ]/.test(format) && texts.some((text) => !/^\d\d\D\d\d\D\d\d$/.test(text));
    if (likeVersions || NAMES_SOMETHING.test(context.label) || ABOUT_BIRTH.test(context.label)) return undefined;
  }
  const language = format.includes('MMM') && localeOf(context.language)?.baseName;
  return { is: 'date', format, ...(language && { language }) };
}

/** Undefined unless the texts leave no doubt. Blanks and signs for "no value" count neither way. */
export function typeOfTexts(texts: string[], context: Context): ValueType | undefined {
  const filled = texts.map(tidy).filter((text) => !NO_VALUE.test(text));
  return filled.length === 0 ? undefined : (dateType(filled, context) ?? numberType(filled, context));
}

function numbersOf(texts: string[], type: Exclude<ValueType, { is: 'date' }>): (number | undefined)[] {
  const currency = type.is === 'money' ? type.currency : undefined;
  const numbers = texts.map(readNumber).map((number) => (number?.currency === currency ? number : undefined));
  const written = numbers.filter((number) => number !== undefined);
  const shown = marksShown(written);
  const decimal = type.decimal ?? (shown.length > 1 ? undefined : (shown[0] ?? decimalBeside(type.group, written)));
  const contradicted = shown.some((mark) => mark !== decimal);
  return numbers.map((number) => {
    if (!number || (decimal && number.values[decimal] === undefined)) return undefined;
    return decimal && !contradicted ? number.values[decimal] : sureValue(number);
  });
}

function datesOf(texts: string[], { format, language }: Extract<ValueType, { is: 'date' }>): (string | undefined)[] {
  const readings = texts.map((text) => readDates(text, language));
  const fitting = readings.map((all) => all.find((reading) => sameFormat(reading.format, format)));
  const rivals = new Set(readings.flatMap((all, index) => (fitting[index] ? [] : all.map((each) => each.format))));
  return fitting.map((fit, index) =>
    readings[index]?.some((other) => rivals.has(other.format) && other.iso !== fit?.iso) ? undefined : fit?.iso,
  );
}

/**
 * A column's values: numbers, or dates as YYYY-MM-DD. Undefined for each text that does not fit. If one text shows that
 * the site now writes them another way, those that could be read both ways do not fit either.
 */
export function typedValues(texts: string[], type: ValueType): (number | string | undefined)[] {
  return type.is === 'date' ? datesOf(texts, type) : numbersOf(texts, type);
}

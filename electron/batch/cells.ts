/** From cells to the values of an input. A column settles what one of its cells leaves open. */
import type { BatchChoices, BatchQuestion } from '../../shared/batch';
import { type Input, quoteList, type Value } from '../../shared/inputs';
import { readDates } from '../../shared/written-dates';
import { readNumber } from '../../shared/written-numbers';
import type { GridCell } from '../formats/grid';

/** What a cell is worth under each way of reading it. Empty if there is none. */
type Readings = Map<string, Value>;
/** `open`: it is worth different things, and nothing says which. */
export type Read = { value: Value } | { fault: string } | { open: Readings };

const WAYS = { decimal: ['point', 'comma'], dates: ['dmy', 'mdy', 'ymd'] } as const;
const ERROR = /^#(?:N\/A|NV|(?:REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC|WERT|BEZUG)!|NAME\?|#{3,})$/;
const SCIENTIFIC = /^-?\d(?:[.,]\d+)?E([+-]\d+)$/i;
/** From here on Excel shortens a number when it shows it, and saves it so in a CSV file. */
const SHORTENED_FROM = 11;
/** Excel's accounting format shows zero as a dash beside the currency, and saves it so in a CSV file. */
const ACCOUNTING_ZERO = /^(?:\p{Sc}\s*-|-\s*\p{Sc})$/u;
const YES = /^(?:true|yes|y|1|x|on|✓|✔|ja|wahr|oui|vrai|s[ií]|verdadero|是|真)$/i;
const NO = /^(?:false|no|n|0|off|nein|falsch|non|faux|falso|否|假)$/i;
const MONTH_LANGUAGES = ['de', 'fr', 'es', 'it', 'pt', 'nl'];
/** Excel's day numbers from 1954 to 2119. */
const SERIAL_DAYS = { from: 20_000, to: 80_000, epoch: Date.UTC(1899, 11, 30) };

const halfWidth = (text: string): string => text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));
const everyWay = (ways: readonly string[], value: Value): Readings => new Map(ways.map((way) => [way, value]));

function numberReadings({ text, number }: GridCell): Readings {
  if (ACCOUNTING_ZERO.test(text)) return everyWay(WAYS.decimal, 0);
  const sure = number ?? (SCIENTIFIC.test(text) ? Number(text.replace(',', '.')) : undefined);
  if (sure !== undefined) return everyWay(WAYS.decimal, sure);
  const { values = {} } = readNumber(halfWidth(text).replace(/^0+(?=\d)(?!\d*[.,]\d{3}$)/, '')) ?? {};
  return new Map(Object.entries(values).map(([mark, value]) => [mark === '.' ? 'point' : 'comma', value]));
}

function dateReadings({ text, day }: GridCell, language: string, chosen?: string): Readings {
  if (day) return everyWay(WAYS.dates, day);
  const serial = /^\d{5}$/.test(text) ? Number(text) : 0;
  if (serial >= SERIAL_DAYS.from && serial <= SERIAL_DAYS.to)
    return everyWay(WAYS.dates, new Date(SERIAL_DAYS.epoch + serial * 86_400_000).toISOString().slice(0, 10));
  // With a zone, a time of day could belong to another day here.
  const written = halfWidth(text.slice(0, 100))
    .replace(/T00:00:00(?:\.0+)?Z$|(?:T|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AP]M)?$/i, '')
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  const languages = /\p{L}/u.test(written) ? [language, ...MONTH_LANGUAGES] : [language];
  const found = languages.map((each) => readDates(written, each)).find(({ length }) => length > 0) ?? [];
  // Hardly anyone puts a short year first, or the month first between points.
  const usual = found.filter(({ format }) => !/^YY[^Y]|^MM\./.test(format));
  const orderOf = (format: string): string => format.replace(/([DMY])\1*[^DMY]*/g, '$1').toLowerCase();
  const kept =
    usual.length > 0 ? found.filter((each) => usual.includes(each) || orderOf(each.format) === chosen) : found;
  const [first] = kept;
  // These say nothing about how the other dates are written.
  if (first && kept.length === 1 && /^YYYY|MMMM/.test(first.format)) return everyWay(WAYS.dates, first.iso);
  return new Map(kept.map(({ format, iso }) => [orderOf(format), iso]));
}

function plainRead({ type, choices }: Input, text: string, at: string): Read {
  if (type === 'boolean' && !YES.test(text) && !NO.test(text))
    return { fault: `${at} must be yes or no, not ${quoteList([text])}.` };
  if (type === 'boolean') return { value: YES.test(text) };
  if (type !== 'list' || choices?.includes(text) || !/[;\n，；、]/.test(text)) return { value: text };
  return { value: text.split(/[;\n，；、]/).flatMap((item) => item.trim() || []) };
}

function whyUnread(about: keyof typeof WAYS, text: string, at: string): string {
  const shown = quoteList([text]);
  if (about === 'decimal' && /\d\s?[%％]$/.test(text))
    return `${at} is ${shown}. Write it without the percent sign, as the number that the site takes.`;
  if (about === 'decimal') return `${at} must be a number, not ${shown}.`;
  if (/:\d\d(?:\.\d+)?\s?(?:Z|UTC|GMT|[+-]\d\d:?\d\d)$/i.test(text))
    return `${at} is ${shown}, whose day depends on the time zone. Write the date alone.`;
  return `${at} must be a date, not ${shown}.`;
}

function cellFault({ text, isUnworked }: GridCell, at: string): string | undefined {
  if (isUnworked) return `${at} is a formula without a value. Open the file in Excel and save it again.`;
  if (ERROR.test(text)) return `${at} holds the spreadsheet error “${text}”.`;
  if (Number(SCIENTIFIC.exec(text)?.[1]) >= SHORTENED_FROM)
    return `${at} is “${text}”, a long number of which the spreadsheet has dropped digits. Format the column as text and enter it again.`;
  return undefined;
}

export function aboutOf({ type }: Input): keyof typeof WAYS | undefined {
  return type === 'number' ? 'decimal' : type === 'date' ? 'dates' : undefined;
}

/** Undefined for an empty cell. */
export function readColumn(
  input: Input,
  heading: string,
  cells: (GridCell | undefined)[],
  choices: BatchChoices,
  language: string,
): (Read | undefined)[] {
  const about = aboutOf(input);
  const chosen = about && choices[about];
  const all = cells.map((cell): Readings => {
    if (!cell?.text || !about) return new Map();
    return about === 'decimal' ? numberReadings(cell) : dateReadings(cell, language, chosen);
  });
  const fitting = (about ? WAYS[about] : []).filter((way) => all.every((each) => each.size === 0 || each.has(way)));
  const ways: string[] = chosen ? [chosen] : fitting;
  const at = `“${heading}”`;
  return cells.map((cell, row) => {
    const fault = cell && cellFault(cell, at);
    if (fault) return { fault };
    if (!cell?.text) return undefined;
    if (!about) return plainRead(input, cell.text, at);
    const readings: Readings = all[row] ?? new Map();
    // Where the cells contradict each other, each stands for itself.
    const left = [...readings].filter(([way]) => ways.length === 0 || ways.includes(way));
    const [value, other] = new Set(left.map(([, each]) => each));
    if (other !== undefined) return { open: new Map(left) };
    if (value !== undefined) return { value };
    if (readings.size === 0) return { fault: whyUnread(about, cell.text, at) };
    return { fault: `${at} is ${quoteList([cell.text])}, which is not written in the way that you chose.` };
  });
}

export function questionOf(about: keyof typeof WAYS, line: number, text: string, open: Readings): BatchQuestion {
  const words = (value: Value): string => {
    if (typeof value !== 'number') return String(value);
    const [whole, decimals] = String(value).split('.');
    return decimals ? `${whole} with the decimals ${decimals}` : `The whole number ${whole}`;
  };
  return {
    about,
    text: `Line ${line} has “${text}”, which can be read in two ways. Which is meant?`,
    answers: [...open].map(([value, worth]) => ({ value, words: words(worth) })),
  };
}

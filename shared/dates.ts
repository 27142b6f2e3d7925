/** Dates as callers give them (YYYY-MM-DD), as sites write them, and as people say them. */

/** `MONTH` and `MON` are the month's name in capitals, and `Do` is a day such as 21st. */
const TOKENS = /YYYY|YY|MONTH|MON|MMMM|MMM|MM|M|DD|Do|D/g;
const SEPARATED = ['/', '.', '-'].flatMap((mark) =>
  ['YYYY MM DD', 'DD MM YYYY', 'MM DD YYYY', 'YYYY M D', 'D M YYYY', 'M D YYYY'].map((order) =>
    order.replace(/ /g, mark),
  ),
);
const WORDED = ['MMMM', 'MMM', 'MONTH', 'MON'].flatMap((month) => [
  `${month} D, YYYY`,
  `D ${month} YYYY`,
  `DD ${month} YYYY`,
  `${month} DD, YYYY`,
  `DD-${month}-YYYY`,
  `D-${month}-YYYY`,
  `DD-${month}-YY`,
  `DD/${month}/YYYY`,
  `DD${month}YYYY`,
  `${month} D YYYY`,
  `${month} Do, YYYY`,
  `${month} Do YYYY`,
  `Do ${month} YYYY`,
]);
/** Padded before unpadded: 25/12/2027 fits both, and sites mostly pad. Month names are English. */
const FORMATS = [...SEPARATED, ...WORDED, 'DD/MM/YY', 'MM/DD/YY', 'D/M/YY', 'M/D/YY', 'YYYY年MM月DD日', 'YYYY年M月D日'];
/** Codes and version numbers look the same, so these count only where the field names them. */
const NAMED_ONLY = [
  'YYYYMMDD',
  'DDMMYYYY',
  'MMDDYYYY',
  'YYMMDD',
  'DDMMYY',
  'MMDDYY',
  'DD.MM.YY',
  'DD-MM-YY',
  'MM-DD-YY',
  'YY/MM/DD',
  'YY-MM-DD',
];
/** A year of two digits below this is in the 2000s. */
const CENTURY_TURN = 69;
const MONTHS = 'January February March April May June July August September October November December'.split(' ');

export const RELATIVE_DATES = [
  'today',
  'yesterday',
  'tomorrow',
  'first day of this month',
  'last day of this month',
  'first day of last month',
  'last day of last month',
];

/** `month` counts from 1. Days and months beyond their range carry over. */
export function isoDate(year: number, month: number, day: number): string {
  return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
}

export function formatDate(iso: string, format: string): string {
  const [year = '', month = '', day = ''] = iso.split('-');
  const name = MONTHS[Number(month) - 1] ?? '';
  const parts: Record<string, string> = {
    YYYY: year,
    YY: year.slice(2),
    MONTH: name.toUpperCase(),
    MON: name.slice(0, 3).toUpperCase(),
    MMMM: name,
    MMM: name.slice(0, 3),
    MM: month,
    M: `${Number(month)}`,
    DD: day,
    Do: `${Number(day)}${(day[0] !== '1' && ['st', 'nd', 'rd'][Number(day[1]) - 1]) || 'th'}`,
    D: `${Number(day)}`,
  };
  return format.replace(TOKENS, (token) => parts[token] ?? token);
}

function parseAs(text: string, format: string): string | undefined {
  const order = format.match(TOKENS) ?? [];
  const pattern = format
    .replace(/\./g, '\\.')
    .replace(TOKENS, (token) =>
      /^(MMM|MON)/.test(token)
        ? '([a-z]+)'
        : token === 'YYYY'
          ? '([12]\\d{3})'
          : `(\\d{1,2})${token === 'Do' ? '[a-z]{2}' : ''}`,
    );
  const found = new RegExp(`^${pattern}$`, 'i').exec(text)?.slice(1);
  if (!found) return undefined;
  const part = (letter: string): string => found[order.findIndex((token) => token.startsWith(letter))] ?? '';
  const month =
    Number(part('M')) || MONTHS.findIndex((name) => name.toLowerCase().startsWith(part('M').toLowerCase())) + 1;
  const year = Number(part('Y'));
  const iso = isoDate(year + (year >= 100 ? 0 : year < CENTURY_TURN ? 2000 : 1900), month, Number(part('D')));
  return formatDate(iso, format).toLowerCase() === text.toLowerCase() ? iso : undefined;
}

/**
 * The date that a text stands for, and its format. Undefined where 03/04/2027 could be either of two dates, unless
 * `hint` holds a pattern such as "dd/mm/yyyy" or `known` is the date.
 */
export function recogniseDate(text: string, hint = '', known?: string): { iso: string; format: string } | undefined {
  const dayFirst = /\b(dd?|tt|jj)[./-]mm?\b/i.test(hint) ? true : /\bmm?[./-]dd?\b/i.test(hint) ? false : undefined;
  const patterns: string[] =
    hint
      .toUpperCase()
      .replace(/[JA]/g, 'Y')
      .replace(/T/g, 'D')
      .match(/[YMD]+([./-][YMD]+)*/g) ?? [];
  const named = NAMED_ONLY.filter((format) => patterns.includes(format));
  const others = named.length > 0 ? FORMATS.filter((format) => !format.endsWith('/YY')) : FORMATS;
  const readings = [...named, ...others].flatMap((format) => {
    const iso = parseAs(text.trim(), format);
    const fitsHint = dayFirst === undefined || !/^(DD?|MM?)\W/.test(format) || format.startsWith('D') === dayFirst;
    return iso && fitsHint && (known ?? iso) === iso ? [{ iso, format }] : [];
  });
  // 03/03/2027 is one date, but does not tell how to write the next.
  if (new Set(readings.map(({ format }) => format.charAt(0))).size !== 1) return undefined;
  return readings.find(({ iso, format }) => formatDate(iso, format) === text.trim()) ?? readings[0];
}

/** Reads "today", "3 days ago", "in 2 weeks" or "first day of last month", as of `today`. */
export function relativeDate(words: string, today: string): string | undefined {
  const [year = 0, month = 0, day = 0] = today.split('-').map(Number);
  const text = words.trim().toLowerCase();
  const named = ['yesterday', 'today', 'tomorrow'].indexOf(text);
  if (named >= 0) return isoDate(year, month, day + named - 1);
  const counted = /^(in )?(\d{1,4}) (day|week)s?( ago)?$/.exec(text);
  if (counted && !counted[1] !== !counted[4]) {
    return isoDate(year, month, day + Number(counted[2]) * (counted[3] === 'week' ? 7 : 1) * (counted[4] ? -1 : 1));
  }
  const [, end, which = '', unit] = /^(first|last) day of (last|this|next) (month|year)$/.exec(text) ?? [];
  if (!end) return undefined;
  // The last day of one period is day 0 of the next.
  const [shift, first] = [['last', 'this', 'next'].indexOf(which) - (end === 'first' ? 1 : 0), end === 'first' ? 1 : 0];
  return unit === 'month' ? isoDate(year, month + shift, first) : isoDate(year + shift, 1, first);
}

export function todayIn(timeZone?: string): string {
  return new Intl.DateTimeFormat('en-CA', { timeZone }).format(new Date());
}

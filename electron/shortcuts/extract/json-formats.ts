/** The ways in which pages write a value from JSON. */

import { wholeAddress } from '../../../shared/links';
import { squash } from '../../page/dom';
import { tidyLines } from './html-text';
import { RELATIVE_TIMES } from './relative-times';
import { cached, type Setting } from './source';

export type Plain = string | number | boolean;

type Format = (value: Plain, setting: Setting) => string | undefined;

const formatters = new Map<string, { format(value: number): string }>();

function numbers(): [string, Format][] {
  return ['', 'en-US', 'de-DE', 'fr-FR'].flatMap((fixed) =>
    [undefined, 0, 1, 2].flatMap((digits) =>
      (digits === 2 ? [1, 100] : [1]).map((per): [string, Format] => [
        `number ${fixed} ${digits ?? ''} ${per}`,
        (value, setting) => {
          if (typeof value !== 'number' && !/^-?\d+\.\d+$/.test(`${value}`)) return undefined;
          const locale = fixed || setting.locale;
          const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
          return squash(
            cached(formatters, `${locale} ${digits}`, () => new Intl.NumberFormat(locale, options)).format(
              Number(value) / per,
            ),
          );
        },
      ]),
    ),
  );
}

const DAYS: Record<string, Intl.DateTimeFormatOptions> = {
  plain: {},
  padded: { year: 'numeric', month: '2-digit', day: '2-digit' },
  short: { year: 'numeric', month: 'short', day: 'numeric' },
  long: { year: 'numeric', month: 'long', day: 'numeric' },
};
const ISO = /^\d{4}-\d\d-\d\d(T\d\d:\d\d[\d:.]*(Z|[+-]\d\d:\d\d))?$/;

function dates(): [string, Format][] {
  return ['', 'en-US', 'en-GB', 'de-DE', 'sv-SE'].flatMap((fixed) =>
    Object.entries(DAYS).flatMap(([style, options]) =>
      ['', 'UTC'].map((zone): [string, Format] => [
        `date ${fixed} ${style} ${zone}`,
        (value, setting) => {
          const time = typeof value === 'string' && ISO.test(value) ? Date.parse(value) : Number.NaN;
          if (Number.isNaN(time)) return undefined;
          const [locale, timeZone] = [fixed || setting.locale, zone || setting.timeZone];
          return squash(
            cached(
              formatters,
              `${locale} ${style} ${timeZone}`,
              () => new Intl.DateTimeFormat(locale, { ...options, timeZone }),
            ).format(time),
          );
        },
      ]),
    ),
  );
}

const ofText =
  (change: (text: string, setting: Setting) => string | undefined): Format =>
  (value, setting) =>
    typeof value === 'string' ? change(value.toWellFormed(), setting) : undefined;
const ofNumber =
  (change: (value: number) => string): Format =>
  (value) =>
    typeof value === 'number' ? change(value) : undefined;

export const TEXT_FORMATS: Record<string, Format> = {
  flat: (value) => squash(`${value}`),
  lines: (value) => tidyLines(`${value}`),
  upper: ofText((text) => squash(text).toUpperCase()),
  lower: ofText((text) => squash(text).toLowerCase()),
  capital: ofText((text) => squash(text).replace(/^./u, (first) => first.toUpperCase())),
  day: ofText((text) => /^\d{4}-\d\d-\d\d(?=[T ])/.exec(text)?.[0]),
  fixed1: ofNumber((value) => value.toFixed(1)),
  fixed2: ofNumber((value) => value.toFixed(2)),
  cents: ofNumber((value) => (value / 100).toFixed(2)),
  ...Object.fromEntries([...numbers(), ...dates()]),
  ...RELATIVE_TIMES,
};

export const ADDRESS_FORMATS: Record<string, Format> = {
  raw: (value) => `${value}`,
  part: (value) => encodeURIComponent(`${value}`.toWellFormed()),
  path: (value) => encodeURI(`${value}`.toWellFormed()),
  whole: ofText((text, { url }) => (/[/?.]/.test(text) ? wholeAddress(text, url) : undefined)),
};

/** A page that leaves a value as it is does not change its case. */
export const CASE_FORMATS = /\|(upper|lower|capital)$/;

/** The ways in which pages turn a moment into words such as "3 days ago". */
import { Duration, elapsedTime, getRelativeTimeUnit } from '@github/relative-time-element/duration';
import dayjs from 'dayjs';
import relativeTime from 'dayjs/plugin/relativeTime.js';
import { cached, type Setting } from './source';

dayjs.extend(relativeTime);

const MOMENT = /^\d{4}-\d\d-\d\dT\d\d:\d\d[\d:.]*(Z|[+-]\d\d:\d\d)$/;
const UNITS = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

const formats = new Map<string, Intl.RelativeTimeFormat>();
const worded = (count: number, unit: Intl.RelativeTimeFormatUnit, language: string): string =>
  cached(formats, language, () => new Intl.RelativeTimeFormat(language, { numeric: 'auto' })).format(count, unit);

type Wording = (time: number, setting: Setting) => string;

/** GitHub's `<relative-time>` element, which counts days by the calendar. */
const byElement: Wording = (time, { at, locale, timeZone }) => {
  const date = new Date(time);
  const [count, unit] = getRelativeTimeUnit(elapsedTime(date, 'second', at), { relativeTo: at, date, timeZone });
  return worded(unit === 'second' && count > -10 ? 0 : count, unit, locale);
};

/** Its earlier versions, as in Gitea, round to whole days and say "now" for the first minute. */
const byEarlierElement: Wording = (time, { at, locale }) => {
  const { years, months, days, hours, minutes } = elapsedTime(new Date(time), 'second', at).abs();
  const rounded = hours + (minutes >= 55 ? 1 : 0);
  const wholeDays = days + (rounded >= (days > 0 ? 12 : 21) ? 1 : 0);
  const duration =
    years + months + wholeDays === 0
      ? elapsedTime(new Date(time), 'second', at)
      : new Duration(-years, -months, 0, -wholeDays);
  const [count, unit] = getRelativeTimeUnit(duration, { relativeTo: at });
  return worded(unit === 'second' ? 0 : count, unit, locale);
};

const byRounding =
  (round: (count: number) => number): Wording =>
  (time, { at, locale }) => {
    const seconds = (at - time) / 1000;
    const [unit, size] = UNITS.find(([, each]) => seconds >= each) ?? ['second', 1];
    return worded(-round(seconds / size), unit, locale);
  };

const WORDINGS: Record<string, Wording> = {
  element: byElement,
  earlier: byEarlierElement,
  down: byRounding(Math.floor),
  nearest: byRounding(Math.round),
  dayjs: (time, { at }) => dayjs(time).from(at),
};

/** Only for moments in the past. */
export const RELATIVE_TIMES = Object.fromEntries(
  Object.entries(WORDINGS).map(([name, wording]) => [
    `ago ${name}`,
    (value: unknown, setting: Setting): string | undefined => {
      const time = typeof value === 'string' && MOMENT.test(value) ? Date.parse(value) : Number.NaN;
      return time <= setting.at ? wording(time, setting) : undefined;
    },
  ]),
);

export const readsRelativeTime = (key: string): boolean => key.includes('|ago ');

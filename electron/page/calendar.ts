/** Reading any calendar by what it shows: a run of day numbers under a month and a year. */
import { isoDate } from '../../shared/dates';
import type { ElementTarget } from '../../shared/target';
import { isVisible, lineage, ownText, queryAll, squash, textOf } from './dom';
import { find } from './find';
import { popupAround } from './popups';

const TURN_WORDS = {
  next: /next|forward|下个?月|[次翌]の?月|다음|nächste|weiter|suivant|siguiente|successiv|próxim|seguinte|volgende|nästa|następn|следующ|chevron-?right|arrow-?right|^[›>→]$/i,
  previous:
    /prev|backward|上个?月|前の?月|이전|vorherige|zurück|précédent|anterior|precedente|vorige|föregående|poprzedn|предыдущ|chevron-?left|arrow-?left|^[‹<←]$/i,
};
const OTHER_TURN_WORDS = /year|super|decade|double|d-arrow|年|jahr|année|año/i;
/** How far out from the days the heading and the buttons are looked for. */
const LEVELS = 7;

export interface Calendar {
  grid: Element;
  year: number;
  /** From 1. */
  month: number;
  /** Every day that shows, and the index of the month's first. */
  days: Element[];
  first: number;
}

function numbersIn(root: ParentNode): Element[] {
  return queryAll('*', root).filter(
    (at) => at.childElementCount <= 2 && /^\d{1,2}$/.test(ownText(at)) && isVisible(at),
  );
}

/** A calendar is often in another language than its page claims. */
const OTHER_LANGUAGES = ['de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'pl', 'tr', 'ru'];
const knownNames = new Map<string, [string, number][]>();

function namesIn(locale: string, style: 'long' | 'short'): [string, number][] {
  try {
    const format = new Intl.DateTimeFormat(locale, { month: style, timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, index) => [
      format
        .format(Date.UTC(2000, index, 15))
        .replace(/\.$/, '')
        .toLowerCase(),
      index + 1,
    ]);
  } catch {
    return [];
  }
}

function monthNames(style: 'long' | 'short'): [string, number][] {
  // Later ones win. Short names are too like other languages' words, weekdays among them, to be tried blindly.
  const locales = [
    ...(style === 'long' ? OTHER_LANGUAGES : []),
    'en',
    navigator.language,
    document.documentElement.lang,
  ];
  const key = `${style} ${locales}`;
  const names = knownNames.get(key) ?? locales.flatMap((locale) => namesIn(locale, style));
  knownNames.set(key, names);
  return names;
}

function monthIn(text: string): { year: number; month: number } | undefined {
  const numeric = /\b([12]\d{3})\s*[年년/.-]\s*(\d{1,2})(?!\d)/.exec(text);
  if (numeric && Number(numeric[2]) <= 12) return { year: Number(numeric[1]), month: Number(numeric[2]) };
  const year = /(?<!\d)[12]\d{3}(?!\d)/.exec(text)?.[0];
  const words: string[] = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  for (const style of ['long', 'short'] as const) {
    const names = new Map(monthNames(style));
    const month = words.map((word) => names.get(word)).find(Boolean);
    if (year && month) return { year: Number(year), month };
  }
  return undefined;
}

/** The month and the year may be in lists or fields of their own. */
function headingText(area: Element): string {
  const fields = queryAll('select, input[type=number]', area).filter(isVisible);
  const values = fields.map((field) =>
    field instanceof HTMLSelectElement ? field.selectedOptions[0]?.label : (field as HTMLInputElement).value,
  );
  return squash(`${values.join(' ')} ${textOf(area)}`);
}

function monthOf(grid: Element, middleDay: Element): ReturnType<typeof monthIn> {
  const labels = lineage(middleDay)
    .slice(0, 3)
    .flatMap((at) =>
      ['aria-label', 'title', 'data-date', 'data-day', 'datetime'].map((name) => at.getAttribute(name) ?? ''),
    );
  // Some count months from 0 in such attributes, but never in a padded one.
  const stated = labels
    .filter((label) => /\p{L}{3}|^\d{4}-\d\d-\d\d/u.test(label))
    .map(monthIn)
    .find(Boolean);
  if (stated) return stated;
  for (const area of lineage(grid).slice(0, LEVELS)) {
    const found = monthIn(headingText(area));
    if (found) return found;
  }
  return undefined;
}

export function calendarAround(element: Element): Calendar | undefined {
  const grid = lineage(element)
    .slice(0, LEVELS)
    .find((at) => (at.textContent?.length ?? 0) < 2000 && numbersIn(at).length >= 28);
  // Week numbers are marked up differently from days.
  const groups = grid
    ? Map.groupBy(
        numbersIn(grid),
        (at) => `${at.localName} ${lineage(at).length} ${/week-?n|wk/i.test(`${at.getAttribute('class')}`)}`,
      )
    : undefined;
  const days = [...(groups?.values() ?? [])].sort((a, b) => b.length - a.length)[0] ?? [];
  const first = days.findIndex((day) => Number(ownText(day)) === 1);
  const run = days.slice(first, first + 28);
  if (
    !grid ||
    first < 0 ||
    days.length > 42 ||
    run.length < 28 ||
    run.some((day, index) => Number(ownText(day)) !== index + 1)
  )
    return undefined;
  const month = monthOf(grid, run[14] as Element);
  return month && { grid, ...month, days, first };
}

/** The date of the day that was clicked, if that is what it is. */
export function dateAt(hit: Element): { date: string; grid: Element } | undefined {
  if (!/^\d{1,2}\b/.test(squash(hit.textContent)) || squash(hit.textContent).length > 20) return undefined;
  const calendar = calendarAround(hit);
  const index = calendar?.days.findIndex((day) => hit.contains(day) || day.contains(hit)) ?? -1;
  return calendar && index >= 0
    ? { date: isoDate(calendar.year, calendar.month, index - calendar.first + 1), grid: calendar.grid }
    : undefined;
}

/** Those in a pop-up go before any that are always on the page. `which` says which of those is meant. */
export function openCalendars(which?: ElementTarget): Calendar[] {
  const all = numbersIn(document).flatMap((at) => (ownText(at) === '20' && calendarAround(at)) || []);
  const floating = all.filter(({ grid }) => popupAround(grid));
  const shown = floating.length > 0 ? floating : all;
  const hadRivals = which?.fingerprint.toldBy !== undefined || which?.fingerprint.twins !== undefined;
  if (!which || (!hadRivals && new Set(shown.map(({ grid }) => wholeCalendar(grid))).size <= 1)) return shown;
  const found = find(which);
  return shown.filter(({ grid }) => found.found === 'one' && lineage(grid).includes(found.element));
}

export function dayElement(date: string, which?: ElementTarget): Element | undefined {
  const [year, month, day = 0] = date.split('-').map(Number);
  const [calendar, ...others] = openCalendars(which).filter((each) => each.year === year && each.month === month);
  // While one month slides out and the next slides in, both stand under the same heading.
  return calendar && others.length === 0 ? calendar.days[calendar.first + day - 1] : undefined;
}

function turnButtonIn(area: Element, direction: 'next' | 'previous'): Element | undefined {
  const words = (at: Element): string[] => [
    ownText(at),
    ...['aria-label', 'title', 'class', 'data-action', 'name'].map((name) => at.getAttribute(name) ?? ''),
  ];
  return queryAll('*', area).find((at) => {
    const says = words(at);
    return (
      says.some((text) => TURN_WORDS[direction].test(text)) &&
      !OTHER_TURN_WORDS.test(`${says} ${words(at.parentElement ?? at)[1]}`) &&
      !/\d/.test(at.textContent ?? '') &&
      isVisible(at)
    );
  });
}

/** The days with their heading and buttons: what stays when the month is turned. */
export function wholeCalendar(grid: Element): Element {
  return (
    lineage(grid)
      .slice(0, LEVELS)
      .find((area) => turnButtonIn(area, 'next')) ?? grid
  );
}

export function turnButton(direction: 'next' | 'previous', which?: ElementTarget): Element | undefined {
  const [calendar] = openCalendars(which);
  for (const area of calendar ? lineage(calendar.grid).slice(0, LEVELS) : []) {
    const button = turnButtonIn(area, direction);
    if (button) return button;
  }
  return undefined;
}

/** What the page showed before an action of the recording, and what it said afterwards. */
import { isSameSite } from '../browser/traffic';
import type { Answer } from '../changes/answer';
import type { Entry, Journal } from './journal';
import type { Observed } from './observe';

/** A gesture and its report of the page are no further apart than this. */
const SAME_GESTURE_MS = 1500;
/** A page that has said nothing this long after the site's answer says nothing. */
const SILENCE_MS = 300;

export interface Hearing extends Omit<Answer, 'writes'> {
  /** The person stayed until the page had answered. */
  isWhole: boolean;
}

function valuesOf({ deed }: Entry): string[] {
  if (deed.kind === 'type' || deed.kind === 'choose') return [deed.value].flat();
  if (deed.kind === 'upload') return deed.names;
  return 'choice' in deed && deed.choice?.option?.text ? [deed.choice.option.text] : [];
}

/** `end`: when the next action began, or now. */
export function hearingOf(
  { entry, effects, exchanges, downloaded }: Observed,
  end: number,
  journal: Journal,
  sites: string[],
): Hearing {
  const earlier = journal.entries.filter((each) => !each.void && each.at <= entry.at);
  const typed = earlier.flatMap(({ id, deed }) =>
    deed.kind === 'type' && !deed.field.secret ? [[id, deed.value]] : [],
  );
  const reports = journal.lines.filter(
    ({ tab, origin }) => tab === entry.tab && URL.canParse(origin) && isSameSite(origin, sites),
  );
  const distance = ({ at }: { at: number }): number => Math.abs(at - entry.at);
  const [start] = reports
    .filter((report) => report.when === 'before' && distance(report) < SAME_GESTURE_MS)
    .sort((a, b) => distance(a) - distance(b));
  const later = start ? reports.slice(reports.indexOf(start) + 1) : [];
  const next = later.findIndex(({ when, at }) => when === 'before' || at > end);
  const since = later.slice(0, next < 0 ? undefined : next);
  const answeredAt = Math.max(entry.at, ...exchanges.map(({ answeredAt = Infinity }) => answeredAt));
  const hasAnswered =
    effects.page === 'load'
      ? since.some(({ when }) => when === 'loaded')
      : end - answeredAt > SILENCE_MS || since.some(({ at }) => at > answeredAt);
  const staysInTab = effects.page !== 'close' && effects.page !== 'tab' && !downloaded;
  const isGesture = entry.deed.kind === 'click' || (entry.deed.kind === 'press' && /Enter$/.test(entry.deed.key));
  return {
    before: start?.lines ?? [],
    after: since.flatMap(({ lines }) => lines),
    values: earlier.flatMap(valuesOf),
    typed: Object.fromEntries(typed),
    isWhole: start !== undefined && isGesture && staysInTab && hasAnswered,
  };
}

/** Dropping what a person does on the way to a step: clicks that only focus, keys that do nothing, corrections. */
import { asBackground } from '../../shared/target';
import type { Subject } from '../page/protocol';
import { isClickOrKey, subjectOf } from './journal';
import type { Observed } from './observe';

/** A list may go on drawing rows for this long after a scroll. */
const REDRAW_MS = 2000;

export function hadEffect({ effects, reacted, downloaded }: Observed): boolean {
  return reacted || downloaded === true || hadLastingEffect(effects);
}

function hadLastingEffect({ page, requests, dialogs, socket }: Observed['effects']): boolean {
  return page !== undefined || requests !== undefined || dialogs !== undefined || socket === true;
}

/** Whether what the page does now still answers a scroll. A scroll in a list that a click opened leaves that list to be closed. */
function isRedrawing({ entry }: Observed, earlier: Observed[]): boolean {
  const scroll = earlier.at(-1)?.entry;
  if (scroll?.deed.kind !== 'scroll' || entry.at - scroll.at > REDRAW_MS) return false;
  const before = earlier.findLast((other) => other.entry.deed.kind !== 'scroll');
  return !(scroll.deed.subject && before?.entry.deed.kind === 'click' && !before.effects.page);
}

/** A click on a heading straight after typing is a way out of the field. */
function leavesField({ entry: { deed } }: Observed, earlier: Observed[]): boolean {
  return (
    deed.kind === 'click' &&
    deed.subject.nature === 'blank' &&
    !deed.count &&
    !deed.button &&
    !deed.subject.row &&
    deed.subject.target.fingerprint.role === 'heading' &&
    earlier.at(-1)?.entry.deed.kind === 'type'
  );
}

/** Where the page answered the leaving of a field, the click stays, but not what it happened to land on. */
function withoutAim(item: Observed, earlier: Observed[]): Observed {
  const { deed } = item.entry;
  if (deed.kind !== 'click' || item.effects.page || !leavesField(item, earlier))
    return { ...item, entry: { ...item.entry } };
  const subject = { ...deed.subject, target: asBackground(deed.subject.target) };
  return { ...item, entry: { ...item.entry, deed: { ...deed, subject } } };
}

function isNoise(item: Observed, next: Observed | undefined, earlier: Observed[]): boolean {
  const { deed } = item.entry;
  const nextDeed = next?.entry.deed;
  const entersValueNext = /^(type|choose|check|pick|date)$/.test(nextDeed?.kind ?? '');
  switch (deed.kind) {
    case 'type':
      return deed.unchanged;
    case 'click': {
      const { nature, key, target } = deed.subject;
      const nextSubject = next && subjectOf(next.entry);
      const leadsIntoField = nextSubject?.key === key && /^(type|click|press|pick|date)$/.test(nextDeed?.kind ?? '');
      if (nature === 'field') return item.effects.page === undefined && (leadsIntoField || !hadEffect(item));
      const isLabelOfNext =
        target.fingerprint.tag === 'label' &&
        entersValueNext &&
        nextSubject?.target.fingerprint.name === target.fingerprint.name;
      if (isLabelOfNext) return true;
      if (nature !== 'blank' || hadLastingEffect(item.effects)) return false;
      if (target.background && isRedrawing(item, earlier)) return true;
      if (leavesField(item, earlier)) return !item.reacted || entersValueNext;
      // Two clicks select a word, and a third its paragraph.
      const previous = earlier.at(-1)?.entry.deed;
      const selects = deed.count ?? (previous?.kind === 'click' && previous.subject.key === key && previous.count);
      if (selects) return !item.reacted;
      // Plain text may be a button that shows nothing. With a number in it, or with nothing to follow, it is not.
      const mayBeButton = /^\D{1,40}$/.test(target.fingerprint.name ?? '') && next !== undefined;
      return !item.reacted && !mayBeButton;
    }
    case 'press':
      if (/Enter$/.test(deed.key)) return false;
      // A dropdown or a calendar that stays open would cover what comes next.
      if (deed.key === 'Escape' && /^(pick|date)$/.test(earlier.at(-1)?.entry.deed.kind ?? '')) return false;
      // Moving on to the next field leaves this one just as Tab does.
      if (/^(Shift\+)?Tab$/.test(deed.key))
        return (
          !hadLastingEffect(item.effects) &&
          (entersValueNext || nextDeed?.kind === 'press' || nextDeed?.kind === 'click' || !item.reacted)
        );
      return !hadEffect(item) && deed.subject?.nature !== 'field';
    case 'drag':
      return deed.subject.target.fingerprint.tag !== 'canvas' && item.effects.lagMs === undefined;
    default:
      return false;
  }
}

/** A form that comes back with a complaint is a new document with the same fields. */
function isSameField(a: Subject, b: Subject): boolean {
  const marks = ({ target: { label, locators } }: Subject): string =>
    JSON.stringify([label, locators.filter(({ by }) => by === 'attribute')]);
  return a.key === b.key || (a.key.split('-')[0] !== b.key.split('-')[0] && marks(a) === marks(b));
}

/** Whether the field is typed in again before anything is done with its text. */
function isRetyped(items: Observed[], index: number): boolean {
  const own = items[index]?.entry.deed;
  if (own?.kind !== 'type' || own.field.type === 'editor') return false;
  for (const { entry, effects } of items.slice(index + 1)) {
    const { deed } = entry;
    if (deed.kind === 'type' && isSameField(deed.subject, own.subject)) {
      // What was added to the first text is part of it.
      if (deed.append && own.append && (deed.inserted || own.inserted)) return false;
      if (deed.inserted) entry.deed = { ...deed, value: deed.inserted.whole, append: false, inserted: undefined };
      else if (deed.append) entry.deed = { ...deed, value: own.value + deed.value, append: own.append };
      return true;
    }
    if (!/^(type|choose|check|scroll)$/.test(deed.kind) || effects.page) return false;
  }
  return false;
}

/** A form that the site turned down, and that the person then corrected and sent again. Replayed, it would be sent twice. */
function isFailedAttempt({ entry, exchanges }: Observed, later: Observed[]): boolean {
  const wasRefused = exchanges.some(
    ({ method, status = 0 }) => method !== 'GET' && (status === 400 || status === 409 || status === 422),
  );
  const sendsAgain = (other: Observed): boolean =>
    other.exchanges.some(({ method, url }) => method !== 'GET' && exchanges.some((first) => first.url === url));
  return isClickOrKey(entry.deed) && wasRefused && later.some(sendsAgain);
}

export function dropNoise(observed: Observed[]): Observed[] {
  // From the end, so that each item is judged by the next one that stays.
  const kept: Observed[] = [];
  for (const [index, item] of [...observed.entries()].reverse()) {
    const earlier = observed.slice(0, index);
    if (!isNoise(item, kept[0], earlier) && !isFailedAttempt(item, kept)) kept.unshift(withoutAim(item, earlier));
  }
  return kept.filter((_, index) => !isRetyped(kept, index));
}

/** Dropping what a person does on the way to a step: clicks that only focus, keys that do nothing, corrections. */
import { subjectOf } from './journal';
import type { Observed } from './observe';

export function hadEffect({ effects, reacted, downloaded }: Observed): boolean {
  return reacted || downloaded === true || hadLastingEffect(effects);
}

function hadLastingEffect({ page, requests, dialogs, socket }: Observed['effects']): boolean {
  return page !== undefined || requests !== undefined || dialogs !== undefined || socket === true;
}

function isNoise(item: Observed, next: Observed | undefined): boolean {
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
      // Plain text may be a button that shows nothing. With a number in it, or with nothing to follow, it is not.
      const mayBeButton = /^\D{1,40}$/.test(target.fingerprint.name ?? '') && next !== undefined;
      return !item.reacted && !mayBeButton;
    }
    case 'press':
      if (/Enter$/.test(deed.key)) return false;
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

/** Whether the field is typed in again before anything is done with its text. */
function isRetyped(items: Observed[], index: number): boolean {
  const own = items[index]?.entry.deed;
  if (own?.kind !== 'type' || own.field.type === 'editor') return false;
  for (const { entry } of items.slice(index + 1)) {
    const { deed } = entry;
    if (deed.kind === 'type' && deed.subject.key === own.subject.key) {
      // What was added to the first text is part of it.
      if (deed.append) entry.deed = { ...deed, value: own.value + deed.value, append: own.append };
      return true;
    }
    if (!/^(type|choose|check|scroll)$/.test(deed.kind)) return false;
  }
  return false;
}

export function dropNoise(observed: Observed[]): Observed[] {
  // From the end, so that each item is judged by the next one that stays.
  const kept: Observed[] = [];
  for (const item of observed.toReversed()) {
    if (!isNoise(item, kept[0])) kept.unshift({ ...item, entry: { ...item.entry } });
  }
  return kept.filter((_, index) => !isRetyped(kept, index));
}

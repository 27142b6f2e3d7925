/** Which of an overlay's controls consents to least. */
import { ALL, type Intent } from './intents';
import { plain } from './stems';

/** From the most wanted to the least. `save` first switches off all that is optional. */
export const MOVES = ['reject', 'save', 'settings', 'close', 'accept'] as const;
export type Move = (typeof MOVES)[number];

export interface Option {
  label: string;
  intent?: Intent;
  isLink: boolean;
  /** It has been pressed, and is still there. */
  isUsed: boolean;
}

export interface Situation<T extends Option> {
  options: T[];
  isConsent: boolean;
  /** It is a page of its own, so its links lead nowhere that the task could be lost from. */
  isPage: boolean;
  hasToggles: boolean;
  hasFields: boolean;
  /** The moves made so far, also on pages before this one. */
  made: Move[];
}

export interface Choice<T> {
  move: Move;
  /** Several only where each purpose has its own “Deny”. */
  options: T[];
}

export function choose<T extends Option>(situation: Situation<T>): Choice<T> | undefined {
  const { options, isConsent, isPage, hasToggles, hasFields, made } = situation;
  const offered = (...intents: Intent[]): T[] =>
    intents.flatMap((wanted) => options.filter(({ intent }) => intent === wanted));
  const fresh = (...intents: Intent[]): T[] =>
    offered(...intents)
      .filter(({ isUsed }) => !isUsed)
      .sort((a, b) => Number(a.isLink) - Number(b.isLink));
  const first = (move: Move, [option]: T[]): Choice<T> | undefined => option && { move, options: [option] };
  if (!isConsent) {
    if (isPage) return first('close', fresh('later'));
    return (
      first('close', fresh('later', 'close', 'reject')) ?? first('close', hasFields || hasToggles ? [] : fresh('ok'))
    );
  }

  const refusals = fresh('reject', 'later');
  const hasRefused = offered('reject', 'later').some(({ isUsed }) => isUsed);
  if (refusals.length > 0 && !hasRefused) {
    const ofAll = refusals.find(({ label }) => ALL.test(plain(label)));
    const alike = refusals.filter(({ label, isLink }) => label === refusals[0]?.label && !isLink);
    return ofAll || alike.length < 2 ? first('reject', ofAll ? [ofAll] : refusals) : { move: 'reject', options: alike };
  }
  // With nothing to switch off, “Save” or “Confirm” may well agree to everything.
  const saves = hasToggles ? fresh('save', 'ok') : hasRefused || made.includes('settings') ? fresh('save') : [];
  if (saves.length > 0) return first('save', saves);
  // An answer that has not been taken must not be overwritten by another.
  if (hasRefused || offered('save').some(({ isUsed }) => isUsed)) return undefined;
  const isAnswered = made.includes('reject') || made.includes('save');
  const ways = [
    ...fresh('settings').filter(({ isLink }) => isPage || !isLink),
    ...fresh('more').filter(({ isLink }) => !isLink),
  ];
  if (ways.length > 0 && !isAnswered && !made.includes('settings')) return first('settings', ways);
  const closing =
    first('close', fresh('close')) ??
    (isAnswered && offered('accept').length === 0 ? first('close', fresh('ok')) : undefined);
  const isMereNotice = !isAnswered && !hasToggles && offered('settings', 'pay', 'close').length === 0;
  return closing ?? (isMereNotice ? first('accept', fresh('ok', 'accept')) : undefined);
}

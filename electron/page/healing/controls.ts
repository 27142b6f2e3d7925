/** Finding a link, a button or a field that is no longer as it was recorded. */
import type { Clue, Fingerprint, Traits } from '../../../shared/target';
import { areInterchangeable, CLUES } from '../clues';
import { fold, queryAll } from '../dom';
import { innermost } from '../find';
import { isShown } from '../naming';
import { belongsElsewhere, isInRecordedRow } from './belonging';
import { type Candidate, candidatesFrom, isShownOrInRow, kinOf, mayShareWords } from './candidates';
import { type Circumstances, clearWinner, hasWords, ranked, type Scored, wordingOf } from './scoring';
import { isMatch, likeness } from './wording';

/** More than this many with the same words are a list that is too long to weigh. */
export const MOST_CANDIDATES = 400;

/** The recorded id is on an element that now means something else, so the target has not merely moved. */
function isRepurposed({ attributes }: Fingerprint, all: Candidate[], matching: Candidate[]): boolean {
  const bearers = ['id', 'data-testid'].flatMap((name) => {
    const value = attributes[name];
    const found = value ? queryAll(`[${name}="${CSS.escape(value)}"]`) : [];
    return found.length === 1 ? found : [];
  });
  const isAmong = (candidates: Candidate[]): boolean => candidates.some(({ element }) => bearers.includes(element));
  return isAmong(all) && !isAmong(matching);
}

/** For a fingerprint that knows of look-alikes and not what they were like: what told them apart must still hold. */
function isToldApart({ element, traits }: Candidate, fingerprint: Fingerprint, hasCompany: boolean): boolean {
  const agrees = (key: 'section' | 'nearby'): boolean =>
    fold(fingerprint[key] ?? '') === fold(traits[key] ?? '') ||
    isMatch(likeness(fingerprint[key] ?? '', traits[key] ?? ''));
  const holds = (clue: Clue): boolean => {
    if (clue === 'row') return true;
    if (clue === 'section' || clue === 'nearby') return agrees(clue);
    const isNamed = Object.entries(fingerprint.attributes).some(
      ([name, value]) => !/^(type|placeholder|href)$/.test(name) && traits.attributes[name] === value,
    );
    return CLUES[clue](element, fingerprint) || isNamed || (hasCompany && agrees('section') && agrees('nearby'));
  };
  return (fingerprint.toldBy ?? []).every(holds);
}

function withoutRepeats(scored: Scored<Candidate>[]): Scored<Candidate>[] {
  const [best] = scored;
  return scored.filter(
    (each) => each === best || !best || !areInterchangeable([best.candidate.element, each.candidate.element]),
  );
}

export function controlsLike(fingerprint: Traits, counts: (element: Element) => boolean): Candidate[] {
  const elements = kinOf(fingerprint, true, mayShareWords(fingerprint)).filter(counts);
  return elements.length > MOST_CANDIDATES ? [] : candidatesFrom(elements, fingerprint);
}

export function healControl(fingerprint: Fingerprint, circumstances: Circumstances): Element | 'none' | 'many' {
  // Only their order told them apart, and a redesign keeps no promise about that.
  if (fingerprint.twins) return 'none';
  const needsRow = fingerprint.toldBy?.includes('row') === true;
  const key = needsRow ? fold(fingerprint.row?.[0] ?? '').replace(/\s/g, '') : '';
  const isNearKey = (element: Element | null, levels = 8): boolean =>
    element !== null &&
    levels > 0 &&
    element.childElementCount < 100 &&
    (fold(element.textContent ?? '')
      .replace(/\s/g, '')
      .includes(key) ||
      isNearKey(element.parentElement, levels - 1));
  const all = controlsLike(
    fingerprint,
    needsRow ? (element) => isShownOrInRow(element) && isNearKey(element) : isShown,
  );
  const worded = hasWords(fingerprint)
    ? all.filter(({ traits }) => isMatch(wordingOf(fingerprint, traits, circumstances)))
    : all;
  if (isRepurposed(fingerprint, all, worded)) return 'none';
  const elements = innermost(worded.map(({ element }) => element));
  const twins = hasWords(fingerprint) ? elements : [];
  const hasCompany = elements.length > 1;
  const isKnown = (fingerprint.rivals?.length ?? 0) > 0;
  const possible = worded.filter(
    (candidate) =>
      elements.includes(candidate.element) &&
      (!needsRow || isInRecordedRow(candidate.element, fingerprint, twins)) &&
      (isKnown || isToldApart(candidate, fingerprint, hasCompany)) &&
      !belongsElsewhere(candidate.element, fingerprint),
  );
  const scored = ranked(fingerprint, possible, circumstances).map(({ candidate, score }) => ({
    candidate,
    score: score + (fingerprint.row && CLUES.row(candidate.element, fingerprint) ? 2 : 0),
  }));
  const winner = clearWinner(withoutRepeats(scored.sort((a, b) => b.score - a.score)), circumstances.isStrict);
  return typeof winner === 'string' ? winner : winner.element;
}

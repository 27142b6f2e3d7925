/** Noting, while recording, the elements that healing could later mistake for the target. */
import type { Fingerprint, Traits } from '../../../shared/target';
import { areInterchangeable } from '../clues';
import { isShown } from '../naming';
import { rowAround } from '../repeats';
import { candidatesFrom, kinOf, mayShareWords, pageTopic } from './candidates';
import { scoreOf } from './scoring';
import { isContainer, MOST_RIVALS, uncaptionedKin } from './values';

/** Recording must stay quick on a large page. */
const MOST_COMPARED = 20;

export function rivalsOf(element: Element, fingerprint: Fingerprint): Traits[] | undefined {
  const isValue = fingerprint.name === undefined;
  if (isValue && (fingerprint.nearby || isContainer(element))) return undefined;
  const around = fingerprint.row && rowAround(element);
  // Its counterparts in other rows are told apart by their rows.
  const otherRows = new Set(around ? around.rows.filter((row) => row !== around.row) : []);
  const isInOtherRow = (other: Element | null): boolean =>
    other !== null && (otherRows.has(other) || isInOtherRow(other.parentElement));
  const kin = (isValue ? uncaptionedKin(fingerprint) : kinOf(fingerprint, false, mayShareWords(fingerprint))).filter(
    (other) => !other.contains(element) && !element.contains(other) && !isInOtherRow(other),
  );
  const away = (other: Element): number => Math.abs(other.getBoundingClientRect().y + scrollY - fingerprint.box.y);
  const nearest = kin
    .filter((other) => isShown(other) && !areInterchangeable([element, other]))
    .map((other) => ({ other, away: away(other) }))
    .sort((a, b) => a.away - b.away)
    .slice(0, MOST_COMPARED)
    .map(({ other }) => other);
  const circumstances = { isStrict: false, topic: pageTopic() };
  return candidatesFrom(nearest, fingerprint)
    .map(({ traits }) => ({ traits, score: scoreOf(fingerprint, traits, circumstances) ?? 0 }))
    .filter(({ traits, score }) => score >= 2 || (isValue && fingerprint.tag === 'h1' && traits.role === 'heading'))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_RIVALS)
    .map(({ traits }) => ({ ...traits }));
}

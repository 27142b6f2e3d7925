/** Finding the list whose entry a target picks: by an input's value, or by its place. */
import type { ElementTarget, Held } from '../../../shared/target';
import { holdsWord } from '../../../shared/words';
import { fold } from '../dom';
import { innermost, peersOf } from '../find';
import { isShown, nameOf } from '../naming';
import { followsNothingFound, nothingFoundTexts } from '../reading/emptiness';
import { rowAround } from '../repeats';
import { entryAround, rowParts } from '../row-parts';
import { belongsElsewhere } from './belonging';
import { type Candidate, candidatesFrom, isShownOrInRow, kinOf } from './candidates';
import { controlsLike, MOST_CANDIDATES } from './controls';
import { type Circumstances, clearWinner, likenessPoints, type Scored, scoreOf } from './scoring';
import { isMatch, likeness } from './wording';

type Holds = Held & { text: string };

const isMarkup = (part: string): boolean => /^[a-z\d-]*[.[>]|^(a|li|)$/.test(part);
const lastTag = (part: string): string => /([a-z\d-]*)[^>]*$/.exec(part)?.[1] ?? '';

/** The parts of the entry that hold the value and answer to the recorded ones. */
export function partsHolding(element: Element, { text, parts }: Holds, topic: string): string[] {
  const entry = entryAround(element);
  const all = entry ? rowParts(entry) : [];
  const isRecorded = (part: string): boolean =>
    parts?.some((recorded) => {
      if (all.some((each) => each.part === recorded)) return recorded === part;
      if (!isMarkup(recorded)) return !isMarkup(part) && isMatch(likeness(recorded, part, topic));
      // A card's markup says little, so the value must be the only one of its sort: an order may name another.
      const isOnlyNumber =
        !/\d/.test(text) || all.filter((each) => shapeOfText(each.text) === shapeOfText(text)).length < 2;
      return isMarkup(part) && isOnlyNumber && (all[0]?.part === part || lastTag(recorded) === lastTag(part));
    }) ?? true;
  return [
    ...new Set(
      all.filter((each) => holdsWord(fold(each.text), fold(text)) && isRecorded(each.part)).map(({ part }) => part),
    ),
  ];
}

function shapeOfText(text: string): string {
  return fold(text).replace(/\d+/g, '0');
}

/** Its name is data, so it must agree in the rest, and lead where the recorded entry's neighbours did. */
function dataScore({ fingerprint, holds }: ElementTarget, { element, traits }: Candidate): number | undefined {
  const folder = (href: string): string => href.replace(/[^/]*\/?$/, '').replace(/\d+/g, '0');
  const [was, is] = [fingerprint.attributes.href, traits.attributes.href];
  const [section = '', sectionNow = ''] = [fingerprint.section, traits.section];
  // A heading may repeat the search. Under any other, the value is in another list, such as that of recent visits.
  const isEcho = holdsWord(sectionNow, holds?.text ?? '') || /\d/.test(section);
  const isElsewhere = section && sectionNow && !isEcho && !isMatch(likeness(section, sectionNow, section));
  if (isElsewhere || element.closest('nav, aside, footer, [role=navigation], [role=search]')) return undefined;
  const bare = { ...traits, attributes: { ...traits.attributes, href: '' }, nearby: undefined };
  const isInList = rowAround(element) !== undefined;
  const address = was && is ? (folder(was) === folder(is) ? 2 : -2) : 0;
  if (!isInList && address <= 0) return undefined;
  return likenessPoints(fingerprint, bare) + address + (holds ? 2 : 0) + (isInList ? 1 : -1);
}

/** One entry's element. The fresh target that is made of it then picks among the entries by the usual rules. */
export function healEntry(target: ElementTarget, circumstances: Circumstances): Element | 'none' | 'many' {
  const { fingerprint, holds, entry } = target;
  const isData = entry?.nameIsData === true || holds?.in === 'name';
  // The list is there as it was, or the site has answered that there is none: only the value is missing.
  const isAsRecorded = isData && peersOf(target).length > 0 && holds?.in !== 'row';
  if (isAsRecorded || nothingFoundTexts().some(({ isAboutSearch }) => isAboutSearch)) return 'none';
  const holdsValue = (element: Element): boolean =>
    !holds ||
    (holds.in === 'name'
      ? holdsWord(fold(nameOf(element)), fold(holds.text))
      : partsHolding(element, holds, circumstances.topic).length > 0);
  const wanted = holds?.in === 'name' ? fold(holds.text) : '';
  const mayHold = ({ textContent }: Element): boolean =>
    /\S/.test(textContent ?? '') && (!wanted || fold(textContent ?? '').includes(wanted));
  const kin = isData ? kinOf(fingerprint, true, mayHold).filter(isShown) : [];
  if (kin.length > MOST_CANDIDATES * 3) return 'none';
  const all = isData
    ? candidatesFrom(innermost(kin.filter(holdsValue)), fingerprint)
    : controlsLike(fingerprint, isShownOrInRow).filter(({ element }) => holdsValue(element));
  const kinds = new Map<string, Scored<Candidate>>();
  for (const candidate of all) {
    const { element, traits } = candidate;
    if (
      !entryAround(element) ||
      followsNothingFound(element) ||
      belongsElsewhere(element, { ...fingerprint, row: undefined })
    )
      continue;
    const score = isData
      ? dataScore(target, candidate)
      : scoreOf({ ...fingerprint, attributes: { ...fingerprint.attributes, href: '' } }, traits, circumstances);
    const kind = `${traits.shape.replace(/\.[^>[(]*(?=.*>)/g, '')} ${traits.column}`;
    const known = kinds.get(kind);
    if (score !== undefined)
      kinds.set(kind, { candidate: known?.candidate ?? candidate, score: Math.max(score, known?.score ?? score) });
  }
  const winner = clearWinner(
    [...kinds.values()].sort((a, b) => b.score - a.score),
    circumstances.isStrict,
  );
  return typeof winner === 'string' ? winner : winner.element;
}

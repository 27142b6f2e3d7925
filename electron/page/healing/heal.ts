/** From a target that is not found as it was recorded, to a fresh one for the same element. */
import type { Reading } from '../../../shared/reading';
import type { ElementTarget } from '../../../shared/target';
import { holdsWord } from '../../../shared/words';
import { areInterchangeable } from '../clues';
import { describe } from '../describe';
import { find } from '../find';
import { includingHidden, isShown } from '../naming';
import { read, readFrom } from '../reading/read';
import { pageTopic } from './candidates';
import { healControl } from './controls';
import { healEntry, partsHolding } from './entries';
import { healList } from './lists';
import { testIdAttributeOf } from './traits';
import { healValue } from './values';
import { blankColumns } from './wholeness';

export interface HealOptions {
  /** The step changes something, or types a secret. */
  isStrict: boolean;
  reading?: Reading;
  /** The run's values. A heading that repeats one will differ in the next run. */
  values: string[];
}

export type Healed = { found: 'one'; target: ElementTarget; reading?: Reading } | { found: 'none' | 'many' };

function freshTarget(element: Element, old: ElementTarget, values: string[]): ElementTarget {
  const { fingerprint: was, holds, entry } = old;
  const { locators, fingerprint } = describe(element, {
    testIdAttribute: testIdAttributeOf(was),
    contentVaries: was.name === undefined,
  });
  const toldBy = fingerprint.toldBy?.filter(
    (clue) =>
      !((clue === 'section' || clue === 'nearby') && values.some((value) => holdsWord(fingerprint[clue] ?? '', value))),
  );
  fingerprint.toldBy = toldBy?.length ? toldBy : undefined;
  if (!holds) return { ...old, locators, fingerprint };
  // These are the person's own choice for the recorded value, which settles a tie.
  fingerprint.row = was.row;
  if (entry?.nameIsData || holds.in === 'name') fingerprint.name = was.name;
  const parts = holds.in === 'row' && holds.parts ? partsHolding(element, holds, pageTopic()) : undefined;
  return { ...old, locators, fingerprint, holds: { ...holds, parts } };
}

export function heal(target: ElementTarget, { isStrict, reading, values }: HealOptions): Healed {
  const { fingerprint, holds, place, background } = target;
  if (background) return { found: 'none' };
  const circumstances = { isStrict, topic: pageTopic() };
  if (reading && 'columns' in reading) {
    const list = healList(fingerprint, reading, circumstances);
    if (typeof list === 'string') return { found: list };
    const fresh = freshTarget(list.element, target, values);
    const [before, after] = [read(target, reading), read(fresh, list.reading)];
    // A record may simply lack a value.
    const isBetter =
      before.found !== 'one' || blankColumns(after, list.reading).length < blankColumns(before, reading).length;
    const isSure = isBetter && JSON.stringify(after) === JSON.stringify(readFrom(list.element, list.reading));
    return isSure ? { found: 'one', target: fresh, reading: list.reading } : { found: 'none' };
  }
  const element =
    holds || place
      ? healEntry(target, circumstances)
      : (fingerprint.name === undefined ? healValue : healControl)(fingerprint, circumstances);
  if (typeof element === 'string') return { found: element };
  const usual = find(target);
  if (usual.found === 'one' && (usual.element === element || areInterchangeable([element, usual.element])))
    return { found: 'none' };
  const fresh = freshTarget(element, target, values);
  // The step goes on by the usual rules, so these must lead to the same element.
  const found = isShown(element) ? find(fresh) : includingHidden(() => find(fresh));
  if (found.found !== 'one') return { found: found.found };
  const isSame = holds || place || found.element === element || areInterchangeable([element, found.element]);
  return isSame ? { found: 'one', target: fresh } : { found: 'none' };
}

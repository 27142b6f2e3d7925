/** Giving an imported target the fingerprint that a recording would have. */
import type { ElementTarget } from '../../../shared/target';
import { holdsWord } from '../../../shared/words';
import { describe } from '../describe';
import { find } from '../find';
import { takesValue } from '../naming';

/** Undefined unless the result leads to the same element, and would with other values than this run's. */
export function fingerprinted(target: ElementTarget, values: string[]): ElementTarget | undefined {
  const found = find(target);
  if (found.found !== 'one' || target.imported?.any) return undefined;
  const { element } = found;
  const { locators, fingerprint } = describe(element, { testIdAttribute: 'data-testid' });
  const varies = (text = ''): boolean => values.some((value) => value.length > 1 && holdsWord(text, value));
  const toldBy = fingerprint.toldBy?.filter(
    (clue) => !((clue === 'section' || clue === 'nearby') && varies(fingerprint[clue])),
  );
  const plain = { ...target, holds: undefined, locators, fingerprint: { ...fingerprint, toldBy } };
  const { holds } = target;
  const wasNamed = target.fingerprint.name !== undefined;
  const isData =
    holds?.in === 'name' ||
    (!wasNamed && varies(fingerprint.name)) ||
    fingerprint.row?.some((text) => varies(text)) ||
    (fingerprint.row !== undefined && !wasNamed && !takesValue(element));
  const nameIsData = holds?.in === 'name' || fingerprint.name !== target.fingerprint.name;
  const candidate = holds ? { ...plain, holds, entry: { nameIsData } } : isData ? undefined : plain;
  const again = candidate && find(candidate);
  return again?.found === 'one' && again.element === element ? candidate : undefined;
}

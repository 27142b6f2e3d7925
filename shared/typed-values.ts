/** From a page's texts to numbers, money and dates. */
import type { ValueType } from './value-types';

/** `language` is the page's own, as in its `lang` attribute. Undefined unless the texts leave no doubt. */
export function typeOfTexts(_texts: string[], _context: { label: string; language: string }): ValueType | undefined {
  return undefined;
}

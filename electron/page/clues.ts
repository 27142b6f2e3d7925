/** Comparing an element with a fingerprint. */
import type { Clue, Fingerprint } from '../../shared/target';
import { fold, textOf } from './dom';
import { likeness } from './healing/wording';
import { captionOf, nameOf, nearbyOf, roleOf, sectionOf, takesValue } from './naming';
import { hasTileCaption } from './reading/tiles';
import { rowAround, rowTexts } from './repeats';
import { isSameShape, shapeOf } from './shape';

/** Attributes that say what an element is like, not which one it is. */
const DESCRIPTIVE = ['type', 'href', 'placeholder', 'title'];
const EXAMPLE = /\b(e\.?g|for example|try|such as)\b|^\d|@|["“]/i;

function identity(fingerprint: Fingerprint): [string, string][] {
  return Object.entries(fingerprint.attributes).filter(([name]) => !DESCRIPTIVE.includes(name));
}

export function hasIdentity(element: Element, fingerprint: Fingerprint): boolean {
  const attributes = identity(fingerprint);
  return attributes.length > 0 && attributes.every(([name, value]) => element.getAttribute(name) === value);
}

/** It has an id, a field's name or an address that was recorded. A row's elements often share the first two with other rows. */
export function sharesIdentity(element: Element, fingerprint: Fingerprint): boolean {
  const { id, href } = fingerprint.attributes;
  if (fingerprint.row) return id !== undefined && element.getAttribute('id') === id;
  const isSame = ([name, value]: [string, string]): boolean => element.getAttribute(name) === value;
  return identity(fingerprint).some(isSame) || (href !== undefined && isSame(['href', href]));
}

/** In the order in which they are tried on look-alikes. */
export const CLUES: Record<Clue, (element: Element, fingerprint: Fingerprint) => boolean> = {
  row(element, { row }) {
    if (!row) return true;
    const around = rowAround(element);
    const texts = around ? rowTexts(around.row).map(fold) : [];
    return row.every((text) => texts.includes(fold(text)));
  },
  attributes: (element, fingerprint) => identity(fingerprint).length === 0 || hasIdentity(element, fingerprint),
  section: (element, { section }) => fold(sectionOf(element)) === fold(section ?? ''),
  nearby(element, { name, nearby, tileCaption }) {
    if (nearby && tileCaption) return hasTileCaption(element, nearby, tileCaption);
    return fold(name === undefined ? captionOf(element) : nearbyOf(element)) === fold(nearby ?? '');
  },
  shape: (element, { shape }) => shapeOf(element) === shape,
};

export const CLUE_ORDER = Object.keys(CLUES) as Clue[];

export function isSameKind(element: Element, { role, tag, attributes }: Fingerprint): boolean {
  if ((attributes.type === 'password') !== (element.getAttribute('type') === 'password')) return false;
  return roleOf(element) === role && (role !== '' || element.localName === tag);
}

/** Whether the element could be the recorded one, leaving its look-alikes aside. */
export function resembles(element: Element, fingerprint: Fingerprint): boolean {
  if (!isSameKind(element, fingerprint)) return false;
  const { name, nearby, attributes } = fingerprint;
  if (name) {
    const actual = nameOf(element);
    if (fold(actual) === fold(name)) return true;
    // An icon may show its words only under the pointer, where it was when recorded.
    if (
      !takesValue(element) &&
      element.matches('a, button') &&
      !textOf(element) &&
      likeness(name, actual) !== 'changed' &&
      fold(element.textContent ?? '') === fold(name)
    )
      return true;
    // A placeholder that is an example, or a hint beside a caption, is one that sites rotate.
    const isHint =
      EXAMPLE.test(name) ||
      (nearby !== undefined && CLUES.nearby(element, fingerprint) && likeness(name, actual) !== 'changed');
    return (
      isHint &&
      name === attributes.placeholder &&
      actual === element.getAttribute('placeholder') &&
      hasIdentity(element, fingerprint)
    );
  }
  if (name === '' && nameOf(element) !== '') return false;
  if (!hasIdentity(element, fingerprint) && !isSameShape(shapeOf(element), fingerprint.shape)) return false;
  // With no name, the words beside it are all that says what it is.
  return !nearby || (name !== undefined && !takesValue(element)) || CLUES.nearby(element, fingerprint);
}

/** Links to one address do the same thing, so it does not matter which is clicked. */
export function areInterchangeable(elements: Element[]): boolean {
  const [first] = elements;
  if (!(first instanceof HTMLAnchorElement) || !/^(?!#|javascript:)./i.test(first.getAttribute('href') ?? ''))
    return false;
  const markup = (link: Element): string =>
    JSON.stringify([
      (link as HTMLAnchorElement).href,
      link.getAttribute('onclick'),
      { ...(link as HTMLElement).dataset },
    ]);
  return elements.every((element) => markup(element) === markup(first));
}

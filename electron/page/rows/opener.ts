/** What opens a row: the counterpart of what the person clicked in the recorded one. */
import type { ElementTarget } from '../../../shared/target';
import { areInterchangeable, isSameKind, resembles } from '../clues';
import { closest, fold, queryAll } from '../dom';
import { includingHidden, nameOf } from '../naming';
import { columnOf } from '../row-parts';
import { isSameShape, shapeOf } from '../shape';

/** "View Acme" and "View Globex" do the same thing, and "Delete Globex" does not. */
function doesTheSame(element: Element, { fingerprint }: ElementTarget): boolean {
  const [verb, ...rest] = fold(fingerprint.name ?? '').split(' ');
  return resembles(element, fingerprint) || (rest.length > 0 && fold(nameOf(element)).startsWith(`${verb} `));
}

/** Undefined if the row has none, or two that are too alike. */
export function openerIn(row: Element, target: ElementTarget): Element | undefined {
  const { fingerprint, entry } = target;
  const isNamed = entry?.nameIsData === false;
  // Some rows show their buttons only under the pointer.
  let alike = includingHidden(() =>
    [row, ...queryAll(CSS.escape(fingerprint.tag), row)].filter(
      (element) => isSameKind(element, fingerprint) && (!isNamed || doesTheSame(element, target)),
    ),
  );
  const isInColumn = (element: Element): boolean => !!fingerprint.column && columnOf(element) === fingerprint.column;
  const isInPlace = (element: Element): boolean => isSameShape(shapeOf(element), fingerprint.shape);
  // Where the name is the row's own, only its place says that it is the same link.
  if (!isNamed) alike = alike.filter((element) => (fingerprint.column ? isInColumn(element) : isInPlace(element)));
  for (const clue of [isInColumn, isInPlace, (element: Element) => shapeOf(element) === fingerprint.shape]) {
    const narrowed = alike.length > 1 ? alike.filter(clue) : [];
    if (narrowed.length > 0) alike = narrowed;
  }
  // Any plain part of a row passes the click on to the row.
  const isPlain = !/link|button|checkbox|switch|menuitem/.test(fingerprint.role) && !isNamed;
  return alike.length === 1 || isPlain || areInterchangeable(alike) ? alike[0] : undefined;
}

/** False if the browser does not allow it. */
export function openBlankTab(): boolean {
  return window.open() !== null;
}

/** The address that a click on the element would open. */
export function linkOf(element: Element | undefined): string | undefined {
  const link = element && closest(element, 'a[href]:not([href="#"], [href=""], [data-method], [data-turbo-method])');
  return link instanceof HTMLAnchorElement && /^https?:$/.test(link.protocol) ? link.href : undefined;
}

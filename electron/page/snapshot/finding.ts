/** Elements that a snapshot has no line for: those that a selector names, and single words or cells. */
import { fold, isVisible, queryAll, textOf } from '../dom';
import { innermost } from '../find';
import { isShown } from '../naming';
import type { Listing } from './items';
import { itemOf, textItem } from './kinds';
import { numbered } from './numbers';

const MOST_FOUND = 50;

function listing(elements: Element[], firstFree: number): Listing {
  return numbered(
    elements.slice(0, MOST_FOUND).map((element) => itemOf(element) ?? textItem(element)),
    firstFree,
  );
}

function byPath(path: string): Element[] {
  const result = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index)).filter(
    (node) => node instanceof Element,
  );
}

/** CSS or XPath. Undefined if it is neither. */
export function bySelector(firstFree: number, selector: string): Listing | undefined {
  try {
    return listing((/^\(?\//.test(selector) ? byPath(selector) : queryAll(selector)).filter(isShown), firstFree);
  } catch {
    return undefined;
  }
}

export function byText(firstFree: number, text: string): Listing {
  const wanted = fold(text);
  const mayBe = ({ textContent }: Element): boolean =>
    (textContent?.length ?? 0) < text.length + 500 && fold(textContent ?? '').includes(wanted);
  const found = queryAll('*').filter((at) => mayBe(at) && isVisible(at) && fold(textOf(at)) === wanted);
  return listing(innermost(found), firstFree);
}

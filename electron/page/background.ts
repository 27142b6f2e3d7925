/** The empty parts of a page, which people click to close a menu or to leave a field. */
import type { ElementTarget } from '../../shared/target';
import { closest, isVisible, lineage, ownText, queryAll, textOf } from './dom';
import { actionableOf } from './naming';
import { isRow, rowAround } from './repeats';
import { isSameShape, queryCssPath, shapeOf } from './shape';

const LANDMARKS =
  'html, body, main, header, footer, aside, nav, [role=main], [role=banner], [role=contentinfo], [role=complementary]';
const LARGE = { width: 300, height: 150 };
/** A box with no more words than this, such as “Click to add a picture”, is known by them. */
const CAPTION_CHARS = 60;

export function isBackground(element: Element): boolean {
  if (!actionableOf(element).isBlank) return false;
  if (element.matches(LANDMARKS)) return true;
  if (ownText(element) || closest(element, 'svg, img, video, iframe') || lineage(element).some(isRow)) return false;
  const { width, height } = element.getBoundingClientRect();
  if (width < LARGE.width || height < LARGE.height) return false;
  if (width * height > (innerWidth * innerHeight) / 2) return true;
  const { length } = textOf(element);
  return (length === 0 || length > CAPTION_CHARS) && !rowAround(element);
}

/** The container that was clicked, whatever it holds now, or else the page. */
export function findBackground({ fingerprint: { tag, shape }, locators }: ElementTarget): Element {
  const alike = queryAll(CSS.escape(tag)).filter((at) => isVisible(at) && isSameShape(shapeOf(at), shape));
  const placed = (): Element[] => {
    try {
      return locators.flatMap((locator) => (locator.by === 'css' ? queryCssPath(locator.path) : []));
    } catch {
      return [];
    }
  };
  const found = alike.length > 1 ? placed().find((at) => alike.includes(at)) : alike[0];
  return found && actionableOf(found).isBlank ? found : document.documentElement;
}

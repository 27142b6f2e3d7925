/** A frame as a flat list of what it shows, in reading order, with open dialogs first. */
import { clip, drawnChildren, isReadable, isVisible, ownText, queryAll, squash, textOf } from '../dom';
import { DIALOGS, isShown } from '../naming';
import { TOOLBAR_TAG } from '../protocol';
import { ROWS } from '../repeats';
import type { Listing } from './items';
import { isControl, itemOf, LINE_HEIGHT, TEXT_CHARS, textItem, valueIn } from './kinds';
import { elementOf, numbered, type Unnumbered } from './numbers';
import { tellApart } from './telling-apart';

const MOST_ITEMS = 5000;
/** A row with more text than this lays a page out. */
const ROW_CHARS = 1000;
/** Of a field that is looked at by itself, so that its text can be added to. */
const VALUE_CHARS = 10_000;
const NEVER_SHOWN = `script, style, noscript, template, head, option, ${TOOLBAR_TAG}`;

interface Scope {
  /** An earlier line has said the text here: that of the whole `row`, or of this `line` only. */
  said?: 'row' | 'line';
  /** The text of the row or list item that it is in. */
  entry: string;
  /** The name of the dialog, form or menu that it is in. */
  part: string;
  isInControl?: boolean;
  isInMain?: boolean;
}

const isInline = (element: Element): boolean => /^(inline|contents)/.test(getComputedStyle(element).display);

/** The text that runs on in one line with the element's own. */
function lineOf(element: Element): string {
  const pieces = drawnChildren(element).map((child) => {
    if (child instanceof Text) return child.data;
    const runsOn = child instanceof Element && isInline(child) && isReadable(child) && !child.matches('br, button');
    return runsOn ? lineOf(child) : ' ';
  });
  return pieces.join('');
}

function rowItem(element: Element): Unnumbered | undefined {
  if (!element.matches(ROWS) || element.querySelector(ROWS)) return undefined;
  const cells = [...element.children].filter(isReadable).map(textOf);
  const text = cells.some(Boolean) ? cells.join(' | ') : '';
  return text.length > ROW_CHARS ? undefined : textItem(element, text, 'row');
}

function namesItsField(element: Element): boolean {
  return element instanceof HTMLLabelElement && element.control !== null && isShown(element.control);
}

class Outline {
  readonly items: Unnumbered[] = [];
  private readonly seen = new Set<Element>();
  private heading = '';

  walk(element: Element, outer: Scope): void {
    if (this.items.length >= MOST_ITEMS || this.seen.has(element) || element.matches(NEVER_SHOWN)) return;
    this.seen.add(element);
    const isInput = element.matches('input, select, textarea');
    if (isInput ? !isShown(element) || element.matches('[type=hidden]') : !isReadable(element)) return;
    const scope = { ...outer };
    if (scope.said === 'line' && !isInline(element)) scope.said = undefined;
    if (element.matches(`${ROWS}, li, article, [role=listitem]`) && (element.textContent?.length ?? 0) < ROW_CHARS * 5)
      scope.entry = clip(textOf(element), TEXT_CHARS);
    const item = this.itemFor(element, scope);
    if (item) this.add(item, scope);
    if (namesItsField(element)) scope.said = 'row';
    if (isInput || element.matches('svg, iframe, frame') || item?.nature === 'field') return;
    for (const child of drawnChildren(element)) if (child instanceof Element) this.walk(child, scope);
  }

  private itemFor(element: Element, { said, isInControl }: Scope): Unnumbered | undefined {
    if (isInControl && !isControl(element) && said) return undefined;
    const item = rowItem(element) ?? itemOf(element);
    if (item && !isShown(element)) return undefined;
    if (item && (item.nature !== 'part' || item.role === 'frame')) return item;
    if (said || namesItsField(element) || !/[\p{L}\p{N}]/u.test(ownText(element))) return item;
    const text = textItem(element, squash(lineOf(element)));
    // An alert or a form may hold words that no element inside it does.
    return item ? { ...item, value: text.name } : text;
  }

  private add(item: Unnumbered, scope: Scope): void {
    const { element, role, name, nature } = item;
    if (role === 'heading') this.heading = name;
    if (role === 'main') scope.isInMain = true;
    this.items.push({ ...item, around: `${scope.entry} ${scope.part} ${this.heading}`, isInMain: scope.isInMain });
    if (nature === 'part') Object.assign(scope, { part: `${role} ${name}`, said: item.value ? 'line' : scope.said });
    else if (nature === 'text') scope.said = role === 'text' ? 'line' : 'row';
    else {
      // A card or a menu can be clickable as a whole, and its entries are still told one by one.
      const hasEntries = role === 'clickable' && element.childElementCount > 1 && textOf(element).includes(' ');
      const isLong = hasEntries && element.getBoundingClientRect().height > LINE_HEIGHT;
      Object.assign(scope, { isInControl: true, said: isLong ? scope.said : 'row' });
    }
  }
}

/** With `rootId`, only that element and what is in it. */
export function snapshot(firstFree: number, rootId?: number): Listing {
  const dialogs = queryAll(DIALOGS).filter(isVisible).reverse();
  const roots = rootId === undefined ? [...dialogs, document.body ?? document.documentElement] : [elementOf(rootId)];
  const outline = new Outline();
  for (const root of roots) if (root) outline.walk(root, { entry: '', part: '' });
  const [first] = outline.items;
  if (first?.value && first.element === roots[0])
    first.value = clip(valueIn(first.element) ?? first.value, VALUE_CHARS);
  tellApart(outline.items);
  return { ...numbered(outline.items, firstFree), isCut: outline.items.length >= MOST_ITEMS };
}

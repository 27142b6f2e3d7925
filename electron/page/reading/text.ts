/** What a result's element shows to people. Stricter than `isReadable`, since a model will read what is returned. */
import { wholeAddress } from '../../../shared/links';
import { drawnChildren, drawnLineage, isReadable, isVisible, squash } from '../dom';
import { fieldValue, isChecked, isField, isToggle } from '../naming';
import { isSecretField } from '../secrets';
import { markBetween, withCents } from './raised';

const ICON_FONT = /^[^,]*(icon|symbols|awesome)/i;
const CLEAR = /^rgba\(.*, 0\)$|\/ 0\)$/;
const CLIPPED_AWAY = /^rect\(([01]px,? ?){4}\)$|^inset\((50|100)%\)$|^circle\(0(px|%)?[ )]/;
const CONTROLS = 'input:not([type=button], [type=submit], [type=reset]), select, textarea, [aria-checked]';
const PICTURES = 'img[alt], [role=img][aria-label], [aria-valuenow], progress, meter';
export const BUTTONS = 'button, [role=button]';

/** Pages fade their parts in, at once or as they are scrolled to. */
function isYetToAppear(element: Element, style: CSSStyleDeclaration): boolean {
  if (element.getAnimations().some(({ playState }) => playState === 'running')) return true;
  const { top, bottom } = element.getBoundingClientRect();
  const isPrepared = style.transform !== 'none' || Number.parseFloat(style.transitionDuration) > 0;
  return isPrepared && !/absolute|fixed/.test(style.position) && (top > innerHeight - 150 || bottom < 0);
}

export function isLegible(element: Element, style = getComputedStyle(element)): boolean {
  if (!isReadable(element)) return false;
  if (style.opacity === '0' && !isYetToAppear(element, style)) return false;
  if (style.position === 'static') return !CLIPPED_AWAY.test(style.clipPath);
  const { right, bottom } = element.getBoundingClientRect();
  if (style.position === 'fixed' && (right < 0 || bottom < 0)) return false;
  const isPushedOff = Number.parseFloat(style.left) < -2000 && right + scrollX < 0;
  return !isPushedOff && !CLIPPED_AWAY.test(style.clipPath) && !CLIPPED_AWAY.test(style.getPropertyValue('clip'));
}

/** Where something else may lie behind the text, such as a photograph, nothing is concluded. */
function blendsIn(element: Element, color: string): boolean {
  for (const at of drawnLineage(element)) {
    const { backgroundColor, backgroundImage, position } = getComputedStyle(at);
    if (backgroundImage !== 'none') return false;
    if (!CLEAR.test(backgroundColor)) return backgroundColor === color;
    if (position !== 'static') return false;
  }
  return color === 'rgb(255, 255, 255)' && !getComputedStyle(document.documentElement).colorScheme.includes('dark');
}

const ORDINARY_INK = /^rgba?\(\d\d?, \d\d?, \d\d?(, 0\.[3-9]\d*)?\)$/;

/** Whether the element's own text leaves a mark. Its children can differ. */
export function isInked(element: Element, style = getComputedStyle(element)): boolean {
  if (Number.parseFloat(style.fontSize) < 3 || Number.parseFloat(style.textIndent) < -500) return false;
  const { color } = style;
  // Looking behind every text would be slow. Dark text is suspect only where the element sets it apart.
  if (ORDINARY_INK.test(color) && color === getComputedStyle(element.parentElement ?? element).color) return true;
  if (style.textShadow !== 'none') return true;
  if (!CLEAR.test(color)) return !blendsIn(element, color);
  return drawnLineage(element).some((at) => getComputedStyle(at).backgroundClip === 'text');
}

/** A name that an icon font draws as a picture, or the initials in an avatar. */
export function isDecoration(element: Element, style = getComputedStyle(element)): boolean {
  if (element.childElementCount > 1) return false;
  const text = element.textContent?.trim() ?? '';
  if (/^[a-z][a-z\d_]+$/.test(text)) return element.childElementCount === 0 && ICON_FONT.test(style.fontFamily);
  if (!/^\p{Lu}{1,2}$/u.test(text)) return false;
  const { width, height } = element.getBoundingClientRect();
  const isRound = width >= 24 && Math.abs(width - height) < 2 && Number.parseFloat(style.borderRadius) >= width / 2;
  return /avatar/i.test(element.getAttribute('class') ?? '') || (isRound && text.length === 2);
}

/** The lines that some nodes of `parent` show. */
export function linesIn(parent: Element, nodes: Node[], omits?: (element: Element) => boolean): string {
  let text = '';
  /** The last text, if it ends in a number. */
  let number: { node: Text; style: CSSStyleDeclaration } | undefined;
  const add = (at: Element, style: CSSStyleDeclaration, children: Node[]): void => {
    let hasInk: boolean | undefined;
    for (const child of children) {
      if (child instanceof Element) enter(child);
      if (!(child instanceof Text)) continue;
      if (/\S/.test(child.data)) {
        hasInk ??= isInked(at, style);
        if (!hasInk) continue;
        if (number && /^\s*\p{Sc}?\d/u.test(child.data)) {
          // Run together, 12 with raised cents would be 1299.
          const isResized = number.style.fontSize !== style.fontSize;
          const mark = (isResized || at.closest('sup')) && markBetween(number.node, child);
          text += mark || (isResized && /\d$/.test(text) ? ' ' : '');
        }
        number = /\d\s?\p{Sc}?\s*$/u.test(child.data) ? { node: child, style } : undefined;
      }
      text += /^(pre|break-spaces)/.test(style.whiteSpace) ? child.data : child.data.replace(/\s+/g, ' ');
    }
  };
  const enter = (at: Element): void => {
    if (at.localName === 'br') {
      text += '\n';
      return;
    }
    const style = getComputedStyle(at);
    if (!isLegible(at, style)) {
      // Shops hide the decimal mark before raised cents.
      if (number && style.display !== 'none' && /^[.,]$/.test(at.textContent ?? '')) {
        text += at.textContent;
        number = undefined;
      }
      return;
    }
    if (isDecoration(at, style) || omits?.(at)) return;
    const edge = /^(inline|contents)$/.test(style.display) ? '' : /^inline|table-cell/.test(style.display) ? ' ' : '\n';
    text += edge;
    add(at, style, drawnChildren(at));
    text += edge;
  };
  add(parent, getComputedStyle(parent), nodes);
  return withCents(text, document.documentElement.lang).split('\n').map(squash).filter(Boolean).join('\n');
}

export function shownLines(element: Element): string {
  return element.matches('input, select, textarea') ? '' : linesIn(element, drawnChildren(element));
}

export function shownText(element: Element): string {
  return squash(shownLines(element));
}

function firstOf(element: Element, selector: string): Element | undefined {
  return [element, ...element.querySelectorAll(selector)].find((at) => at.matches(selector) && isVisible(at));
}

function controlValue(element: Element): string | undefined {
  const control = firstOf(element, CONTROLS);
  if (!control) return undefined;
  if (isSecretField(control)) return '';
  if (control instanceof HTMLSelectElement)
    return [...control.selectedOptions].map((option) => squash(option.label)).join(', ');
  if (isToggle(control) || control.hasAttribute('aria-checked')) return isChecked(control) ? 'yes' : 'no';
  return isField(control) ? fieldValue(control) : '';
}

/** What a picture or an icon stands for. */
function pictureName(element: Element): string {
  const picture = firstOf(element, PICTURES) ?? firstOf(element, 'i, svg, span');
  if (!picture || picture.closest(BUTTONS)) return '';
  const stated = ['alt', 'aria-valuenow', 'value', 'aria-label', 'title'].map((name) => picture.getAttribute(name));
  const isLigature = isDecoration(picture) && isLegible(picture);
  return squash(stated.find(Boolean) ?? (isLigature ? picture.textContent : ''));
}

/** What a cell, or any picked element, shows: its text, or else its field's value or its picture's name. */
export function shownValue(element: Element): string {
  return shownLines(element) || (controlValue(element) ?? pictureName(element));
}

/** The same without buttons such as "Copy" beside the value. */
export function cellValue(cell: Element): string {
  if (!cell.querySelector(BUTTONS)) return shownValue(cell);
  const isAside = (at: Element): boolean => at.matches(BUTTONS) && shownLines(at).length < 20;
  const beside = linesIn(cell, drawnChildren(cell), isAside);
  // A button that comes first is the value itself, as a name that opens a dialog is.
  const whole = shownLines(cell);
  return beside && whole.startsWith(beside) ? beside : (!beside && controlValue(cell)) || shownValue(cell);
}

/** `href` and `src` are those of the nearest link or picture, as whole addresses. */
export function attributeValue(element: Element, attribute: string): string {
  if (attribute === 'href') {
    const link = drawnLineage(element).find((at) => at.matches('a[href]')) ?? element.querySelector('a[href]');
    return wholeAddress(link?.getAttribute('href'), document.baseURI);
  }
  const named = `[${CSS.escape(attribute)}]`;
  const holder = element.matches(named) ? element : element.querySelector(attribute === 'src' ? 'img, [src]' : named);
  if (attribute === 'src') {
    // A picture that loads late keeps its address aside until then.
    const source = holder ?? element;
    return (
      wholeAddress(source.getAttribute('data-src'), document.baseURI) ||
      wholeAddress(source.getAttribute('src'), document.baseURI)
    );
  }
  return holder && !isSecretField(holder) ? (holder.getAttribute(attribute) ?? '') : '';
}

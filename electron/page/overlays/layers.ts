/** The parts of a page that lie over the rest, found at a cost that does not grow with the page. */
import { drawnChildren, drawnLineage, elementAt, focusedElement, isVisible, textOf } from '../dom';
import { DIALOGS } from '../naming';

const MODALS = ':modal, [aria-modal=true]';
const MARKED = /cookie|consent|gdpr/i;
/** Banners are added near the top of the markup. This many elements there are looked at, shallowest first. */
const SHALLOW_ELEMENTS = 120;
const SHALLOW_LEVELS = 4;
/** A fixed element with more than this is an app's frame. */
const MOST_ELEMENTS = 400;
const LEAST_TEXT = 25;

export function isShowing(element: Element): boolean {
  return isVisible(element) && (element.checkVisibility({ opacityProperty: true }) || !element.checkVisibility());
}

export function holds(layer: Element, element: Element | null | undefined): boolean {
  return !!element && drawnLineage(element).includes(layer);
}

/** Everything that is drawn inside, through shadow roots and slots. */
export function drawnInside(element: Element): Element[] {
  return drawnChildren(element).flatMap((child) => (child instanceof Element ? [child, ...drawnInside(child)] : []));
}

export function isMarked(element: Element): boolean {
  const names = ['id', 'class', 'aria-label'].map((name) => element.getAttribute(name) ?? '');
  return MARKED.test(`${element.localName} ${names.join(' ')}`) && !element.matches('a, button, li, tr, input, label');
}

function isFixed(element: Element): boolean {
  return element.matches(DIALOGS) || getComputedStyle(element).position === 'fixed';
}

function isRaised(element: Element): boolean {
  const { position, zIndex } = getComputedStyle(element);
  return position === 'sticky' || (position === 'absolute' && Number(zIndex) > 1);
}

export function hasMoreThan(element: Element, elements: number): boolean {
  return element.getElementsByTagName('*').item(elements) !== null;
}

/** It is, or holds, the page's own content. */
export function isPageFrame(element: Element): boolean {
  if (element.matches('html, body, main, [role=main]')) return true;
  if (element.matches(DIALOGS) || element.querySelector(DIALOGS)) return false;
  if (element.querySelector('main, [role=main]')) return true;
  return !isMarked(element) && hasMoreThan(element, MOST_ELEMENTS);
}

/** The floating box that the element is in. A bar of buttons that floats by itself counts with the box around it. */
export function layerOf(element: Element): Element | undefined {
  const around = drawnLineage(element);
  const fixed = around.filter((at) => isFixed(at) && !isPageFrame(at));
  if (fixed.length < 2) return fixed[0] ?? around.findLast((at) => isRaised(at) && !isPageFrame(at));
  return fixed.find((at) => at.matches(DIALOGS)) ?? fixed.find((at) => textOf(at).length > LEAST_TEXT) ?? fixed.at(-1);
}

function shallowElements(): Element[] {
  const found: Element[] = [];
  let level: Element[] = document.body ? [document.body] : [];
  for (let depth = 0; depth < SHALLOW_LEVELS && found.length < SHALLOW_ELEMENTS; depth++) {
    level = level
      .filter((parent) => depth === 0 || parent.childElementCount < 30)
      .flatMap((parent) => [...(parent.shadowRoot ?? parent).children])
      .filter((child) => !child.matches('script, style, link, table, ul, ol, svg'));
    const room = SHALLOW_ELEMENTS - found.length;
    if (level.length > room) level = [...level.slice(0, room / 2), ...level.slice(-room / 2)];
    found.push(...level);
  }
  return found;
}

function isInView(element: Element): boolean {
  const { top, bottom, left, right, height } = element.getBoundingClientRect();
  return height === 0 || (bottom > 0 && top < innerHeight && right > 0 && left < innerWidth);
}

function pointsOf(isThorough: boolean): [number, number][] {
  const middle: [number, number] = [innerWidth / 2, innerHeight / 2];
  if (!isThorough) return [middle];
  const edges = [100, innerWidth / 2, innerWidth - 100].map((x): [number, number] => [x, innerHeight - 40]);
  return [middle, [innerWidth / 2, 25], ...edges];
}

/** It fills the window and says nothing itself. */
function isBackdrop(element: Element, layer?: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  if (width < innerWidth * 0.9 || height < innerHeight * 0.9 || isPageFrame(element)) return false;
  if (!/fixed|absolute/.test(getComputedStyle(element).position)) return false;
  return !element.textContent?.trim() || holds(element, layer);
}

/** A quick look sees only what has the focus or lies over the middle, unless the page seems to be shut off. */
export function floatingLayers(isThorough: boolean, also?: Element): Element[] {
  const hits = pointsOf(isThorough).flatMap(([x, y]) => elementAt(x, y) ?? []);
  if (!isThorough && hits.some((hit) => hit.matches('html, body, dialog') || isBackdrop(hit)))
    return floatingLayers(true, also);
  const beside = hits
    .filter((hit) => isBackdrop(hit))
    .flatMap((hit) => [hit.previousElementSibling, hit.nextElementSibling]);
  const listed = isThorough ? [...document.querySelectorAll(DIALOGS), ...shallowElements().filter(isFixed)] : [];
  const seeds = new Set([...hits, focusedElement(), also, ...beside, ...listed]);
  const layers = new Set([...seeds].flatMap((seed) => (seed && isVisible(seed) && layerOf(seed)) || []));
  const shown = [...layers].filter((layer) => isShowing(layer) && isInView(layer));
  // A wrapper that holds a dialog is only its backdrop.
  return shown.filter(
    (layer) => !shown.some((inner) => inner !== layer && inner.matches(DIALOGS) && holds(layer, inner)),
  );
}

/** The outermost parts near the top of the markup that call themselves a cookie banner, floating or not. */
export function markedParts(): Element[] {
  const marked = shallowElements().filter(
    (element) => isMarked(element) && !isPageFrame(element) && isShowing(element),
  );
  return marked.filter((part) => !marked.some((outer) => outer !== part && holds(outer, part)));
}

/** Nothing behind it can be used. */
export function isModal(layer: Element): boolean {
  if (layer.matches(MODALS) || getComputedStyle(document.body ?? layer).pointerEvents === 'none') return true;
  const others = [...(document.body?.children ?? [])].filter((child) => !holds(child, layer));
  if (
    others.some(
      (child) =>
        child.matches('[inert], [aria-hidden=true]') &&
        child.clientHeight > 0 &&
        child.querySelector('a, button, input'),
    )
  )
    return true;
  const corner = elementAt(4, innerHeight / 3);
  return !!corner && (isBackdrop(corner, layer) || (corner === layer && corner.localName === 'iframe'));
}

export function overlaps(layer: Element, element: Element | undefined): boolean {
  if (!element?.isConnected || holds(layer, element)) return false;
  const [a, b] = [layer.getBoundingClientRect(), element.getBoundingClientRect()];
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** Walking the page as people see it: through open shadow roots, and without what is hidden. */
import type { Box } from '../../shared/target';
import { TOOLBAR_TAG } from './protocol';

export function parentOf(node: Node): Element | null {
  const parent = node.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/** The element and its ancestors, innermost first. */
export function lineage(element: Element): Element[] {
  const all: Element[] = [];
  for (let at: Element | null = element; at; at = parentOf(at)) all.push(at);
  return all;
}

export function closest(element: Element, selector: string): Element | undefined {
  return lineage(element).find((at) => at.matches(selector));
}

export function queryAll(selector: string, root: ParentNode = document): Element[] {
  const found = [...root.querySelectorAll(selector)];
  if (root instanceof Element && root.shadowRoot) found.push(...queryAll(selector, root.shadowRoot));
  for (const element of root.querySelectorAll('*')) {
    if (element.shadowRoot) found.push(...queryAll(selector, element.shadowRoot));
  }
  return found;
}

/** The nodes that are drawn inside `node`, with slots and shadow roots resolved. */
export function drawnChildren(node: Element): Node[] {
  if (node instanceof HTMLSlotElement && node.assignedNodes().length > 0) return node.assignedNodes({ flatten: true });
  const children = [...(node.shadowRoot ?? node).childNodes];
  const isFolded = node instanceof HTMLDetailsElement && !node.open;
  return isFolded ? children.filter((child) => child.nodeName === 'SUMMARY') : children;
}

export function isVisible(element: Element): boolean {
  if (element.localName === TOOLBAR_TAG) return false;
  if (!element.checkVisibility({ visibilityProperty: true })) {
    return getComputedStyle(element).display === 'contents' && isVisible(parentOf(element) ?? document.documentElement);
  }
  const { width, height } = element.getBoundingClientRect();
  return (width > 0 && height > 0) || [...element.children].some(isVisible);
}

/** Whether people can read the element's text. Text meant only for screen readers is clipped to a pixel. */
export function isReadable(element: Element): boolean {
  if (element.matches(`script, style, noscript, template, select, textarea, ${TOOLBAR_TAG}`)) return false;
  const style = getComputedStyle(element);
  if (style.display === 'contents' || element.localName === 'br') return true;
  if (style.display === 'none' || style.visibility !== 'visible') return false;
  const { width, height, right, bottom } = element.getBoundingClientRect();
  if (style.overflow !== 'visible' && (width <= 1 || height <= 1)) return false;
  return style.position !== 'absolute' || (right + scrollX > -500 && bottom + scrollY > -500);
}

export function squash(text: string | null | undefined): string {
  return (text ?? '')
    .replace(/[\u200b\ufeff\ue000-\uf8ff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

/** For comparing: without case, spacing, or the marks that labels end in. */
export function fold(text: string): string {
  const plain = squash(text).normalize('NFKC').toLowerCase();
  return plain.replace(/^[\s*]+|[\s*:.…]+$/g, '') || plain;
}

/** The readable text, with a line for each block. */
export function linesOf(element: Element): string {
  const walk = (at: Element): string => {
    if (at.localName === 'br') return '\n';
    const { display, whiteSpace } = getComputedStyle(at);
    const inner = drawnChildren(at)
      .map((child) => {
        if (child instanceof Element) return isReadable(child) ? walk(child) : '';
        if (!(child instanceof Text)) return '';
        return whiteSpace.startsWith('pre') ? child.data : child.data.replace(/\s+/g, ' ');
      })
      .join('');
    if (display === 'inline' || display === 'contents') return inner;
    return /^inline|table-cell/.test(display) ? ` ${inner} ` : `\n${inner}\n`;
  };
  return walk(element).split('\n').map(squash).filter(Boolean).join('\n');
}

export function textOf(element: Element): string {
  return squash(linesOf(element));
}

export function ownText(element: Element): string {
  return squash(
    drawnChildren(element)
      .map((child) => (child instanceof Text ? child.data : ' '))
      .join(''),
  );
}

export function boxOf(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}

export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  for (
    let inner = hit?.shadowRoot?.elementFromPoint(x, y);
    inner && inner !== hit;
    inner = hit.shadowRoot?.elementFromPoint(x, y)
  ) {
    hit = inner;
  }
  return hit;
}

export function eventTarget(event: Event): Element | undefined {
  return event.composedPath().find((node) => node instanceof Element);
}

export function similarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((item) => b.has(item)).length;
  return a.size + b.size === 0 ? 1 : shared / (a.size + b.size - shared);
}

export function focusedElement(): Element | null {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}

/** Like `lineage`, but through the slots in which things are drawn. */
export function drawnLineage(element: Element): Element[] {
  const all: Element[] = [];
  for (let at: Element | null = element; at; at = at.assignedSlot ?? parentOf(at)) all.push(at);
  return all;
}

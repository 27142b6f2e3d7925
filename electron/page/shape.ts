/** Describing where an element sits in the markup. */
import { lineage, parentOf } from './dom';
import { stableClasses, stableId } from './stable';

const SHAPE_DEPTH = 6;

function segment(element: Element): string {
  const first = stableClasses(element)[0];
  // Which column a cell is in is part of its shape. Which row is not.
  const column = element instanceof HTMLTableCellElement ? `[${element.cellIndex}]` : '';
  return element.localName + (first ? `.${first}` : '') + column;
}

/** The same for an element and its counterparts in other rows. An icon's classes tell wordless buttons apart. */
export function shapeOf(element: Element): string {
  const path = lineage(element)
    .filter((at) => at === element || !at.matches('html, body'))
    .slice(0, SHAPE_DEPTH)
    .map(segment);
  const icon = element.textContent?.trim() ? null : element.querySelector('svg, i, img, [class*=icon i]');
  if (icon)
    path[0] += `(${[...stableClasses(icon), icon.getAttribute('data-icon') ?? ''].join(' ').trim().slice(0, 100)})`;
  return path.reverse().join('>');
}

/** Allows one ancestor's class to differ, as the rows of a list often do. */
export function isSameShape(a: string, b: string): boolean {
  const [left, right] = [a.split('>'), b.split('>')];
  const withoutClass = (part: string | undefined): string | undefined => part?.replace(/\.[^[(]*/, '');
  return (
    left.length === right.length &&
    left.at(-1) === right.at(-1) &&
    left.every((part, index) => withoutClass(part) === withoutClass(right[index])) &&
    left.filter((part, index) => part !== right[index]).length <= 1
  );
}

/** A selector for this one element. ` >>> ` steps into a shadow root. */
export function cssPathOf(element: Element): string {
  const parts: string[] = [];
  for (let at: Element | null = element; at; at = at.parentElement) {
    const id = stableId(at);
    const root = at.getRootNode() as ParentNode;
    if (id && root.querySelectorAll(`#${CSS.escape(id)}`).length === 1) {
      parts.unshift(`#${CSS.escape(id)}`);
      break;
    }
    const tag = at.localName;
    const sameTag = [...(at.parentNode?.children ?? [])].filter((sibling) => sibling.localName === tag);
    parts.unshift(CSS.escape(tag) + (sameTag.length > 1 ? `:nth-of-type(${sameTag.indexOf(at) + 1})` : ''));
  }
  const root = element.getRootNode();
  const host = root instanceof ShadowRoot ? parentOf(root.firstChild ?? element) : null;
  return (host ? `${cssPathOf(host)} >>> ` : '') + parts.slice(-40).join(' > ');
}

export function queryCssPath(path: string): Element[] {
  let roots: ParentNode[] = [document];
  let found: Element[] = [];
  for (const selector of path.split(' >>> ')) {
    found = roots.flatMap((root) => [...root.querySelectorAll(selector)]);
    roots = found.flatMap((element) => element.shadowRoot ?? []);
  }
  return found;
}

/** The Playwright selector engine. Through it, Playwright's own checks and input act on the element that `find` chose. */
import type { Query } from '../protocol';
import { resolve } from '../resolve';

/** `selector` is a percent-encoded `Query`. */
export function queryAll(_root: Node, selector: string): Element[] {
  const found = resolve(JSON.parse(decodeURIComponent(selector)) as Query);
  return found.found === 'one' ? [found.element] : [];
}

export function query(root: Node, selector: string): Element | null {
  return queryAll(root, selector)[0] ?? null;
}

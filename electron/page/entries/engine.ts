/** The Playwright selector engine. Through it, Playwright's own checks and input act on the element that `find` chose. */
import type { PartQuery, Query } from '../protocol';
import { resolve, resolvePart } from '../resolve';

/** `selector` is a percent-encoded `Query` or `PartQuery`. */
export function queryAll(_root: Node, selector: string): Element[] {
  const query = JSON.parse(decodeURIComponent(selector)) as Query | PartQuery;
  if (!('target' in query)) return [resolvePart(query) ?? []].flat();
  const found = resolve(query);
  return found.found === 'one' ? [found.element] : [];
}

export function query(root: Node, selector: string): Element | null {
  return queryAll(root, selector)[0] ?? null;
}

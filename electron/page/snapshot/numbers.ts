/** The numbers by which a model names elements. The host hands out the free ones, so that frames and pages share none. */
import type { Item, Listing } from './items';

const numbers = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();

export type Unnumbered = Omit<Item, 'id'> & { element: Element };

export function numbered(found: Unnumbered[], firstFree: number): Listing {
  let next = firstFree;
  const items = found.map(({ element, ...item }) => {
    const id = numbers.get(element) ?? next++;
    numbers.set(element, id);
    elements.set(id, new WeakRef(element));
    return { id, ...item };
  });
  return { items, next, address: location.href, title: document.title };
}

export function elementOf(id: number): Element | undefined {
  const element = elements.get(id)?.deref();
  return element?.isConnected ? element : undefined;
}

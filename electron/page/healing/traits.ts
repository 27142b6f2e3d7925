/** What healing compares: the part of a fingerprint that can be had cheaply of many elements. */
import type { Fingerprint, Traits } from '../../../shared/target';
import { boxOf, clip, squash } from '../dom';
import { captionOf, nameOf, nearbyOf, roleOf, sectionOf } from '../naming';
import { patternOf } from '../reading/vocabulary';
import { columnOf } from '../row-parts';
import { shapeOf } from '../shape';
import { isStableId, stableClasses } from '../stable';

const PLAIN_ATTRIBUTES = ['id', 'name', 'type', 'placeholder', 'href'];

export function testIdAttributeOf({ attributes }: Pick<Fingerprint, 'attributes'>): string {
  return Object.keys(attributes).find((name) => !PLAIN_ATTRIBUTES.includes(name)) ?? 'data-testid';
}

export function attributesOf(element: Element, testIdAttribute: string, contentVaries = false): Record<string, string> {
  const attributes: Record<string, string> = {};
  for (const name of [testIdAttribute, 'id', 'name', 'type', 'placeholder']) {
    const value = element.getAttribute(name);
    const isKept = name === 'type' || name === 'placeholder' || (value && isStableId(value));
    if (value && isKept) attributes[name] = name === 'placeholder' ? clip(squash(value), 200) : value.slice(0, 200);
  }
  // Queries carry session ids and tokens.
  const href = contentVaries ? undefined : element.getAttribute('href')?.split(/[?;]/)[0];
  if (href && href.length <= 200 && !/^(#$|javascript:|data:)/i.test(href)) attributes.href = href;
  return attributes;
}

/** How a value is drawn and written. It holds nothing of the value. */
export function lookOf(element: Element): string {
  const { fontSize, fontWeight } = getComputedStyle(element);
  return `${fontSize} ${fontWeight} ${patternOf(squash(element.textContent?.slice(0, 1000)))}`;
}

function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

/** Most candidates fall by their name alone, so what is costly is worked out only when asked for. */
export function traitsOf(element: Element, testIdAttribute: string, contentVaries = false): Traits {
  const box = boxOf(element);
  const nearby = once(() => (contentVaries ? captionOf(element) : nearbyOf(element)) || undefined);
  const column = once(() => (!contentVaries && columnOf(element)) || undefined);
  const section = once(() => sectionOf(element) || undefined);
  return {
    tag: element.localName,
    role: roleOf(element),
    name: contentVaries ? undefined : nameOf(element),
    attributes: attributesOf(element, testIdAttribute, contentVaries),
    classes: stableClasses(element),
    get nearby() {
      return nearby();
    },
    get column() {
      return column();
    },
    get section() {
      return section();
    },
    shape: shapeOf(element),
    look: contentVaries ? lookOf(element) : undefined,
    box: { ...box, x: box.x + Math.round(scrollX), y: box.y + Math.round(scrollY) },
  };
}

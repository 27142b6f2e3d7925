/** The signs by which a field is known again: its path, class names, look and icon. */
import { fold, lineage } from '../dom';
import { isStableClass } from '../stable';
import { MOST_SIGNS, type Signs } from './slots';
import { isDecoration } from './text';
import { isUtility, patternOf } from './vocabulary';

export const contentOf = (node: Node): string => node.textContent?.trim() ?? '';

/** Classes that a build made up are kept only as a digest: they are a hint, and never find anything. */
function digest(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return (hash >>> 0).toString(36);
}

const namesByClass = new Map<string, string | undefined>();
/** What a developer called it: `price` for `price` and for `Card_price__x7Kq2`. */
function nameInClass(className: string): string | undefined {
  if (!namesByClass.has(className)) {
    const stem = isStableClass(className) ? className : /^_?(.+?)(__|--|_|-)[\w-]{5,8}(_\d+)?$/.exec(className)?.[1];
    const isName =
      stem && stem.length > 2 && isStableClass(stem) && !isUtility(stem) && !/^(css|sc|jsx|svelte)$/.test(stem);
    namesByClass.set(className, isName ? stem : undefined);
  }
  return namesByClass.get(className);
}

export function namesOf(element: Element, classes = [...element.classList]): string[] {
  const stated = ['itemprop', 'data-field', 'data-testid', 'data-test', 'data-qa', 'data-label'].flatMap(
    (name) =>
      element
        .getAttribute(name)
        ?.replace(/[-_]?\d+/g, '')
        .slice(0, 60) || [],
  );
  return [...stated, ...classes.flatMap((name) => nameInClass(name) ?? [])];
}

export function isPill(element: Element): boolean {
  const { borderRadius, backgroundColor, borderLeftWidth } = getComputedStyle(element);
  if (!Number.parseFloat(borderRadius) || (backgroundColor === 'rgba(0, 0, 0, 0)' && borderLeftWidth === '0px'))
    return false;
  return element.getBoundingClientRect().height < 40;
}

function iconBefore(chain: Element[]): string | undefined {
  const isIcon = (at: Element): boolean =>
    at.matches('svg, i, [class*=icon i]') && (!at.textContent?.trim() || at.matches('svg') || isDecoration(at));
  const icon = chain
    .flatMap((at) => [at.firstElementChild, at.previousElementSibling])
    .find((at) => at !== null && isIcon(at));
  if (!icon) return undefined;
  const drawing = icon.querySelector('use, path');
  return digest(
    `${icon.getAttribute('class')} ${icon.textContent} ${drawing?.getAttribute('href') ?? drawing?.getAttribute('d')}`,
  );
}

/** `root` is the item's element, or with a `prefix` a sibling that goes on with it. */
export function signsOf(element: Element, text: string, root: Element, prefix: string): Signs & { box: Element } {
  const all = lineage(element);
  // The item's own classes are on all of its fields, while a following sibling's are that part's.
  const inside = all.slice(0, Math.max(0, all.indexOf(root)) + (prefix ? 1 : 0));
  const content = contentOf(element);
  const wider = inside.findIndex((at) => contentOf(at) !== content);
  const chain = wider < 0 ? inside : inside.slice(0, wider);
  const value = fold(text).replace(/\W+/g, '');
  // A class such as `status-paid` repeats the value, and says nothing of the field.
  const classesOf = (at: Element): string[] =>
    [...at.classList].filter(
      (name) =>
        value.length < 3 ||
        !name
          .toLowerCase()
          .replace(/[\W_]+/g, '')
          .endsWith(value),
    );
  const isMarked = chain.some((at) => classesOf(at).length + namesOf(at, []).length > 0);
  const marked = isMarked ? chain : inside.slice(chain.length, chain.length + 1);
  const names = [...new Set(marked.flatMap((at) => namesOf(at, classesOf(at))))];
  const marks = [...new Set(marked.flatMap((at) => [...namesOf(at, []), ...classesOf(at)]))].map(digest);
  const { fontSize, fontWeight, textDecorationLine, color } = getComputedStyle(element);
  const isStruck = textDecorationLine.includes('through') || chain.some((at) => at.matches('del, s'));
  return {
    box: chain.at(-1) ?? element,
    path: [prefix, ...inside.map(({ localName }) => localName).reverse()].join('>').slice(-500),
    names: names.slice(0, MOST_SIGNS),
    marks: marks.slice(0, MOST_SIGNS),
    look: [fontSize, fontWeight, isStruck && 'struck', chain.slice(0, 3).some(isPill) && 'pill']
      .filter(Boolean)
      .join(' '),
    colour: color,
    icon: iconBefore(chain),
    pattern: /time$/.test(element.localName) ? 'date' : patternOf(text),
  };
}

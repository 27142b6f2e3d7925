/** A region, or the page's main content, as clean HTML for the host to turn into Markdown. */
import type { ElementTarget } from '../../../shared/target';
import { drawnChildren, isVisible, queryAll } from '../dom';
import { find } from '../find';
import { DIALOGS } from '../naming';
import { bannersOnPage } from '../overlays/banners';
import type { Miss } from '../protocol';
import { isDecoration, isInked, isLegible } from './text';

const KEPT_TAGS = /^(h[1-6]|p|ul|ol|li|a|b|strong|i|em|code|pre|blockquote|br|hr|table|thead|tbody|tr|th|td)$/;
const PAGE_FURNITURE =
  'nav, [role=navigation], [role=banner], [role=contentinfo], body > header, body > footer, svg, button, input';

export function mainArea(): Element {
  const mains = queryAll('main, [role=main]').filter(isVisible);
  return mains[0] ?? document.body ?? document.documentElement;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function serialise(element: Element, banners: Element[], leftOut = PAGE_FURNITURE): string {
  if (banners.includes(element)) return '';
  const inner = drawnChildren(element)
    .map((child) => {
      if (child instanceof Text) return !/\S/.test(child.data) || isInked(element) ? escapeHtml(child.data) : '';
      const isContent = child instanceof Element && !child.matches(leftOut) && isLegible(child) && !isDecoration(child);
      return isContent ? serialise(child, banners, leftOut) : '';
    })
    .join('');
  const tag = element.localName;
  if (element instanceof HTMLAnchorElement) {
    return element.href.startsWith('http') && inner.trim()
      ? `<a href="${escapeHtml(element.href)}">${inner}</a>`
      : inner;
  }
  if (tag === 'br' || tag === 'hr') return `<${tag}>`;
  if (KEPT_TAGS.test(tag)) return `<${tag}>${inner}</${tag}>`;
  const { display } = getComputedStyle(element);
  if (display === 'inline' || display === 'contents') return inner;
  return display.startsWith('inline') ? ` ${inner} ` : `<div>${inner}</div>`;
}

/** An open dialog comes first, since it is what the person sees. `askedFor` is what was last clicked. */
export function mainContentHtml(askedFor?: string): string {
  const banners = bannersOnPage(askedFor);
  const main = mainArea();
  const dialogs = queryAll(DIALOGS).filter((dialog) => isVisible(dialog) && !main.contains(dialog));
  return [...dialogs, main]
    .filter((part) => !banners.some((banner) => banner.contains(part)))
    .map((part) => serialise(part, banners))
    .join('');
}

export function wholePageHtml(): string {
  return serialise(document.body ?? document.documentElement, [], 'svg, input');
}

export function regionHtml(target: ElementTarget): Miss | { found: 'one'; html: string } {
  const found = find(target);
  return found.found === 'one'
    ? {
        found: 'one',
        html: serialise(
          found.element,
          bannersOnPage().filter((banner) => banner !== found.element),
        ),
      }
    : found;
}

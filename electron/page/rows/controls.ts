/** Telling what one control of a pager does: by its words, its arrow or its icon. */
import { type PagingRole, pagingRoleOf } from '../../../shared/paging-words';
import { lineage, ownText, queryAll, squash, textOf } from '../dom';
import { nameOf } from '../naming';

export const CLICKABLE =
  'a, button, input:is([type=button], [type=submit], [type=image]), [role=button], [role=link], [onclick]';
const ICON_NAMES: [PagingRole, RegExp][] = [
  [
    'last',
    /\blast\b|double (\w+ )?right|right double|(chevron|angle)s right|\bd arrow right|(step|fast) forward|jump next/,
  ],
  [
    'first',
    /\bfirst\b|double (\w+ )?left|left double|(chevron|angle)s left|\bd arrow left|(step|fast) backward|jump prev/,
  ],
  ['next', /\bnext\b|(chevron|angle|arrow|caret|icon|navigate) (\w+ )?(right|forward)\b|right (chevron|angle|arrow)/],
  [
    'previous',
    /\bprev(ious)?\b|(chevron|angle|arrow|caret|icon|navigate) (\w+ )?(left|back|before)\b|left (chevron|angle|arrow)/,
  ],
  ['more', /\b(load|show) ?more\b/],
];
const GAP = /^(…|\.{2,3}|•••|⋯)$/;

export interface Control {
  element: Element;
  role?: PagingRole | 'gap';
  /** The page that it stands for. */
  number?: number;
  /** It shows neither a word nor an arrow, only a picture. */
  isIcon: boolean;
}

/** The control, and the list item or box that holds nothing else. Pagers put their marks on either. */
function withWrappers(element: Element): Element[] {
  const all = lineage(element).slice(0, 3);
  const shared = all.findIndex((at, index) => index > 0 && (at.childElementCount > 1 || ownText(at) !== ''));
  return shared < 0 ? all : all.slice(0, shared);
}

/** Classes such as `disabled:opacity-50` say how it would look, not how it is. */
function hasClass(element: Element, word: RegExp): boolean {
  return [...element.classList].some((name) => !/[:[]/.test(name) && word.test(name));
}

export function isClickable(element: Element): boolean {
  return element.matches(`:is(${CLICKABLE}):not(a:not([href]))`) || getComputedStyle(element).cursor === 'pointer';
}

export function isEnabled(element: Element): boolean {
  const isOff = (at: Element): boolean =>
    at.matches(':disabled, [disabled], [aria-disabled=true], [data-disabled]:not([data-disabled=false]), [inert]') ||
    hasClass(at, /disabled/i);
  if (withWrappers(element).some(isOff) || getComputedStyle(element).pointerEvents === 'none') return false;
  return isClickable(element) || element.matches('[tabindex]:not([tabindex="-1"])');
}

export function isMarkedCurrent(element: Element): boolean {
  return withWrappers(element).some(
    (at) =>
      at.matches('[aria-current]:not([aria-current=false]), [aria-selected=true], [aria-pressed=true]') ||
      at.matches('[data-active]:not([data-active=false]), [data-selected]:not([data-selected=false])') ||
      hasClass(at, /(^|[-_])(active|current|selected|cur|on)(page)?$/i),
  );
}

function iconRole(element: Element, text: string): PagingRole | undefined {
  const attributes = ['class', 'id', 'data-testid', 'data-icon', 'data-page', 'data-ref', 'icon', 'href', 'src'];
  const hintsOf = (at: Element): string[] =>
    attributes.map((name) => (name === 'href' && at.matches('a') ? '' : (at.getAttribute(name) ?? '').slice(-200)));
  // The control's own name comes before its icon's, which points the other way on right-to-left pages.
  for (const parts of [withWrappers(element), queryAll('*', element).slice(0, 10)]) {
    const words = [...parts.flatMap(hintsOf), text]
      .join(' | ')
      .replace(/\S*[:[]\S*/g, '')
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[-_/#.]+/g, ' ')
      .toLowerCase();
    const role = ICON_NAMES.find(([, pattern]) => pattern.test(words))?.[0];
    if (role) return role;
  }
  return undefined;
}

/** Undefined for what is plainly no part of a pager. */
export function controlOf(element: Element): Control | undefined {
  if ((element.textContent?.trim().length ?? 0) > 150) return undefined;
  if (element.matches('[aria-haspopup]:not([aria-haspopup=false]), [role=tab], [download], [target=_blank]'))
    return undefined;
  const text = element instanceof HTMLInputElement ? squash(element.value) : textOf(element);
  const digits = /^\[?(\d{1,3}(?:[,.]\d{3})+|\d{1,7})\]?$/.exec(text)?.[1];
  if (digits) return { element, number: Number(digits.replace(/\D/g, '')), isIcon: false };
  if (GAP.test(text)) return { element, role: 'gap', isIcon: false };
  const isActive = isClickable(element) || element.matches(CLICKABLE);
  const name = isActive ? nameOf(element) : text;
  const titles = withWrappers(element).map((at) => squash(at.getAttribute('title') ?? at.getAttribute('aria-label')));
  // An icon font draws a name such as `chevron_right` as a picture.
  const isLigature = /^[a-z]+(_[a-z]+)+$/.test(text);
  const isIcon = text === '' || isLigature;
  const worded = [name, ...titles].filter((words) => /\p{L}/u.test(words) && !(isLigature && words === text));
  const stated = element.matches('[rel~=next]') ? 'next' : element.matches('[rel~=prev]') ? 'previous' : undefined;
  const said = [...worded, text].slice(0, worded.length || 1).map(pagingRoleOf);
  // A lone "More" on an icon opens a menu.
  const byWords = said.find((role) => role && !(isIcon && role === 'more'));
  // A control that is called something else, such as "Next slide", is not taken for its arrow.
  const isOtherwiseNamed = worded.some((words) => !/^(icon|right|left|chevron|arrow|angle)\b/i.test(words));
  const mayBeClassed = isActive && (!isOtherwiseNamed || element.closest('[class*=pagin i], [class*=pager i]'));
  const role =
    (byWords === 'more' ? byWords : stated) ??
    (worded.length > 0 ? byWords : undefined) ??
    (mayBeClassed ? iconRole(element, isLigature ? text : '') : undefined) ??
    byWords;
  return role || (isIcon && isActive && !isOtherwiseNamed) ? { element, role, isIcon } : undefined;
}

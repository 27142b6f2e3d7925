/** Dropdowns and other things that open over a page: their triggers and their options. */
import type { OptionKind } from '../../shared/steps';
import { COMBOBOXES } from './comboboxes';
import { closest, drawnLineage, isVisible, ownText, queryAll, textOf } from './dom';
import { alikeSiblings, kindOf, textLeaves } from './repeats';
import { scrollBoxOf } from './scrollers';

const OPTIONS = '[role=option], [role=menuitemradio], [role=menuitemcheckbox]';
const OPTION_CLASS = /option|item|result|suggestion|choice/i;
/** How far a pop-up may stand from what opened it, in pixels. */
const NEAR = 60;

export function isFloating(element: Element): boolean {
  return /absolute|fixed/.test(getComputedStyle(element).position) && !element.matches('html, body');
}

export function isBeside(a: Element, b: Element): boolean {
  const [one, other] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
  return (
    Math.max(one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom) <= NEAR
  );
}

/** The nearest floating box around the element, short of one that covers the page. */
export function popupAround(element: Element): Element | undefined {
  // A virtual list places each of its rows, and its window, absolutely.
  const boxes = drawnLineage(element).slice(1).filter(isFloating);
  const fitting = boxes.filter((box) => box.clientWidth < innerWidth * 0.9 || box.clientHeight < innerHeight * 0.9);
  return (
    fitting.find((box) => !scrollBoxOf(box) || !fitting.some((outer) => outer.contains(scrollBoxOf(box) ?? null))) ??
    fitting[0]
  );
}

/** Some lists use `aria-selected` for the option that the keyboard is on. */
export function isChosen(option: Element): boolean {
  const isMarked = option.matches('[aria-checked=true], [class*=-selected], .selected, .checked, :has(input:checked)');
  return isMarked || option.matches('[aria-selected=true]:not([class*=active], [class*=highlight])');
}

/** An option's own words, without a second line that describes it. */
export function optionLabel(option: Element): string {
  const [first, ...rest] = textLeaves(option);
  const isOwnLine = first && rest.length > 0 && first !== option && getComputedStyle(first).display !== 'inline';
  return isOwnLine && ownText(first).length > 2 && rest.some((leaf) => !first.contains(leaf))
    ? textOf(first)
    : textOf(option);
}

export function optionAround(hit: Element): { option: Element; kind: OptionKind } | undefined {
  const stated = closest(hit, OPTIONS);
  if (stated) return { option: stated, kind: { role: stated.getAttribute('role') ?? 'option' } };
  const popup = popupAround(hit);
  const inside = popup ? drawnLineage(hit).slice(0, drawnLineage(hit).indexOf(popup)) : [];
  // Links in a pop-up are a menu, unless the pop-up is part of a dropdown.
  const links = popup && closest(popup, COMBOBOXES) ? '' : ', a[href]:not([href^="#"], [href^=javascript])';
  if (inside.some((at) => at.matches(`input, label, td, [role=gridcell]${links}`))) return undefined;
  const isStacked = (at: Element): boolean =>
    alikeSiblings(at).some((other) => other.getBoundingClientRect().top !== at.getBoundingClientRect().top);
  const option =
    inside.find((at) => isStacked(at) && at.getBoundingClientRect().width > (popup?.clientWidth ?? 0) * 0.6) ??
    inside.findLast(
      (at) =>
        (at.localName === 'li' || OPTION_CLASS.test(at.getAttribute('class') ?? '')) &&
        at.getBoundingClientRect().height < 80 &&
        !/s$|list|container|wrapper|holder/i.test(at.classList[0] ?? ''),
    );
  if (!option || !textOf(option)) return undefined;
  const { tag, classes } = kindOf(alikeSiblings(option));
  return { option, kind: { tag, className: classes[0] } };
}

/** The options of that kind that show now. Those in a pop-up go before any that are always on the page. */
export function openOptions({ role, tag = 'div', className }: OptionKind): Element[] {
  const selector = role
    ? `[role="${CSS.escape(role)}"]`
    : CSS.escape(tag) + (className ? `.${CSS.escape(className)}` : '');
  const shown = queryAll(selector).filter((option) => {
    const { width, height } = option.getBoundingClientRect();
    return (
      width > 1 &&
      height > 1 &&
      isVisible(option) &&
      textOf(option) !== '' &&
      (className !== undefined || !option.querySelector(selector))
    );
  });
  const floating = shown.filter((option) => popupAround(option));
  return floating.length > 0 || !role ? floating : shown;
}

/** The option that Enter would take. */
export function activeOption(focused: Element): Element | undefined {
  const id = focused.getAttribute('aria-activedescendant');
  const named = id ? queryAll(`[id="${CSS.escape(id)}"]`)[0] : undefined;
  if (named && named.getBoundingClientRect().width > 1) return named;
  if (focused.matches(OPTIONS)) return focused;
  if (!focused.matches('input, [role=combobox], [aria-autocomplete], [aria-controls], [autocomplete=off]'))
    return undefined;
  const markedBy = (selector: string): Element[] =>
    queryAll(selector).filter(
      (at) => isVisible(at) && !at.contains(focused) && optionAround(at) && isBeside(popupAround(at) ?? at, focused),
    );
  const active = markedBy('[class*=active], [class*=highlight], [class*=focused], [data-highlighted]');
  const marked = active.length > 0 ? active : markedBy('[class*=selected], [class*=current], [aria-selected=true]');
  return marked.length === 1 ? marked[0] : undefined;
}

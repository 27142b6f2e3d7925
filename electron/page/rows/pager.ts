/** What a list's pager offers, and where it says that it is. */
import { type PagePlace, type PagingRole, placeIn } from '../../../shared/paging-words';
import { lineage, textOf } from '../dom';
import { type Control, isEnabled, isMarkedCurrent } from './controls';
import type { Way } from './seen';
import { controlsAround, textAround } from './surroundings';

export interface Pager extends PagePlace {
  /** The controls that can be used now. */
  ways: Partial<Record<Way, Element>>;
  /** The page that shows, where the pager tells. */
  current?: number;
  /** It has a number for a later page. */
  hasLater: boolean;
  hasNumbers: boolean;
  /** It is more than a lone Next. */
  isSure: boolean;
  all: Element[];
}

/** The first run of rising numbers with two in a row. Choices of page size, such as 10 25 50, are none. */
function pageNumbers(controls: Control[]): Control[] {
  const runs: Control[][] = [];
  for (const control of controls.filter(({ number }) => number !== undefined)) {
    const last = runs.at(-1)?.at(-1);
    const isNear =
      last &&
      lineage(control.element)
        .slice(1, 4)
        .includes(lineage(last.element)[1] ?? last.element);
    const isCousin = last && lineage(control.element)[2] === lineage(last.element)[2];
    const isBeside = isNear || isCousin || lineage(control.element)[1] === (last && lineage(last.element)[2]);
    if (last && isBeside && (last.number ?? 0) < (control.number ?? 0)) runs.at(-1)?.push(control);
    else runs.push([control]);
  }
  const isPages = (run: Control[]): boolean =>
    run.some(({ element }) => isEnabled(element)) &&
    run.some(({ number = 0 }, index) => (run[index + 1]?.number ?? Infinity) - number === 1);
  return runs.find(isPages) ?? [];
}

function onlyOne<T>(items: T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

function currentOf(numbers: Control[]): number | undefined {
  const look = ({ element }: Control): string => {
    const { fontWeight, backgroundColor, color } = getComputedStyle(element);
    return `${fontWeight} ${backgroundColor} ${color}`;
  };
  const looks = Map.groupBy(
    numbers.filter(({ element }) => !element.matches(':hover')),
    look,
  );
  const odd = numbers.length > 2 && looks.size === 2 ? [...looks.values()].filter(({ length }) => length === 1) : [];
  // The current page may be bare text between the links.
  const skipped = numbers.filter(({ number = 0 }, index) => numbers[index + 1]?.number === number + 2);
  const marked =
    onlyOne(numbers.filter(({ element }) => isMarkedCurrent(element))) ??
    onlyOne(numbers.filter(({ element }) => !isEnabled(element))) ??
    onlyOne(odd)?.[0];
  const before = onlyOne(skipped)?.number;
  return marked?.number ?? (before === undefined ? undefined : before + 1);
}

/** Two or four wordless buttons beside a page's number are previous and next, with first and last around them. */
function nameIcons(controls: Control[]): void {
  const icons = controls.filter(({ isIcon, role }) => isIcon && !role);
  const roles: Record<number, PagingRole[]> = { 2: ['previous', 'next'], 4: ['first', 'previous', 'next', 'last'] };
  for (const level of [1, 2]) {
    const groups = [...Map.groupBy(icons, ({ element }) => lineage(element)[level]).values()];
    const group = groups.findLast(({ length }) => roles[length]);
    for (const [index, control] of group?.entries() ?? []) control.role = roles[group?.length ?? 0]?.[index];
    if (group) return;
  }
}

/** A form's own Next leads on to its next part, and may send something. */
function isFormStep(element: Element, text: string): boolean {
  const form = element instanceof HTMLButtonElement || element instanceof HTMLInputElement ? element.form : null;
  const sends = form?.getAttribute('method')?.toLowerCase() === 'post' && !element.matches('[type=button]');
  const saysPage = /pag|offset/i.test(`${element.outerHTML.slice(0, 300)} ${element.parentElement?.className}`);
  const hasPageField = form?.querySelector('[name*=page i], [name*=offset i], [name*=cursor i], [name=start]');
  return (sends && !saysPage && !hasPageField) || /\b(step|schritt|étape|paso) \d/i.test(text);
}

function leavesSite(element: Element): boolean {
  return element instanceof HTMLAnchorElement && /^https?:$/.test(element.protocol) && element.origin !== origin;
}

/** `counted`: the page that this should be, for pagers that do not mark it. */
export function pagerOf(list: Element, rows: Element[], counted = 1): Pager {
  const controls = controlsAround(list, rows).filter(({ element }) => !leavesSite(element));
  const numbers = pageNumbers(controls);
  const anchor = controls.find(({ role }) => role === 'next') ?? numbers[0] ?? controls.at(-1);
  const text = textAround(anchor ? [anchor.element] : []);
  const place = placeIn(text);
  const isPlaced = numbers.length > 0 || place.page !== undefined || place.range !== undefined;
  const has = (role: PagingRole): boolean => controls.some((control) => control.role === role);
  if (isPlaced && !has('next') && !has('previous')) nameIcons(controls);
  const usable = (role: Control['role'], among = controls): Element | undefined =>
    among.find((control) => control.role === role && isEnabled(control.element))?.element;
  const current = currentOf(numbers) ?? place.page?.number;
  const at = current ?? counted;
  const numbered = (number: number): Element | undefined =>
    numbers.find((control) => control.number === number && isEnabled(control.element))?.element;
  const isDouble = (role: PagingRole): Element | undefined => {
    const element = has('next') || has('previous') ? undefined : usable(role);
    return element && !/\p{L}/u.test(textOf(element)) ? element : undefined;
  };
  const highest = numbers.at(-1);
  const gap = highest?.number === at ? usable('gap', controls.slice(controls.indexOf(highest))) : undefined;
  const arrow = usable('next');
  // A lone arrow is a pager only with something that says so.
  const isLone =
    !isPlaced &&
    !has('previous') &&
    arrow !== undefined &&
    controls.some(({ element, isIcon }) => element === arrow && isIcon) &&
    !/next|pag/i.test(`${arrow.outerHTML.slice(0, 500)} ${arrow.parentElement?.className}`) &&
    !arrow.matches('[aria-label], [title]') &&
    !controls.every(({ element }) => element === arrow);
  const next = arrow && (isLone || (!isPlaced && isFormStep(arrow, text))) ? undefined : arrow;
  const ways = {
    // Some pagers' Next jumps ten pages, so a number comes first where it is clear which page shows.
    next:
      (current === undefined ? undefined : numbered(at + 1)) ??
      next ??
      (has('next') ? undefined : (numbered(at + 1) ?? gap ?? isDouble('last'))),
    more: usable('more'),
    back:
      at === 1 && current === 1
        ? undefined
        : (numbered(1) ?? usable('first') ?? usable('previous') ?? numbered(numbers[0]?.number ?? 0)),
  };
  return {
    ...place,
    ways,
    current,
    hasLater: current !== undefined && (highest?.number ?? 0) > current,
    hasNumbers: numbers.length > 0,
    isSure: isPlaced || has('previous'),
    all: controls
      .filter(({ role }) => role)
      .concat(numbers)
      .map(({ element }) => element),
  };
}

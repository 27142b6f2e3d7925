/** Gathering the paging controls that belong to one list, and not to its neighbours. */
import { drawnChildren, isVisible, lineage, ownText, parentOf, textOf } from '../dom';
import { DIALOGS, HEADINGS } from '../naming';
import { CLICKABLE, type Control, controlOf, isClickable } from './controls';

/** How far out from its rows a list's pager is looked for, and through how many elements. */
const LEVELS = 14;
const MOST_ELEMENTS = 3000;
const ELSEWHERE = `aside, select, svg, script, style, ${DIALOGS}, [role=banner], [role=complementary], [role=menu], [role=listbox], [role=tablist], [role=columnheader], [role=carousel], [aria-roledescription=carousel]`;
const OTHER_WIDGET = /carousel|slider|slideshow|swiper|slick|gallery|calendar|datepicker|wizard|stepper|breadcrumb/i;

function childrenOf(element: Element): Element[] {
  return drawnChildren(element).filter((node) => node instanceof Element);
}

/** The elements that are drawn after this one, or before it, nearest first. */
function neighboursOf(element: Element, way: 'nextElementSibling' | 'previousElementSibling'): Element[] {
  const all: Element[] = [];
  for (let at = element[way]; at; at = at[way]) all.push(at);
  // Beside a slotted element stands what its host draws.
  const host = way === 'nextElementSibling' ? element.parentElement : null;
  return host?.shadowRoot ? childrenOf(host) : all;
}

function isTelling({ role, number }: Control): boolean {
  return (role !== undefined && role !== 'gap') || number !== undefined;
}

/** Whether the element's children are records, and not the parts of a pager. */
function holdsRecords(element: Element, children: Element[]): boolean {
  const sample = children[children.length >> 1];
  if (!sample || element.closest('nav, [role=navigation], tfoot, thead')) return false;
  const isStated = sample.matches('tr, li, article, [role=row], [role=listitem]');
  const kind = (at: Element): string => `${at.localName} ${isStated ? '' : (at.classList[0] ?? '')}`;
  const items = children.filter((at) => kind(at) === kind(sample) && at.checkVisibility()).slice(0, 6);
  const [first, second] = items.map((item) => item.getBoundingClientRect());
  if (!first || !second || (first.bottom > second.top + 1 && first.height < 60)) return false;
  if (!isStated && (items.length < 3 || items.some((item) => item.childElementCount === 0))) return false;
  return items.every((item) => {
    const inner = [...item.querySelectorAll(CLICKABLE)].slice(0, 5);
    return /\p{L}/u.test(item.textContent ?? '') && !inner.some((at) => controlOf(at)?.role);
  });
}

/** What one neighbour of the list holds. */
interface Part {
  controls: Control[];
  /** It has a list or a picture of its own, which its controls are for. */
  isOwned: boolean;
  hasList: boolean;
}

class Search {
  private budget = MOST_ELEMENTS;

  constructor(private readonly list: Element) {}

  part(element: Element): Part {
    const part: Part = { controls: [], isOwned: false, hasList: false };
    if (this.budget-- < 0 || element.matches(ELSEWHERE) || !isVisible(element)) return part;
    if (OTHER_WIDGET.test(`${element.getAttribute('class')} ${element.getAttribute('id')}`)) return part;
    const children = childrenOf(element);
    const isLeaf = element.matches(CLICKABLE) || children.length === 0;
    const isPointed = !isLeaf && isClickable(element) && children.length < 3 && !element.querySelector(CLICKABLE);
    if (isLeaf || isPointed) {
      const control = controlOf(element);
      const { width, height } = element.getBoundingClientRect();
      const isPicture = (element.matches('img, video') || element.querySelector('img')) && Math.min(width, height) > 90;
      if (control && !this.controlsAnother(element)) part.controls.push(control);
      return { ...part, isOwned: Boolean(isPicture) };
    }
    if (holdsRecords(element, children)) return { controls: [], isOwned: true, hasList: true };
    const parts = children.map((child) => this.part(child));
    const isOwned = parts.some((inner) => inner.isOwned && inner.controls.length === 0);
    const hasList = parts.some((inner) => inner.hasList);
    // A box that holds a pager and then a further part of the page keeps the pager, if that is a box of its own.
    const firstOwner = parts.findIndex((inner) => inner.isOwned);
    const kept = isOwned ? parts.slice(0, firstOwner).filter(({ controls }) => controls.length > 1) : parts;
    const isTitled = isOwned && children.slice(0, firstOwner).some((child) => child.matches(HEADINGS));
    return { controls: isTitled ? [] : kept.flatMap(({ controls }) => controls), isOwned, hasList };
  }

  private controlsAnother(element: Element): boolean {
    const id = element.getAttribute('aria-controls');
    const other = id ? document.getElementById(id) : null;
    return other !== null && !other.contains(this.list) && !this.list.contains(other);
  }

  /** The controls among some neighbours, nearest first, up to the next list. */
  along(neighbours: Element[], isAfter: boolean): { controls: Control[]; isBlocked: boolean } {
    const own = this.list.getBoundingClientRect();
    const groups: Control[][] = [];
    let headedAt: number | undefined;
    for (const neighbour of neighbours) {
      if (neighbour.matches(HEADINGS)) headedAt ??= groups.length;
      const { controls, hasList } = this.part(neighbour);
      const { left, right } = neighbour.getBoundingClientRect();
      const isAside = hasList && (right <= own.left + 1 || left >= own.right - 1);
      if (!hasList || (isAfter && !isAside)) groups.push(controls);
      if (hasList && !isAside) {
        // A pager between two lists is the upper one's, unless the lower one's heading comes before it.
        const kept = isAfter ? groups.slice(0, headedAt) : groups.slice(0, headedAt ?? 0).reverse();
        return { controls: kept.flat(), isBlocked: true };
      }
    }
    return { controls: (isAfter ? groups : groups.reverse()).flat(), isBlocked: false };
  }
}

function isPager(controls: Control[]): boolean {
  const numbers = controls.flatMap(({ number }) => number ?? []);
  return (
    controls.some(({ role }) => role !== undefined && role !== 'gap') ||
    numbers.some((number, index) => numbers[index + 1] === number + 1) ||
    (controls.filter(({ isIcon }) => isIcon).length > 1 &&
      controls.some(({ element }) => /\d ?\S+ ?\d/.test(textAround([element]))))
  );
}

/** The words beside some controls, such as "11–20 of 45", with what a field for the page's number holds. */
export function textAround(elements: Element[]): string {
  const boxes = elements[0] ? lineage(elements[0]).slice(1, 7) : [];
  const small = boxes.filter((box) => box.getBoundingClientRect().height < 130 && !box.querySelector('thead, th'));
  const words = (at: Element): string => {
    if (at instanceof HTMLInputElement) return /^(text|number|tel)$/.test(at.type) ? at.value : '';
    if (at.matches(`${CLICKABLE}, select`) || !at.checkVisibility()) return '';
    const inner = drawnChildren(at).map((node) =>
      node instanceof Element ? ` ${words(node)} ` : node instanceof Text ? node.data : '',
    );
    return inner.join('');
  };
  const box = small.at(-1);
  return box ? words(box).replace(/\s+/g, ' ').trim() : '';
}

/** The nearest pager after the rows, or else before them. */
export function controlsAround(list: Element, rows: Element[]): Control[] {
  const search = new Search(list);
  // Parts of the list itself, such as a further column or group of rows, are no neighbours.
  const isOutside = (other: Element): boolean =>
    !(list.contains(other) && rows.includes(other)) && !(rows[0] && other.contains(rows[0]));
  const before: Element[][] = [];
  let isBlocked = false;
  for (const at of lineage(rows.at(-1) ?? list).slice(0, LEVELS)) {
    const parent = parentOf(at);
    if (!parent || at.matches(`body, ${DIALOGS}`)) break;
    if (!list.contains(at) || at === list) before.push(neighboursOf(at, 'previousElementSibling').filter(isOutside));
    if (isBlocked) continue;
    const found = search.along(neighboursOf(at, 'nextElementSibling').filter(isOutside), true);
    if (isPager(found.controls)) return found.controls;
    isBlocked = found.isBlocked && !list.contains(parent);
  }
  for (const neighbours of before.slice(0, 5)) {
    const found = search.along(neighbours, false);
    const controls = found.controls.filter(({ role }) => role !== 'more');
    if (isPager(controls) && controls.filter((control) => isTelling(control) || control.isIcon).length > 1)
      return controls;
    if (found.isBlocked) break;
  }
  return [];
}

/** A last "row" that is only a Load more button, or a pager. */
export function isControlRow(row: Element): boolean {
  if ((row.textContent?.length ?? 0) > 200) return false;
  const controls = [row, ...row.querySelectorAll(CLICKABLE)].flatMap((at) => controlOf(at) ?? []);
  const text = textOf(row);
  if (controls.some(({ role, element }) => role === 'more' && textOf(element) === text)) return true;
  return (
    !ownText(row) &&
    /^[\d\s.…]+$/.test(text) &&
    isPager(controls.filter(({ number }) => number !== undefined)) &&
    row.childElementCount === 1
  );
}

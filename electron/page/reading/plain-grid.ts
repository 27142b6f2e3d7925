/** Laying out a table that only looks like one: boxes with no roles, in rows beneath a row of headings. */
import { isVisible, lineage } from '../dom';
import { HEADINGS } from '../naming';
import { childrenOf } from './items';
import {
  following,
  headingOf,
  holdsHeadings,
  isBold,
  type Layout,
  type LayoutOptions,
  overlap,
  type TableRow,
  underHeaders,
} from './layout';
import { readsLikeCaption } from './vocabulary';

const TALLEST_ROW = 200;
/** How far out from a row its header is looked for. */
const LEVELS = 7;

interface Strip {
  element: Element;
  cells: Element[];
}

const hasText = (element: Element): boolean => /\S/.test(element.textContent ?? '');

function cellsOf(element: Element): Element[] {
  return childrenOf(element).filter((child) => {
    const { display, position } = getComputedStyle(child);
    return display !== 'none' && (position !== 'absolute' || hasText(child)) && !child.matches('script, style');
  });
}

/** Once the header has shown how many cells a row has, all but one of them may be empty. */
function isLine(cells: Element[], width?: number): boolean {
  const worded = cells.filter(hasText);
  const isSparse = worded.length === 1 && cells.length === width && !cells.some((cell) => cell.matches('svg, img'));
  const boxes = (isSparse ? cells : worded).map((cell) => cell.getBoundingClientRect());
  const [first] = boxes;
  const isBeside = (box: DOMRect, at: number): boolean =>
    box.height < TALLEST_ROW &&
    box.width > 0 &&
    (at === 0 || [boxes[0], boxes[at - 1]].every((other) => overlap(box, other ?? box) < 2));
  return first !== undefined && boxes.length > 1 && boxes.every(isBeside);
}

/** A CSS grid can hold all cells directly, with nothing around a row. */
function flatStrips(element: Element, cells: Element[]): Strip[] | undefined {
  const { display, gridTemplateColumns } = getComputedStyle(element);
  const width = display.endsWith('grid') ? gridTemplateColumns.split(' ').length : 0;
  if (width < 2 || cells.length <= width || !isLine(cells.slice(0, width))) return undefined;
  const strips: Strip[] = [];
  let bottom = Number.NEGATIVE_INFINITY;
  for (const cell of cells) {
    const box = cell.getBoundingClientRect();
    if (box.top >= bottom - 1 && (box.height > 0 || strips.at(-1)?.cells.length === width))
      strips.push({ element: cell, cells: [] });
    strips.at(-1)?.cells.push(cell);
    bottom = Math.max(bottom, box.bottom);
  }
  return strips;
}

/** The rows of cells in an element, from top to bottom. */
function* stripsIn(element: Element, header: { width?: number }): Generator<Strip> {
  if (!hasText(element) || !isVisible(element) || element.matches('form:not(:has(div)), select, nav')) return;
  const cells = cellsOf(element);
  if (cells.length <= 100 && isLine(cells, header.width)) {
    const isPager = cells.filter((cell) => cell.matches('a, button')).length * 2 > cells.length;
    if (!isPager || header.width === undefined) yield { element, cells };
  } else {
    const flat = flatStrips(element, cells);
    if (flat) yield* flat;
    else for (const child of cells) yield* stripsIn(child, header);
  }
}

function looksLikeHeader({ element, cells }: Strip, next: Strip): boolean {
  const worded = cells.filter(hasText);
  const texts = worded.map((cell) => headingOf([cell]));
  if (texts.some((text) => text.length > 40 || /^\P{L}*\d\P{L}*$|:$/u.test(text))) return false;
  const below = next.cells.filter(hasText);
  const isNamed = (strip: Strip): boolean =>
    strip.cells[0]?.localName === 'th' ||
    [...lineage(strip.element).slice(0, 2), strip.cells[0]].some((at) =>
      /head(er)?\b|\bth\b|hdr/i.test(at?.getAttribute('class') ?? ''),
    );
  const captions = (all: Element[]): number => all.filter((cell) => readsLikeCaption(headingOf([cell]))).length;
  // A list's title with a link beside it is no header.
  const titles = worded.filter((cell) => cell.matches(`:is(${HEADINGS}), :has(${HEADINGS})`)).length;
  if ((titles > 0 && titles < worded.length) || (worded.length === 2 && captions(worded) === 0)) return false;
  return (
    (isNamed({ element, cells }) && !isNamed(next)) ||
    (worded.every(isBold) && !below.every(isBold)) ||
    (captions(worded) > Math.max(1, worded.length / 2) && captions(below) === 0)
  );
}

function isBeneath({ cells }: Strip, header: Strip): boolean {
  const placed = underHeaders(
    cells,
    header.cells.map((cell) => cell.getBoundingClientRect()),
  );
  const isAligned = new Set(placed.filter(Boolean)).size >= Math.max(2, header.cells.length * 0.7);
  return cells.length === header.cells.length
    ? isAligned || cells.length > 2
    : isAligned && cells.length < header.cells.length;
}

/** The header, and the strips after it. */
function split(element: Element, known?: string[]): { header: Strip; rest: () => Strip[] } | undefined {
  const header: { width?: number } = {};
  const strips = stripsIn(element, header);
  let current = strips.next().value as Strip | undefined;
  for (let tries = 0; current && tries < 4; tries++) {
    const isKnown = known !== undefined && holdsHeadings(current.cells, known);
    if (isKnown) header.width = current.cells.length;
    const next = strips.next().value as Strip | undefined;
    if (isKnown || (!known && next && looksLikeHeader(current, next) && isBeneath(next, current))) {
      header.width = current.cells.length;
      return { header: current, rest: () => (next ? [next, ...strips] : []) };
    }
    current = next;
  }
  return undefined;
}

export function plainLayout(element: Element, { known, after }: LayoutOptions): Layout {
  const { header, rest } = split(element, known) ?? split(element) ?? {};
  if (!header || !rest) return { headings: [], body: [] };
  const boxes = header.cells.map((cell) => cell.getBoundingClientRect());
  const strips = rest();
  const sample = strips.find((strip) => isBeneath(strip, header));
  const depthOf = (strip: Strip): number => lineage(strip.element).length;
  const depth = sample && depthOf(sample);
  // A pager is a strip too, but it neither stands with the rows nor lines up with them.
  const isRow = (strip: Strip): boolean => {
    if (!sample || depthOf(strip) !== depth) return false;
    const isTwin =
      strip.element.localName === sample.element.localName &&
      strip.element.classList[0] === sample.element.classList[0];
    return (isTwin && strip.cells.length === sample.cells.length) || isBeneath(strip, header);
  };
  const body = following(strips, (strip) => strip.element === after)
    .filter(isRow)
    .map(
      ({ element, cells }): TableRow => ({
        element,
        cells: cells.length === boxes.length ? cells : underHeaders(cells, boxes),
      }),
    );
  return { headings: header.cells.map((cell) => headingOf([cell])), body };
}

/** The smallest element that holds both the row that `element` is in and its header. */
export function plainGridAround(element: Element): Element | undefined {
  const all = lineage(element).filter((at) => !at.matches('html, body'));
  const start = all.findIndex((at) => at.childElementCount > 1);
  return all.slice(Math.max(0, start), start + LEVELS).find((around) => {
    const found = around.childElementCount > 1 ? split(around) : undefined;
    if (!found) return false;
    const isIn = ({ element: row, cells }: TableRow): boolean =>
      [row, ...cells].some((part) => part?.contains(element));
    return around === element || isIn(found.header) || plainLayout(around, {}).body.some(isIn);
  });
}

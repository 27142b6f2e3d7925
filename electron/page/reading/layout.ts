/** What the three ways of building a table have in common. */
import { fold, squash } from '../dom';
import { shownText } from './text';

export interface TableRow {
  element: Element;
  /** By column. A merged cell stands in each place that it covers. */
  cells: (Element | undefined)[];
}

export interface Layout {
  /** Empty where a column has none. */
  headings: string[];
  body: TableRow[];
}

export interface LayoutOptions {
  /** The recorded headings, which give a header row away where nothing else does. */
  known?: string[];
  /** Only the rows after this one are wanted. */
  after?: Element;
}

/** From the cells above one column, outermost first. */
export function headingOf(cells: (Element | undefined)[]): string {
  const texts = [...new Set(cells)].flatMap((cell) => (cell ? shownText(cell) : []));
  return squash(texts.join(' ').replace(/[▲▼△▽▴▾↑↓↕⇅⬆⬇⇧⇩]\ufe0f?/gu, '')).slice(0, 200);
}

export function holdsHeadings(cells: Element[], known: string[] = []): boolean {
  const wanted = known.filter((source) => !source.startsWith('#')).map(fold);
  if (wanted.length === 0) return false;
  const texts = cells.map((cell) => fold(headingOf([cell])));
  return wanted.filter((source) => texts.includes(source)).length * 2 > wanted.length;
}

export function isBold(cell: Element): boolean {
  const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
  let node = texts.nextNode();
  while (node && !/\S/.test(node.nodeValue ?? '')) node = texts.nextNode();
  return Number(getComputedStyle(node?.parentElement ?? cell).fontWeight) >= 600;
}

export function overlap(a: DOMRect, b: DOMRect): number {
  return Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left));
}

export function byLeft(elements: Element[]): Element[] {
  const lefts = new Map(elements.map((element) => [element, element.getBoundingClientRect().left]));
  return elements.toSorted((a, b) => (lefts.get(a) ?? 0) - (lefts.get(b) ?? 0));
}

/** Puts each cell under the header that it lies beneath. */
export function underHeaders(cells: Element[], headers: DOMRect[]): (Element | undefined)[] {
  const boxes = cells.map((cell) => cell.getBoundingClientRect());
  return headers.map((header) => {
    const fits = boxes.map((box) =>
      overlap(box, header) > Math.min(box.width, header.width) / 2 ? 1 / (1 + Math.abs(box.left - header.left)) : 0,
    );
    const best = Math.max(0, ...fits);
    return best > 0 ? cells[fits.indexOf(best)] : undefined;
  });
}

export function following<T>(all: T[], isLast: (each: T) => boolean): T[] {
  return all.slice(all.findLastIndex(isLast) + 1);
}

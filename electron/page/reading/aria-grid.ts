/** Laying out a grid that is built with roles. Its markup need not be in the order that the screen shows. */
import { isVisible, lineage, queryAll } from '../dom';
import { isRow, ROWS } from '../repeats';
import {
  byLeft,
  following,
  headingOf,
  type Layout,
  type LayoutOptions,
  overlap,
  type TableRow,
  underHeaders,
} from './layout';

const HEADERS = '[role=columnheader], thead th';
const CELLS = 'td, th, [role=cell], [role=gridcell], [role=rowheader]';
/** Parts of a grid that hold no records. */
const ELSEWHERE = /footer|(pinned|floating)\w*-+bottom(-rows)?(\s|$)|header-row|filter-?row/i;

function numberIn(element: Element, attribute: string): number | undefined {
  return Number(element.getAttribute(attribute)) || undefined;
}

/** Those of the grid itself, and not of one that is nested in a cell. */
function ownParts(grid: Element, parts: Element[]): Element[] {
  return parts.filter((part) => {
    const cell = part.parentElement?.closest(CELLS);
    return !cell || !grid.contains(cell);
  });
}

/** The rows that follow `after` in the markup, found without a walk through those before it. */
function rowsAfter(grid: Element, after: Element | undefined): Element[] {
  if (!after || !grid.contains(after)) return following(queryAll(ROWS, grid), (row) => row === after);
  const rows: Element[] = [];
  for (let at: Element | null = after; at && at !== grid; at = at.parentElement)
    for (let next = at.nextElementSibling; next; next = next.nextElementSibling)
      rows.push(...(next.matches(ROWS) ? [next] : []), ...queryAll(ROWS, next));
  return rows;
}

/** The lowest headers, from left to right, each with the groups above it. */
function columnsOf(grid: Element): { header: Element; heading: string }[] {
  // Looking for shadow roots means a walk through every row.
  const plain = [...grid.querySelectorAll(HEADERS)];
  const headers = byLeft(ownParts(grid, plain.length > 0 ? plain : queryAll(HEADERS, grid)).filter(isVisible));
  const boxes = new Map(headers.map((header) => [header, header.getBoundingClientRect()]));
  const isAbove = (upper: Element, lower: Element): boolean => {
    const [a, b] = [boxes.get(upper), boxes.get(lower)];
    return a !== undefined && b !== undefined && a.top < b.top - 2 && overlap(a, b) > b.width / 2;
  };
  const lowest = headers.filter((header) => !headers.some((other) => isAbove(header, other)));
  return lowest.map((header) => {
    const groups = headers.filter((other) => isAbove(other, header) && !other.contains(header));
    const levels = groups.sort((a, b) => (boxes.get(a)?.top ?? 0) - (boxes.get(b)?.top ?? 0));
    return { header, heading: headingOf([...levels, header]) };
  });
}

/** Pinned columns keep their part of each row in a box of their own. */
function joined(rows: Element[]): Element[][] {
  const isNumbered = rows.every((row) => numberIn(row, 'aria-rowindex'));
  const placeOf = (row: Element): number => Math.round(row.getBoundingClientRect().top);
  const placed = rows.map((row) => ({ row, place: (isNumbered && numberIn(row, 'aria-rowindex')) || placeOf(row) }));
  const lines: { place: number; parts: Element[] }[] = [];
  for (const { row, place } of placed.sort((a, b) => a.place - b.place)) {
    const last = lines.at(-1);
    const isBeside = (part: Element): boolean =>
      part.parentElement !== row.parentElement && Math.abs(placeOf(part) - placeOf(row)) <= 2;
    if (last && Math.abs(last.place - place) <= (isNumbered ? 0 : 2) && last.parts.every(isBeside))
      last.parts.push(row);
    else lines.push({ place, parts: [row] });
  }
  return lines.map(({ parts }) => parts);
}

function cellsOf(row: Element): Element[] {
  const stated = ownParts(row, queryAll(CELLS, row));
  return (stated.length > 0 ? stated : [...row.children]).filter((cell) => getComputedStyle(cell).display !== 'none');
}

export function ariaLayout(grid: Element, { after }: LayoutOptions): Layout {
  const verdicts = new Map<Element | null, boolean>([[grid, false]]);
  const isElsewhere = (at: Element | null): boolean => {
    if (at && !verdicts.has(at)) {
      const isNamed = ELSEWHERE.test((at.getAttribute('class') ?? '').replace(/\S*\b(has|with|no)-\S*/g, ''));
      verdicts.set(at, isNamed || at.matches('thead, tfoot') || isElsewhere(lineage(at)[1] ?? null));
    }
    return verdicts.get(at) ?? false;
  };
  const rows = ownParts(grid, rowsAfter(grid, after)).filter(
    (row) => isVisible(row) && isRow(row) && !row.querySelector('[role=columnheader]') && !isElsewhere(row),
  );
  const columns = columnsOf(grid);
  const indexes = columns.map(({ header }) => numberIn(header, 'aria-colindex'));
  const boxes = columns.map(({ header }) => header.getBoundingClientRect());
  const place = (cells: Element[]): TableRow['cells'] => {
    if (columns.length === 0) return byLeft(cells);
    if (indexes.every(Boolean) && cells.every((cell) => numberIn(cell, 'aria-colindex'))) {
      const covers = (cell: Element, index = 0): boolean => {
        const start = numberIn(cell, 'aria-colindex') ?? 0;
        return index >= start && index < start + (numberIn(cell, 'aria-colspan') ?? 1);
      };
      return indexes.map((index) => cells.find((cell) => covers(cell, index)));
    }
    return cells.length === columns.length ? byLeft(cells) : underHeaders(cells, boxes);
  };
  return {
    headings: columns.map(({ heading }) => heading),
    body: joined(rows).map((parts) => ({ element: parts[0] ?? grid, cells: place(parts.flatMap(cellsOf)) })),
  };
}

/** Where in a row or card a text stands, so that an order's number is not taken for the one that it replaces. */
import { clip, closest, isVisible, lineage, ownText, parentOf, queryAll, textOf } from './dom';
import { captionOf } from './naming';
import type { RowPart } from './protocol';
import { isRow, rowAround, rowTexts, textLeaves } from './repeats';
import { stableClasses } from './stable';

const HIGHLIGHTS = 'mark, b, strong, em, span:is([class*=highlight i], [class*=match i])';
const TEXT_FIELDS = 'input:not([type=checkbox], [type=hidden], [type=button], [type=submit]), textarea, select';
const LONE_ENTRY = { levels: 4, height: 160, texts: 12 };

const spanOf = (cell: Element): number => (cell instanceof HTMLTableCellElement ? cell.colSpan : 1);

function headerOf(cell: Element): string {
  const table = closest(cell, 'table, [role=grid], [role=treegrid], [role=table]');
  const row = parentOf(cell);
  if (!table || !row) return '';
  const isHeaderRow = (at: Element): boolean => at.childElementCount > 1 && !at.querySelector('td, [role$=cell]');
  const heads =
    table instanceof HTMLTableElement
      ? [...(table.tHead?.rows ?? [...table.rows].slice(0, 1).filter(isHeaderRow))]
      : queryAll('[role=row]:has([role=columnheader])', table);
  const columns = (at: Element): Element[] => [...at.children].flatMap((each) => Array(spanOf(each)).fill(each));
  const own = columns(row);
  // The lowest row of headers may hold only filters.
  const texts = heads
    .filter((head) => head !== row)
    .map(columns)
    .filter((headers) => headers.length === own.length)
    .map((headers) => textOf(headers[own.indexOf(cell)] as Element));
  // Without the arrow of a sorted column.
  return clip(texts.findLast(Boolean)?.replace(/^[^\p{L}\d]+|[^\p{L}\d)]+$/gu, '') ?? '', 80);
}

export function cellAround(element: Element): Element | undefined {
  return lineage(element).find((at) => at.parentElement !== null && isRow(at.parentElement));
}

/** The header of the column that the element is in. */
export function columnOf(element: Element): string {
  const cell = cellAround(element);
  return cell ? headerOf(cell) : '';
}

function partOfCard(leaf: Element, card: Element): string {
  const all = lineage(leaf);
  const inside = all.slice(0, all.indexOf(card)).filter((at) => !at.matches(HIGHLIGHTS));
  const [holder] = inside;
  const caption = holder && (/^(\p{L}[\p{L} ]{1,30}:)\s/u.exec(textOf(holder))?.[1] ?? captionOf(holder));
  if (caption) return caption;
  const segment = (at: Element): string => {
    const [name] = stableClasses(at);
    // A run of tags or links is one part, however long it is.
    if (name || at.matches('a, li')) return at.localName + (name ? `.${name}` : '');
    const plain = [...(at.parentNode?.children ?? [])].filter(
      (other) => other.localName === at.localName && stableClasses(other).length === 0,
    );
    return `${at.localName}[${plain.indexOf(at)}]`;
  };
  return inside.slice(0, 3).map(segment).reverse().join('>');
}

export function rowParts(row: Element): RowPart[] {
  const parts = isRow(row)
    ? [...row.children].flatMap((cell, index) => {
        const part = headerOf(cell) || `[${index}]`;
        const texts = rowTexts(cell);
        // A highlighted match splits a cell's text in pieces.
        return (texts.length > 1 ? [textOf(cell), ...texts] : texts).map((text) => ({ text, part }));
      })
    : textLeaves(row)
        .slice(0, 30)
        .map((leaf) => ({ text: ownText(leaf), part: partOfCard(leaf, row) }));
  return parts.slice(0, 60).map(({ text, part }) => ({ text: clip(text, 200), part }));
}

/** A list that is filtered down to one entry no longer repeats. The small box around a button and its text is that entry. */
export function loneEntryAround(element: Element): Element | undefined {
  if (closest(element, 'nav, [role=navigation], [role=tablist], [role=menubar]')) return undefined;
  for (const at of lineage(element).slice(1, LONE_ENTRY.levels)) {
    const isTooMuch = at.matches('html, body, main, dialog') || at.getBoundingClientRect().height > LONE_ENTRY.height;
    if (isTooMuch || at.querySelector(TEXT_FIELDS)) return undefined;
    const texts = textLeaves(at).filter((leaf) => !element.contains(leaf) && !closest(leaf, 'button'));
    if (texts.length > 0) return texts.length <= LONE_ENTRY.texts && isVisible(at) ? at : undefined;
  }
  return undefined;
}

export function entryAround(element: Element): Element | undefined {
  return rowAround(element)?.row ?? loneEntryAround(element);
}

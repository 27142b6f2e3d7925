/** What a person most likely means by pointing at an element. */
import { LIMITS } from '../../../shared/limits';
import type { Column, Reading } from '../../../shared/reading';
import { closest, lineage, parentOf, textOf } from '../dom';
import { alikeSiblings, itemsAround, itemsOf, kindOf } from '../repeats';
import { type ColumnSource, listColumnAt, matchesIn, suggestListColumns } from './list';
import { listsOnPage } from './read';
import { columnIndex, isDataTable, readTable, TABLES } from './table';
import { shownValue } from './text';

export type Pick =
  { as: 'text' | 'table' | 'panel'; element: Element } | { as: 'list'; element: Element; items: Element[] };

/** The items of a list that was pointed at from its edge, between or beside them. */
function itemsInside(element: Element): Element[] | undefined {
  const sample = element.children[element.childElementCount >> 1];
  const items = sample && alikeSiblings(sample).length > 1 ? itemsAround(sample) : undefined;
  return items?.[0]?.parentElement === element ? items : undefined;
}

export function pickAround(element: Element, textOnly: boolean): Pick {
  if (textOnly) return { as: 'text', element };
  const wrapped = element.childElementCount === 1 ? element.firstElementChild : null;
  const table = wrapped?.matches(TABLES) ? wrapped : closest(element, TABLES);
  if (table && isDataTable(table)) return { as: 'table', element: table };
  const items = itemsInside(element) ?? itemsAround(element);
  const container = items?.[0] && parentOf(items[0]);
  const all = items && container ? itemsOf(container, kindOf(items)) : [];
  // One item among others that are nothing like it, as in a timeline, is not a list of records.
  if (container && (items.length > 1 || all.length === 1)) return { as: 'list', element: container, items: all };
  return { as: 'text', element: lineage(element).find((at) => shownValue(at) !== '') ?? element };
}

/** The host gives them their real names: spelling out any script takes tables that are too large to inject. */
function numbered(sources: ColumnSource[]): Column[] {
  return sources.slice(0, LIMITS.columns).map((source, index) => ({ ...source, name: `column_${index + 1}` }));
}

function tableColumns(element: Element): Column[] {
  const { sources, rows } = readTable(element);
  const isPanel = sources.length === 2 && rows.every((cells) => cells[0]?.localName === 'th');
  const columns = sources.flatMap((source, index) => {
    if (!/^#\d+$/.test(source)) return [{ source, label: source }];
    const isData = rows.some((cells) => cells[index] && textOf(cells[index]) && !cells[index].querySelector('button'));
    const label = isPanel ? (index === 0 ? 'Label' : 'Value') : `Column ${index + 1}`;
    return isData ? [{ source, label }] : [];
  });
  return numbered(columns.length > 0 ? columns : [{ source: '#1', label: 'Column 1' }]);
}

export function readingOf(pick: Pick): Reading {
  if (pick.as === 'text') return { as: 'text' };
  const others = listsOnPage().filter(({ container }) => !pick.element.contains(container));
  const otherLists = [...new Set(others.map(({ signature }) => signature))];
  if (pick.as !== 'list') return { as: 'table', columns: tableColumns(pick.element), otherLists };
  const columns = numbered(suggestListColumns(pick.items));
  return { as: 'list', item: kindOf(pick.items), columns, otherLists };
}

/** The elements that show a column, for highlighting. */
export function columnElements(pick: Pick, { source }: ColumnSource): Element[] {
  if (pick.as === 'list') return pick.items.flatMap((item) => matchesIn(item, source));
  const table = readTable(pick.element);
  const index = columnIndex(table, source);
  return table.rows.flatMap((cells) => cells[index] ?? []);
}

/** The column that an element of one row belongs to. The caller gives it a name. */
export function columnAt(pick: Pick, element: Element): ColumnSource | undefined {
  if (pick.as === 'list') return listColumnAt(pick.items, element);
  const { sources } = readTable(pick.element);
  const source = sources.find((each) =>
    columnElements(pick, { source: each, label: '' }).some((cell) => cell.contains(element)),
  );
  return source === undefined ? undefined : { source, label: source };
}

/** Every table, list and panel that the element is in, the likeliest first. */
export function picksAround(element: Element): Pick[] {
  return [pickAround(element, false)].filter(({ as }) => as !== 'text');
}

export function rowElements(pick: Pick): Element[] {
  return pick.as === 'list'
    ? pick.items
    : readTable(pick.element).rows.flatMap((cells) => cells[0]?.parentElement ?? []);
}

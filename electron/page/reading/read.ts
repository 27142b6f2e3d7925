/** Reading a result from the page. */

import { type Column, givesRows, type Reading, type RowsReading } from '../../../shared/reading';
import type { Row } from '../../../shared/run';
import type { ElementTarget } from '../../../shared/target';
import { CLUES } from '../clues';
import { closest, isVisible, queryAll, textOf } from '../dom';
import { type Found, find } from '../find';
import { alikeSiblings, itemsOf, kindOf, textLeaves } from '../repeats';
import { mainArea } from './content';
import { type Emptiness, emptinessOf } from './emptiness';
import { readField } from './list';
import type { ReadOutcome } from './outcome';
import { columnIndex, readTable, TABLES } from './table';
import { attributeValue, shownValue } from './text';

const REPLACED = 'another list stands in its place';

/** The lists of records in the page's main area, each with a signature that does not depend on its rows. */
export function listsOnPage(): { container: Element; signature: string }[] {
  const main = mainArea();
  const lists = [main, ...queryAll('*', main)].flatMap((container) => {
    if (container.matches(TABLES)) {
      const table = isVisible(container) ? readTable(container) : undefined;
      return table?.rows.length ? [{ container, signature: `table ${table.sources.join('|')}`.slice(0, 300) }] : [];
    }
    const sample = container.children[container.childElementCount >> 1];
    if (
      !sample ||
      sample.matches('p, option, h1, h2, h3') ||
      (container.childElementCount < 2 && sample.localName !== 'li')
    )
      return [];
    if (
      closest(container, `${TABLES}, nav, header, footer, svg, select, [role=navigation], [role=menu], [role=tablist]`)
    )
      return [];
    const items = alikeSiblings(sample);
    const isRecord = (item: Element): boolean =>
      !item.querySelector('input:not([type=checkbox]), select') &&
      textLeaves(item).length >= (item.localName === 'li' ? 1 : 2);
    if (items.length < (sample.localName === 'li' ? 1 : 2) || !items.slice(0, 3).every(isRecord)) return [];
    const { tag, classes } = kindOf(items);
    return [{ container, signature: `${container.localName}>${[tag, ...classes].join('.')}` }];
  });
  return lists.slice(0, 200);
}

function absentOrReplaced(reading: RowsReading, within: Element): ReadOutcome {
  const isNew = listsOnPage().some(
    ({ container, signature }) => within.contains(container) && !reading.otherLists.includes(signature),
  );
  return isNew ? { found: 'changed', how: REPLACED } : { found: 'absent' };
}

function toRow(columns: Column[], cell: (column: Column, index: number) => string): Row {
  return Object.fromEntries(columns.map((column, index) => [column.name, cell(column, index)]));
}

function readTableRows(element: Element, columns: Column[]): ReadOutcome {
  const table = readTable(element);
  const indexes = columns.map(({ source }) => columnIndex(table, source));
  const missing = columns.find((_, at) => indexes[at] === -1);
  if (missing && table.rows.length > 0) return { found: 'changed', how: `it has no column “${missing.label}”` };
  const value = table.rows.map((cells) =>
    toRow(columns, (_, at) => {
      const cell = cells[indexes[at] ?? -1];
      return cell ? shownValue(cell) : '';
    }),
  );
  return { found: 'one', value: value.filter((row) => Object.values(row).some(Boolean)) };
}

/** The rows that are drawn now, each with its element. With `after`, only those that follow that one. */
export function drawnRows(list: Element, reading: RowsReading, after?: Element): { element: Element; row: Row }[] {
  if (after) {
    const all = drawnRows(list, reading);
    return all.slice(all.findIndex(({ element }) => element === after) + 1);
  }
  if (reading.as === 'list') {
    return itemsOf(list, reading.item).map((element) => ({
      element,
      row: toRow(reading.columns, (column) => readField(element, column)),
    }));
  }
  const table = readTable(list);
  const indexes = reading.columns.map(({ source }) => columnIndex(table, source));
  return table.rows.map((cells) => ({
    element: cells.findLast(Boolean)?.parentElement ?? list,
    row: toRow(reading.columns, (_, at) => {
      const cell = cells[indexes[at] ?? -1];
      return cell ? shownValue(cell) : '';
    }),
  }));
}

export function readFrom(element: Element, reading: Reading): ReadOutcome {
  if (reading.as === 'text' && reading.attribute)
    return { found: 'one', value: attributeValue(element, reading.attribute) };
  if (!givesRows(reading)) return { found: 'one', value: shownValue(element) };
  if (reading.as === 'table') return readTableRows(element, reading.columns);
  const items = itemsOf(element, reading.item).filter((item) => textOf(item));
  const rows = items.map((item) => toRow(reading.columns, (column) => readField(item, column)));
  const filled = rows.filter((row) => Object.values(row).some(Boolean));
  if (filled.length > 0) return { found: 'one', value: filled };
  // One item without any of the fields is a message such as "Nothing found".
  return items.length > 1
    ? { found: 'changed', how: 'its items no longer have the recorded fields' }
    : absentOrReplaced(reading, element);
}

/** A table that has moved is still known by its headings. */
function tableWithHeadings({ fingerprint }: ElementTarget, columns: Column[]): Element | undefined {
  if (columns.every(({ source }) => source.startsWith('#')) || fingerprint.twins) return undefined;
  const tables = queryAll(TABLES).filter((element) => {
    if (!isVisible(element) || !(fingerprint.toldBy ?? []).every((clue) => CLUES[clue](element, fingerprint)))
      return false;
    const table = readTable(element);
    return columns.every(({ source }) => columnIndex(table, source) >= 0);
  });
  return tables.length === 1 ? tables[0] : undefined;
}

/** The element that holds the rows. */
export function findList(target: ElementTarget, reading: RowsReading): Found {
  const found = find(target);
  const moved = found.found !== 'one' && reading.as === 'table' && tableWithHeadings(target, reading.columns);
  return moved ? { found: 'one', element: moved } : found;
}

export function read(target: ElementTarget, reading: Reading): ReadOutcome {
  const found = givesRows(reading) ? findList(target, reading) : find(target);
  if (found.found === 'one') return readFrom(found.element, reading);
  return found.found === 'many' || !givesRows(reading) ? found : absentOrReplaced(reading, document.documentElement);
}

/** For a list that has just shown no rows. If it has some by now, it counts as loading, and is read again. */
export function whyEmpty(target: ElementTarget, reading: RowsReading, asked: string[]): Emptiness {
  const found = findList(target, reading);
  const list = found.found === 'one' ? found.element : undefined;
  const now = list && readFrom(list, reading);
  if (now?.found === 'one' && now.value.length > 0) return { is: 'loading' };
  return emptinessOf(list, target.fingerprint.box, asked);
}

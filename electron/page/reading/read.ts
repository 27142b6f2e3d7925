/** Reading a result from the page. */
import { givesRows } from '../../../shared/gives-rows';
import type { Column, ListReading, Reading, RowsReading } from '../../../shared/reading';
import type { Row } from '../../../shared/run';
import type { ElementTarget } from '../../../shared/target';
import { textOf } from '../dom';
import { find } from '../find';
import { mainArea } from './content';
import { type Emptiness, emptinessOf, followsNothingFound, nothingFoundTexts, saysNothingFound } from './emptiness';
import { findList, findPanel } from './find-list';
import { candidatesIn, type Item, itemsFrom, valueIn } from './items';
import { type DrawnRow, noteRead } from './last-read';
import { misreadColumn } from './misread';
import type { ReadOutcome } from './outcome';
import { listsOnPage } from './page-lists';
import { pairsFor } from './panel';
import { columnIn, readTable, type Table, valueOfCell } from './table';
import { attributeValue, shownText, shownValue } from './text';

const REPLACED = 'another list stands in its place';

const isFilled = (row: Row): boolean => Object.values(row).some(Boolean);

function toRow(columns: Column[], cell: (column: Column, index: number) => string): Row {
  return Object.fromEntries(columns.map((column, index) => [column.name, cell(column, index)]));
}

/** Most of a recorded row is on the page, and no other list like it was, so the list is there in another form. */
function showsRecordedRow({ columns, rivals }: RowsReading): boolean {
  const samples = new Set(columns.flatMap(({ sample, attribute }) => (sample && !attribute ? sample : [])));
  if (samples.size < 2 || rivals?.length !== 0 || nothingFoundTexts().length > 0) return false;
  const text = textOf(mainArea());
  return (
    [...samples].filter((sample) => sample.length > 3 && text.includes(sample)).length >= Math.max(2, samples.size / 2)
  );
}

function absentOrReplaced(reading: RowsReading, within: Element): ReadOutcome {
  // Tips and suggestions come with the words that nothing was found.
  const isAdvice = (list: Element): boolean => followsNothingFound(list) || saysNothingFound(shownText(list));
  const isNew = listsOnPage().some(
    ({ container, signature }) =>
      within.contains(container) && !reading.otherLists.includes(signature) && !isAdvice(container),
  );
  if (!isNew && showsRecordedRow(reading)) return { found: 'changed', how: 'its rows are built in another way' };
  return isNew ? { found: 'changed', how: REPLACED } : { found: 'absent' };
}

function tableOf(element: Element, columns: Column[], after?: Element): Table {
  return readTable(element, { known: columns.map(({ source }) => source), after });
}

function tableRows(table: Table, columns: Column[]): DrawnRow[] {
  const cells = columns.map(({ source }) => columnIn(table, source));
  return table.rows.map((row) => ({
    element: row.element,
    row: toRow(columns, (column, at) => valueOfCell(cells[at]?.(row), column)),
  }));
}

function itemRow(item: Item, { columns, slots }: ListReading): Row {
  return toRow(columns, (column) => valueIn(item, column, slots));
}

/** The rows that are drawn now, blank ones too. With `after`, only those that follow that one. */
export function drawnRows(list: Element, reading: RowsReading, after?: Element): DrawnRow[] {
  if (reading.as === 'table') return tableRows(tableOf(list, reading.columns, after), reading.columns);
  return itemsFrom(candidatesIn(list, reading.item, after), reading).map((item) => ({
    element: item.members[0],
    row: itemRow(item, reading),
  }));
}

function readTableRows(element: Element, reading: RowsReading): ReadOutcome {
  const { columns } = reading;
  const table = tableOf(element, columns);
  const missing = columns.find(({ source }) => !columnIn(table, source));
  if (missing && table.rows.length > 0) return { found: 'changed', how: `it has no column “${missing.label}”` };
  const drawn = tableRows(table, columns);
  noteRead(element, reading, drawn);
  return { found: 'one', value: drawn.map(({ row }) => row).filter(isFilled) };
}

function readListRows(element: Element, reading: ListReading): ReadOutcome {
  const drawn = itemsFrom(candidatesIn(element, reading.item), reading);
  const all = drawn.map((item) => ({ element: item.members[0], row: itemRow(item, reading) }));
  noteRead(element, reading, all);
  const rows = all.map(({ row }) => row).filter(isFilled);
  const misread = rows.length > 0 && misreadColumn(drawn, rows, reading);
  if (misread) return { found: 'changed', how: `its column “${misread.label}” has moved` };
  if (rows.length > 0) return { found: 'one', value: rows };
  // A few boxes without any of the fields are a count, a message or a footer.
  const texts = candidatesIn(element, reading.item)
    .map(([item]) => shownText(item))
    .filter(Boolean);
  const isUnknown =
    texts.length > (reading.slots && reading.item.classes.length === 0 ? 3 : 1) &&
    !texts.some(saysNothingFound) &&
    (!reading.slots || drawn.length === 0);
  return isUnknown
    ? { found: 'changed', how: 'its items no longer have the recorded fields' }
    : absentOrReplaced(reading, element);
}

/** A label that this record lacks gives an empty value. */
function readPanel(
  element: Element,
  { columns, spare = [], tileCaptions }: Extract<Reading, { as: 'panel' }>,
): ReadOutcome {
  const pairs = pairsFor(
    element,
    [...columns, ...spare].map(({ source }) => source),
    tileCaptions,
  );
  const row = toRow(columns, ({ attribute }, at) => {
    const { holders = [], value = '' } = pairs[at] ?? {};
    return attribute ? (holders.map((holder) => attributeValue(holder, attribute)).find(Boolean) ?? '') : value;
  });
  return { found: 'one', value: [row] };
}

export function readFrom(element: Element, reading: Reading): ReadOutcome {
  switch (reading.as) {
    case 'table':
      return readTableRows(element, reading);
    case 'list':
      return readListRows(element, reading);
    case 'panel':
      return readPanel(element, reading);
    case 'text':
      return {
        found: 'one',
        value: reading.attribute ? attributeValue(element, reading.attribute) : shownValue(element),
      };
    default:
      return { found: 'one', value: shownValue(element) };
  }
}

export function read(target: ElementTarget, reading: Reading): ReadOutcome {
  const found = givesRows(reading)
    ? findList(target, reading)
    : reading.as === 'panel'
      ? findPanel(target, reading)
      : find(target);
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

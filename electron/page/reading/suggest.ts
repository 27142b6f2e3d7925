/** What a person most likely means by pointing at an element. */
import { LIMITS } from '../../../shared/limits';
import type { Column, Reading, RowsReading } from '../../../shared/reading';
import { typeOfTexts } from '../../../shared/typed-values';
import type { ValueType } from '../../../shared/value-types';
import { closest, lineage } from '../dom';
import { captionOf } from '../naming';
import { rivalsOf } from './find-list';
import { bodyTableOf } from './html-table';
import { candidatesIn, elementsIn, type Item, itemsFrom } from './items';
import { type ColumnSource, type Suggested, suggestListColumns } from './list';
import { type ListPick, listsAround } from './list-picks';
import { pageKindAround } from './page-facts';
import { listsOnPage } from './page-lists';
import { isEvidentPanel, type PanelPick, pairsFor, panelAround } from './panel';
import { plainGridAround } from './plain-grid';
import { readFrom } from './read';
import { columnIn, dataTableAround, readTable, suggestTableColumns, TABLES } from './table';
import { shownValue } from './text';
import { tileCaptionOf } from './tiles';
import { isWidened } from './wide-grids';

export type Pick = { as: 'text'; element: Element } | { as: 'table'; element: Element } | PanelPick | ListPick;

/** Of two values, a click on one means that one. */
const LEAST_PAIRS = 3;

export function tableAround(element: Element): { element: Element; hasHeadings: boolean } | undefined {
  const wrapped = element.childElementCount === 1 && element.firstElementChild?.matches(TABLES);
  const from = (wrapped && element.firstElementChild) || element;
  const table = closest(from, 'table');
  const body = table instanceof HTMLTableElement ? bodyTableOf(table) : undefined;
  const stated = dataTableAround(body && body !== table ? body : from);
  if (stated && readTable(stated.element).rows.length > 0) return stated;
  const plain = plainGridAround(from);
  return plain && !plain.matches(`${TABLES}, tbody, :has(tbody td)`) ? { element: plain, hasHeadings: true } : stated;
}

function choicesAround(element: Element): { best?: Pick; others: () => Pick[] } {
  const found = tableAround(element);
  const table: Pick | undefined = found && { as: 'table', element: found.element };
  const around = (): Pick[] => {
    const { likely, others } = listsAround(element);
    return [table, likely, panelAround(element), ...others()].filter((pick) => pick !== undefined);
  };
  if (found?.hasHeadings)
    return { best: table, others: () => around().filter((pick) => !pick.element.matches('tbody, [role=rowgroup]')) };
  const { likely } = listsAround(element);
  const panel = panelAround(element);
  // Cards with captions are a list of panels, while a panel's own lines look like a list.
  const isInCard = panel && likely?.items.some((members) => members.some((member) => member.contains(panel.element)));
  const isLinkedCard = likely?.items.length === 1 && likely.items[0]?.[0].querySelector('a[href]');
  if (panel && isEvidentPanel(panel) && (!isInCard || (likely?.items.length === 1 && !isLinkedCard))) {
    const isOnValue = panel.pairs.some(({ holders }) => holders.some((holder) => holder.contains(element)));
    return { best: panel.pairs.length < LEAST_PAIRS && isOnValue && !table ? undefined : panel, others: around };
  }
  const isSpread = likely?.kind.tag === 'tr' && likely.kind.followers !== undefined;
  const isInCell =
    table && likely && table.element.contains(likely.element) && likely.items.length > 3 && likely.kind.tag !== 'tr';
  return { best: isSpread || isInCell ? likely : (table ?? likely), others: around };
}

export function pickAround(element: Element, textOnly: boolean): Pick {
  if (textOnly) return { as: 'text', element };
  const { best } = choicesAround(element);
  return best ?? { as: 'text', element: lineage(element).find((at) => shownValue(at) !== '') ?? element };
}

/** Every table, list and panel that the element is in, the likeliest first. */
export function picksAround(element: Element): Pick[] {
  const { best, others } = choicesAround(element);
  const all = [...(best ? [best] : []), ...others()];
  return all.filter(
    (pick, at) => all.findIndex((other) => other.as === pick.as && other.element === pick.element) === at,
  );
}

function typeOf(texts: string[], label: string): ValueType | undefined {
  // The one title that was seen may be "1984".
  if (/^(title|name)$/i.test(label)) return undefined;
  return typeOfTexts(texts, { label, language: document.documentElement.lang });
}

/** The host gives them their real names: spelling out any script takes tables that are too large to inject. */
function numbered({ columns, spare }: Suggested): { columns: Column[]; spare?: Column[] } {
  const number = (sources: ColumnSource[], from: number): Column[] =>
    sources.slice(0, LIMITS.columns).map((source, index) => ({ ...source, name: `column_${from + index}` }));
  return { columns: number(columns, 1), ...(spare.length > 0 && { spare: number(spare, columns.length + 1) }) };
}

function withTypes<R extends Extract<Reading, { columns: unknown }>>(element: Element, reading: R): R {
  const all = [...reading.columns, ...(reading.spare ?? [])];
  const outcome = readFrom(element, { ...reading, columns: all });
  const rows = outcome.found === 'one' && Array.isArray(outcome.value) ? outcome.value : [];
  for (const column of all.filter(({ attribute }) => !attribute)) {
    const type = typeOf(
      rows.map((row) => row[column.name] ?? ''),
      column.label,
    );
    if (type) column.type = type;
  }
  return reading;
}

const listReadings = new WeakMap<ListPick, ReturnType<typeof suggestListColumns>>();
const listItems = new WeakMap<ListPick, Item[]>();

function suggestedFor(pick: ListPick): ReturnType<typeof suggestListColumns> {
  const suggested = listReadings.get(pick) ?? suggestListColumns(pick.items);
  listReadings.set(pick, suggested);
  return suggested;
}

/** As replay will find them. */
function itemsOf(pick: ListPick): Item[] {
  const items =
    listItems.get(pick) ??
    itemsFrom(candidatesIn(pick.element, pick.kind), { item: pick.kind, slots: suggestedFor(pick).slots });
  listItems.set(pick, items);
  return items.filter(({ fields }) => fields.length === 0 || fields.some(Boolean));
}

export function readingOf(pick: Pick): Reading {
  const { element } = pick;
  if (pick.as === 'text') {
    const type = typeOf([shownValue(element)], tileCaptionOf(element)?.text ?? captionOf(element));
    return { as: 'text', ...(type && { type }) };
  }
  if (pick.as === 'panel') {
    const sources = pick.pairs.map(({ source }) => source);
    const columns = sources.map((source) => ({ source, label: source }));
    const spare = pick.pairs.flatMap(({ source, holders }) =>
      holders.some((holder) => holder.matches('a[href], :has(a[href])'))
        ? [{ source, label: `${source} link`, attribute: 'href' }]
        : [],
    );
    const twins = pairsFor(
      document.body,
      sources.map((source) => `${source} #2`),
      pick.tiles?.side,
    ).filter(Boolean);
    return withTypes(element, {
      as: 'panel',
      ...numbered({ columns, spare }),
      ...(twins.length > 0 && { hasTwin: true }),
      ...(pick.tiles && { tileCaptions: pick.tiles.side }),
    });
  }
  const others = listsOnPage().filter(({ container }) => !element.contains(container));
  const otherLists = [...new Set(others.map(({ signature }) => signature))];
  const reading: RowsReading =
    pick.as === 'table'
      ? { as: 'table', ...numbered(suggestTableColumns(element)), otherLists, isWide: isWidened(element) || undefined }
      : { as: 'list', item: pick.kind, slots: suggestedFor(pick).slots, ...numbered(suggestedFor(pick)), otherLists };
  return withTypes(element, { ...reading, rivals: rivalsOf(element, reading), page: pageKindAround(element) });
}

/** One for each row, item or pair. */
export function rowElements(pick: Pick): Element[] {
  if (pick.as === 'list') return itemsOf(pick).map(({ members }) => members[0]);
  if (pick.as === 'panel') return pick.pairs.map(({ label }) => label);
  return pick.as === 'table' ? readTable(pick.element).rows.map(({ element }) => element) : [];
}

/** The elements that show a column, for highlighting. */
export function columnElements(pick: Pick, { source }: ColumnSource): Element[] {
  if (pick.as === 'list') return itemsOf(pick).flatMap((item) => elementsIn(item, source));
  if (pick.as === 'panel') return pick.pairs.find((pair) => pair.source === source)?.holders ?? [];
  const table = readTable(pick.element);
  const cellOf = columnIn(table, source);
  return table.rows.flatMap((row) => cellOf?.(row) ?? []);
}

/** The column that an element of one row belongs to. The caller gives it a name. */
export function columnAt(pick: Pick, element: Element): ColumnSource | undefined {
  const reading = readingOf(pick);
  const all = 'columns' in reading ? [...reading.columns, ...(reading.spare ?? [])] : [];
  const isPicture = element.matches('img');
  const candidates = all
    .filter(({ attribute }) => attribute === (isPicture ? 'src' : undefined))
    .map(({ name: _name, ...column }) => ({ column, elements: columnElements(pick, column) }));
  const label = pick.as === 'panel' ? pick.pairs.find((pair) => pair.label.contains(element)) : undefined;
  for (const at of lineage(element)) {
    const found = candidates.find(({ column, elements }) => elements.includes(at) || column.source === label?.source);
    if (found) return found.column;
  }
  const inside = candidates.filter(({ elements }) => elements.some((each) => element.contains(each)));
  return inside.length === 1 ? inside[0]?.column : undefined;
}

/** What a recording notes about a list that goes on. */
import { givesRows } from '../../../shared/gives-rows';
import type { Reading, RowsReading } from '../../../shared/reading';
import type { MoreRows } from '../../../shared/rows';
import { lineage } from '../dom';
import type { Subject } from '../protocol';
import { listsOnPage } from '../reading/page-lists';
import { ROWS } from '../repeats';
import { scrollersOf } from '../scrollers';
import { roomAround } from '../virtual';
import { CLICKABLE, controlOf, isClickable } from './controls';
import { isBlank, rowsOf } from './drawn';
import { type Pager, pagerOf } from './pager';
import { isControlRow } from './surroundings';

const ENDLESS = '[role=feed], [class*=infinite i], [class*=endless i], [data-infinite-scroll], [infinite-scroll]';
const SENTINEL = /sentinel|load|spinner|infinite|observer|trigger/i;

/** Endless scroll shows for certain only when it is tried, which would move the page under the person's hands. */
function looksEndless(last: Element): boolean {
  if (last.closest(ENDLESS)) return true;
  const [scroller] = scrollersOf(last);
  if (!scroller || scroller.scrollHeight <= scroller.clientHeight) return false;
  let at: Element | null = last;
  for (let level = 0; at && level < 4; level++, at = at.parentElement) {
    const after = at.nextElementSibling;
    if (after && SENTINEL.test(`${after.getAttribute('id')} ${after.getAttribute('class')}`)) return true;
  }
  return false;
}

export function moreRowsOf(list: Element, reading: Reading): MoreRows {
  const rows = givesRows(reading) ? rowsOf(list, reading).map(({ element }) => element) : [];
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return { by: 'auto' };
  const { ways, hasNumbers, current = 1 } = pagerOf(list, rows);
  if (ways.more) return { by: 'button' };
  if (ways.next || current > 1) return { by: hasNumbers ? 'numbers' : 'next' };
  const { above, below } = roomAround(first, last);
  if (Math.max(above, below) > last.getBoundingClientRect().height * 3) return { by: 'virtual' };
  return { by: looksEndless(last) ? 'scroll' : 'auto' };
}

function pagerOfContainer(container: Element): Pager {
  const stated = [...container.querySelectorAll(ROWS)].filter((row) => !row.closest('tfoot'));
  const items = stated.length > 0 ? stated : [...container.children];
  return pagerOf(
    container,
    items.filter((row, index) => index < items.length - 1 || !isControlRow(row)),
  );
}

/** The list that a result is. */
export function listAt(element: Element): Subject['list'] {
  const list = element.childElementCount > 0 && listsOnPage().find(({ container }) => element.contains(container));
  if (!list) return undefined;
  const { current, range } = pagerOfContainer(list.container);
  return { signature: list.signature, isOnLaterPage: (range?.from ?? current ?? 1) > 1 };
}

/** The list that a control leafs through. Whoever goes to the last page means that very page. */
export function listPagedBy(element: Element): Subject['list'] {
  const control = isClickable(element) || element.matches(CLICKABLE) ? controlOf(element) : undefined;
  if (!control || control.role === 'last') return undefined;
  const list = listsOnPage().find(({ container }) =>
    pagerOfContainer(container).all.some((own) => own.contains(element) || element.contains(own)),
  );
  return list && { signature: list.signature };
}

export function isInFirstRow(element: Element, list: Element, reading: RowsReading): boolean {
  const first = rowsOf(list, reading).find((drawn) => !isBlank(drawn));
  return first !== undefined && lineage(element).includes(first.element);
}

/** What a recording notes about a list that goes on. */
import { givesRows, type Reading } from '../../../shared/reading';
import type { MoreRows } from '../../../shared/rows';
import { listsOnPage } from '../reading/read';
import { ROWS } from '../repeats';
import { controlOf } from './controls';
import { rowsOf } from './drawn';
import { pagerOf } from './pager';
import { roomAround, scrollersOf } from './scrolling';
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

/** For a result, the list that it is. For a control, the list that it pages. The same on each of the list's pages. */
export function listRoleOf(element: Element, isResult = false): string | undefined {
  if (isResult) {
    const isOwn = (container: Element): boolean => element.contains(container);
    return element.childElementCount > 0
      ? listsOnPage().find(({ container }) => isOwn(container))?.signature
      : undefined;
  }
  const control = controlOf(element);
  if (!control) return undefined;
  return listsOnPage().find(({ container }) => {
    const stated = [...container.querySelectorAll(ROWS)].filter((row) => !row.closest('tfoot'));
    const items = stated.length > 0 ? stated : [...container.children];
    const rows = items.filter((row, index) => index < items.length - 1 || !isControlRow(row));
    return pagerOf(container, rows).all.some((own) => own.contains(element) || element.contains(own));
  })?.signature;
}

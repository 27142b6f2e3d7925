/** The toolbar's “Return this”, on a numbered element. */
import { offerOf } from '../capture/offers';
import { Picked } from '../capture/picked';
import { reporter } from '../capture/the-reporter';
import { lineage } from '../dom';
import type { Action } from '../protocol';
import { type Pick, pickAround, picksAround, rowElements } from '../reading/suggest';
import { hidesColumns, restoreGrids, widen } from '../reading/wide-grids';
import { textLeaves } from '../repeats';
import { isSecretField } from '../secrets';
import { LISTS } from './kinds';
import { elementOf } from './numbers';

const TRIED_LEAVES = 8;

const hasRows = ({ as }: Pick): boolean => as === 'list' || as === 'table';

/** A person clicks a row's text. A model may as well name the row, the list, or the part of the page that holds it. */
function pickFor(element: Element, as?: 'list' | 'value'): Pick | undefined {
  if (as === 'value') return pickAround(element, true);
  const leaves = textLeaves(element);
  const own = leaves.length > 1 ? undefined : pickAround(leaves[0] ?? element, false);
  if (own && (hasRows(own) || !as)) return own;
  const step = Math.ceil(leaves.length / TRIED_LEAVES);
  const picks = (leaves.length > 0 ? leaves : [element])
    .filter((_, index) => index % step === 0 || step === 0)
    .flatMap(picksAround);
  const inside = picks.filter((pick) => hasRows(pick) && lineage(pick.element).includes(element));
  const isEntry = (pick: Pick): boolean => rowElements(pick).includes(element);
  const size = (pick: Pick): number => pick.element.textContent?.length ?? 0;
  // Two lists side by side look like two entries.
  const named = element.matches(LISTS) ? inside.find((pick) => pick.element === element) : undefined;
  const rows =
    named ?? picks.find((pick) => hasRows(pick) && isEntry(pick)) ?? inside.sort((a, b) => size(b) - size(a))[0];
  return rows ?? (as ? picks.find(hasRows) : (picks[0] ?? pickAround(element, true)));
}

export type Proposed = Extract<Action, { kind: 'read' }> | 'secret' | 'no list';

/** Undefined if the element has left the page. */
export async function proposeResult(id: number, as?: 'list' | 'value'): Promise<Proposed | undefined> {
  const element = elementOf(id);
  if (!element) return undefined;
  if (isSecretField(element)) return 'secret';
  const pick = pickFor(element, as);
  if (!pick) return 'no list';
  if (pick.as === 'table' && hidesColumns(pick.element)) await widen(pick.element);
  const action = new Picked(offerOf(pick), reporter).action();
  restoreGrids();
  return action;
}

export function keepResult(action: Extract<Action, { kind: 'read' }>): void {
  reporter.act(action);
}

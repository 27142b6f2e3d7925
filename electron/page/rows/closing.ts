/** Getting a row's dialog or panel out of the way, where the person did not show how. */
import { isVisible, lineage, queryAll } from '../dom';
import { DIALOGS, nameOf } from '../naming';
import { aimAt, coverOf } from './aiming';
import { CLICKABLE } from './controls';
import { heldRow } from './looking';
import type { Aim } from './seen';

/** "OK" and "Done" may save something, so they are clicked only if the person did. */
const CLOSE_WORDS =
  /^(close( \p{L}+)?|dismiss|(← ?)?back( to .*)?|zurück|schließen|retour|fermer|volver|cerrar|voltar|fechar|chiudi|sluiten|назад|закрыть|返回|关闭|戻る|閉じる|[×✕✖x])$/iu;

/** What keeps a person from the row: a dialog over it, or the page that has taken its place. */
function obstacleTo(index: number): Element | undefined {
  const row = heldRow(index);
  if (!row || !isVisible(row)) return document.body;
  const cover = coverOf(row);
  if (!cover) return undefined;
  const floats = (at: Element): boolean => getComputedStyle(at).position === 'fixed' && !at.contains(row);
  return queryAll(DIALOGS).findLast((at) => isVisible(at) && !at.contains(row)) ?? lineage(cover).findLast(floats);
}

/** `index` counts the rows of the last look. */
export function isRowCovered(index: number): boolean {
  return obstacleTo(index) !== undefined;
}

export function aimAtCloser(index: number): Aim | undefined {
  const obstacle = obstacleTo(index);
  const closers = (obstacle ? queryAll(CLICKABLE, obstacle) : []).filter(
    (element) => isVisible(element) && CLOSE_WORDS.test(nameOf(element)),
  );
  // "Close ticket" is no way out, and on a whole page a plain "Close" need not be one either.
  const isSafe = (element: Element): boolean =>
    !/^close (?!dialog|modal|panel|drawer|window|details)/i.test(nameOf(element)) &&
    (obstacle !== document.body || /back|zurück|retour|vol[vt]|назад|返回|戻る/i.test(nameOf(element)));
  return aimAt(closers.find(isSafe));
}

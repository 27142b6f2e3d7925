/** Noticing that a list goes on beyond what the page shows. */
import { isVisible, lineage, queryAll } from '../dom';
import { nameOf } from '../naming';

const MORE_WORDS =
  /^(go to )?(next( page)?|older|(load|show|view) more\b.*|more results|weiter|suivant|siguiente|下一页|加载更多|次へ)?\s*[›»>→]?$/i;
/** How far out from a list its pager is looked for. */
const LEVELS = 6;

export function goesOn(list: Element): boolean {
  const area = lineage(list).slice(0, LEVELS).at(-1) ?? list;
  return queryAll('a, button, [role=button]', area).some((control) => {
    const follows = list.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (!follows || list.contains(control) || control.matches('a:not([href], [onclick], [role])')) return false;
    if (
      control.closest(':disabled, [aria-disabled=true], [class*=disabled]:not([class*="disabled:"])') ||
      !isVisible(control)
    )
      return false;
    const name = nameOf(control);
    return control.matches('[rel~=next]') || (name !== '' && MORE_WORDS.test(name));
  });
}

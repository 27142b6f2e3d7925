/** Keys as models write them, such as ctrl+k or esc. */
import { quoteList } from '../../../shared/inputs';
import { AppError } from '../../../shared/problem';

const KEY_NAMES: Record<string, string> = {
  ctrl: 'Control',
  cmd: 'Meta',
  esc: 'Escape',
  return: 'Enter',
  del: 'Delete',
};
const KEYS =
  /^(Enter|Escape|Tab|Space|Backspace|Delete|Insert|Home|End|Page(Up|Down)|Arrow(Up|Down|Left|Right)|F\d\d?|Control|Shift|Alt|Meta|[ -~])$/;

export function keyName(given: string): string {
  const parts = given.split(/\+(?=.)/).map((part) => {
    const lower = part.toLowerCase();
    const named = lower.replace(
      /^(arrow|page)?(up|down|left|right)$/,
      (_, kind = 'arrow', way: string) => kind + way.charAt(0).toUpperCase() + way.slice(1),
    );
    if (Object.hasOwn(KEY_NAMES, lower)) return KEY_NAMES[lower] ?? '';
    return part.length > 1 ? named.charAt(0).toUpperCase() + named.slice(1) : part;
  });
  if (parts.every((part) => KEYS.test(part))) return parts.join('+');
  throw new AppError('usage', `There is no key ${quoteList([given])}.`, {
    advice: 'Name one such as Enter, Escape, Tab, ArrowDown or Control+k. fill_input types text.',
  });
}

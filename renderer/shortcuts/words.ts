import type { ShortcutKind, ShortcutView } from '../../shared/shortcuts';
import { count, durationText, whenText } from '../parts/format';

export const WAYS: Record<ShortcutKind, string> = {
  request: 'asks the site for the answer directly, without opening a page',
  address: 'goes straight to the page with the answer',
};

/** The state in a few words, and what it means for the next call. */
export function stateWords({ state, reason, offBy, kind }: ShortcutView): { title: string; text: string } {
  switch (state) {
    case 'on':
      return {
        title: 'In use',
        text: `ShowOnce ${WAYS[kind ?? 'request']}. It follows the steps when anything looks unusual, and in your tests.`,
      };
    case 'learning':
      return {
        title: 'Still learning',
        text: 'A shortcut is used once it has given the same answers as the steps twice, for different inputs. Tests and ordinary calls teach it.',
      };
    case 'dropped':
      return { title: 'No longer used', text: `${reason ?? ''} Every call follows the steps.` };
    case 'none':
      return { title: 'None for this flow', text: `${reason ?? ''} Every call follows the steps.` };
    case 'off':
      return {
        title: offBy === 'setting' ? 'Off for all flows' : 'Off',
        text: 'Every call follows the steps.',
      };
  }
}

/** Nothing until both ways have been timed. */
export function gainText({ stepsMs, shortcutMs }: Pick<ShortcutView, 'stepsMs' | 'shortcutMs'>): string | undefined {
  if (stepsMs === undefined || shortcutMs === undefined) return undefined;
  const times = stepsMs / Math.max(1, shortcutMs);
  if (times < 1.1) return 'No faster than the steps so far';
  const rounded = times < 3 ? Number(times.toFixed(1)) : Math.round(times);
  return `${rounded} times as fast: ${durationText(shortcutMs)} instead of ${durationText(stepsMs)}`;
}

export function recordText({ served, checkedAt }: ShortcutView): string {
  const answered = served > 0 ? `It has answered ${count(served, 'call')}.` : 'It answers the next call.';
  return checkedAt ? `${answered} Last compared with the steps: ${whenText(checkedAt)}.` : answered;
}

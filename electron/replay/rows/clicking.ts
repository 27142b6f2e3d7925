/** Rows that a script opens: in a dialog, a panel, another tab or the list's own. */
import type { EachRow } from '../../../shared/rows';
import type { Row } from '../../../shared/run';
import { locate, Skipped, withValues } from '../locate';
import { type StepContext, throwIfBroken, timeLeft } from '../step-context';
import type { Fields } from './fields';
import { Gesture } from './gestures';
import { closeTabsFrom } from './link-tab';
import type { ShownList } from './shown-list';

/** False if the person showed none, or what they clicked is not there. */
async function goBackAsShown({ context }: ShownList, back: EachRow['back']): Promise<boolean> {
  if (back?.by === 'escape') return pressEscape(context);
  if (back?.by !== 'click') return false;
  const located = await locate(context, { target: back.target, optional: true }).catch((error) => {
    if (!(error instanceof Skipped)) throw error;
  });
  if (!located) return false;
  const gesture = await Gesture.begin(context, located.frameId);
  await located.locator({ clickable: true }).click({ timeout: timeLeft(context) });
  await gesture.answer({ lagMs: 0 });
  return true;
}

async function pressEscape(context: StepContext): Promise<true> {
  const gesture = await Gesture.begin(context);
  await context.stage.current.page.keyboard.press('Escape');
  await gesture.answer();
  return true;
}

/** The browser refuses to show the answer to a form again. The caller then finds no list, and has it made afresh. */
async function goBackInHistory({ context }: ShownList): Promise<void> {
  const gesture = await Gesture.begin(context);
  const hasWorked = await context.stage.current.page.goBack({ waitUntil: 'commit', timeout: timeLeft(context) }).then(
    () => true,
    () => false,
  );
  throwIfBroken(context);
  if (hasWorked) await gesture.answer({ lagMs: 0 });
  else await context.stage.current.page.goto('about:blank');
}

async function uncover(list: ShownList, index: number): Promise<void> {
  const { context, frameId, world, step } = list;
  const isCovered = (): Promise<boolean | undefined> =>
    list.look().then(() => world.call(frameId, 'isRowCovered', index));
  if (!(await isCovered())) return;
  await pressEscape(context);
  if (!(await isCovered())) return;
  const aim = () => world.call(frameId, 'aimAtCloser', index);
  await (await Gesture.click(context, { frameId, frames: step.target.frames }, aim))?.answer({ lagMs: 0 });
}

/** Opens the row that had this index at the last look, reads it, and goes back. Undefined if it gave nothing. */
export async function readByClick(
  list: ShownList,
  index: number,
  each: EachRow,
  fields: Fields,
): Promise<Row | undefined> {
  const { context, frameId, world, step } = list;
  const { stage } = context;
  const home = stage.current;
  const before = { tabs: stage.tabs.length, address: home.page.url(), loadedAt: home.loadedAt };
  const aim = () => world.call(frameId, 'aimAtOpener', index, withValues(context, each.open));
  const where = { frameId, frames: step.target.frames, count: each.doubleClick ? 2 : undefined };
  const gesture = await Gesture.click(context, where, aim);
  if (!gesture) return undefined;
  await gesture.answer({ page: each.page, lagMs: each.lagMs ?? 0, status: 404 });
  if (stage.tabs.length > before.tabs) {
    await stage.switchTo(before.tabs);
    await gesture.answer({ lagMs: each.lagMs, status: 404 });
    const row = await fields.read(gesture, true);
    await closeTabsFrom(stage, before.tabs, home);
    return row;
  }
  const row = await fields.read(gesture, home.loadedAt > before.loadedAt);
  const hasLeft = home.loadedAt > before.loadedAt || home.page.url() !== before.address;
  if (await goBackAsShown(list, each.back)) return row;
  if (hasLeft) await goBackInHistory(list);
  else await uncover(list, index);
  return row;
}

import { givesRows, isWideGrid } from '../../shared/reading';
import { eachColumns } from '../../shared/rows';
import type { Row } from '../../shared/run';
import type { StepOf } from '../../shared/steps';
import { frameOf, withValues } from './locate';
import { type Instead, wentElsewhere } from './only-hit';
import { readOnce } from './read-guards';
import { Fields } from './rows/fields';
import { gatherRows } from './rows/gather';
import { Gesture } from './rows/gestures';
import type { StepContext } from './step-context';
import { readValue } from './values';

/** The result as it stands, for telling whether an action has changed it. */
export async function glance(context: StepContext, step: StepOf<'read'>): Promise<string> {
  const frameId = await frameOf(context, step.target);
  return JSON.stringify(
    frameId &&
      (await context.stage.current.world.call(frameId, 'read', withValues(context, step.target), step.reading)),
  );
}

/** The only hit's page is the one that its row would have opened. */
async function ownPageValues(context: StepContext, step: StepOf<'read'>, frameId: string, hit: Instead): Promise<Row> {
  if (!step.each) return {};
  const values = await new Fields(context, step.each).read(await Gesture.begin(context, frameId), true);
  if (!values) throw wentElsewhere(context, step, hit.facts);
  return { ...Object.fromEntries(eachColumns(step.each).map(({ name }) => [name, ''])), ...values };
}

export async function readResult(context: StepContext, step: StepOf<'read'>): Promise<void> {
  const { name, reading } = step;
  if (!givesRows(reading)) return readValue(context, step);
  // The first look tells an empty list from one that is loading, or has gone.
  const { frameId, value, hit } = await readOnce(context, step);
  if (hit) {
    context.result[name] = [{ ...hit.row, ...(await ownPageValues(context, step, frameId, hit)) }];
    return;
  }
  const { rows, isPartial } =
    value.length > 0 ? await gatherRows(context, { ...step, reading }) : { rows: [], isPartial: false };
  if (isWideGrid(reading)) await context.stage.current.world.call(frameId, 'restoreGrids');
  if (isPartial) context.partial.add(name);
  context.result[name] = rows;
}

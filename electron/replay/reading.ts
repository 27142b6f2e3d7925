import { givesRows, isWideGrid } from '../../shared/reading';
import { eachColumns } from '../../shared/rows';
import type { Row } from '../../shared/run';
import { namesUsed, type StepOf } from '../../shared/steps';
import { current, currentReading } from './healing';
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
      (await context.stage.current.world.call(
        frameId,
        'read',
        withValues(context, step.target),
        currentReading(context, step),
      )),
  );
}

/** The only hit's page is the one that its row would have opened. */
async function ownPageValues(context: StepContext, step: StepOf<'read'>, frameId: string, hit: Instead): Promise<Row> {
  if (!step.each) return {};
  const values = await new Fields(context, step.each).read(await Gesture.begin(context, frameId), true);
  if (!values) throw wentElsewhere(context, step, hit.facts);
  return { ...Object.fromEntries(eachColumns(step.each).map(({ name }) => [name, ''])), ...values };
}

/** A total or a count goes with its list. It may be missing only if no other step needs it. */
async function goesWithEmptyList(context: StepContext, step: StepOf<'read'>): Promise<boolean> {
  const steps = context.flow.steps.filter(({ off }) => !off);
  const at = steps.indexOf(step);
  const from = steps.findLastIndex(({ kind }, index) => index < at && kind !== 'read');
  const to = steps.findIndex(({ kind }, index) => index > at && kind !== 'read');
  const list = steps
    .slice(from + 1, to < 0 ? undefined : to)
    .find((each) => each.kind === 'read' && givesRows(each.reading));
  if (at < 0 || list?.kind !== 'read' || steps.some((each) => namesUsed(each).includes(step.name))) return false;
  const frameId = await frameOf(context, step.target);
  const { world } = context.stage.current;
  const own =
    frameId && (await world.call(frameId, 'read', withValues(context, step.target), currentReading(context, step)));
  return (!own || own.found === 'none') && (await readOnce(context, list)).value.length === 0;
}

export async function readResult(context: StepContext, step: StepOf<'read'>): Promise<void> {
  const { name, reading } = step;
  if (!givesRows(reading)) {
    const mayBeMissing = (reading.as === 'text' || reading.as === 'panel') && (await goesWithEmptyList(context, step));
    return readValue(context, mayBeMissing ? { ...step, optional: true } : step);
  }
  // The first look tells an empty list from one that is loading, or has gone.
  const { frameId, value, hit } = await readOnce(context, step);
  if (hit) {
    context.result[name] = [{ ...hit.row, ...(await ownPageValues(context, step, frameId, hit)) }];
    return;
  }
  const fresh = currentReading(context, step);
  const known = { ...step, target: current(context, step.target), reading: givesRows(fresh) ? fresh : reading };
  const { rows, isPartial } = value.length > 0 ? await gatherRows(context, known) : { rows: [], isPartial: false };
  if (isWideGrid(known.reading)) await context.stage.current.world.call(frameId, 'restoreGrids');
  if (isPartial) context.partial.add(name);
  context.result[name] = rows;
}

import { givesRows } from '../../shared/reading';
import type { StepOf } from '../../shared/steps';
import { frameOf, withValues } from './locate';
import { readOnce } from './read-guards';
import { gatherRows } from './rows/gather';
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

export async function readResult(context: StepContext, step: StepOf<'read'>): Promise<void> {
  const { name, reading } = step;
  if (!givesRows(reading)) return readValue(context, step);
  // The first look tells an empty list from one that is loading, or has gone.
  const { value } = await readOnce(context, step);
  const { rows, isPartial } =
    value.length > 0 ? await gatherRows(context, { ...step, reading }) : { rows: [], isPartial: false };
  if (isPartial) context.partial.add(name);
  context.result[name] = rows;
}

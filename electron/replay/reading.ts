import { givesRows } from '../../shared/reading';
import type { StepOf } from '../../shared/steps';
import { frameOf, withValues } from './locate';
import { readOnce } from './read-guards';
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
  if (!givesRows(step.reading)) return readValue(context, step);
  const { value, goesOn } = await readOnce(context, step);
  if (goesOn) context.partial.add(step.name);
  context.result[step.name] = value;
}

import { AppError } from '../../shared/problem';
import type { StepOf } from '../../shared/steps';
import { errorStatus } from '../browser/site-errors';
import { isSameSite } from '../browser/traffic';
import type { ReadOutcome } from '../page/reading/outcome';
import { frameOf, untilFound, withValues } from './locate';
import { checkSize, refuseSignInPage } from './read-guards';
import { fill, type RunContext, type StepContext } from './step-context';
import { readValue } from './values';

/** A list that is empty because its request failed is not an empty answer. */
function refuseFailedRequest({ stage, flow }: RunContext): void {
  const own = stage.traffic.exchanges.filter(
    ({ kind, url, startedAt }) => kind === 'data' && startedAt > stage.current.loadedAt && isSameSite(url, flow.sites),
  );
  const failed = own.find(
    ({ url, status = 0 }) => status >= 500 && (own.findLast((later) => later.url === url)?.status ?? 0) >= 500,
  );
  if (failed?.status) throw errorStatus(failed.url, failed.status);
}

/** The result as it stands, for telling whether an action has changed it. */
export async function glance(context: StepContext, step: StepOf<'read'>): Promise<string> {
  const frameId = await frameOf(context, step.target);
  return JSON.stringify(
    frameId &&
      (await context.stage.current.world.call(frameId, 'read', withValues(context, step.target), step.reading)),
  );
}

export async function readResult(context: StepContext, step: StepOf<'read'>): Promise<void> {
  if (step.reading.as === 'markdown' || step.reading.as === 'picture') return readValue(context, step);
  const { world } = context.stage.current;
  const target = withValues(context, step.target);
  const { frameId, outcome } = await untilFound<ReadOutcome>(context, step, (frame) =>
    world.call(frame, 'read', target, step.reading),
  );
  if (outcome.found === 'changed') {
    throw new AppError(
      'target_missing',
      `The list “${fill(context, target.label)}” is not as it was recorded: ${outcome.how}.`,
      {
        advice: 'If the site has changed, record the task again.',
      },
    );
  }
  if (outcome.found === 'absent' || (Array.isArray(outcome.value) && outcome.value.length === 0))
    refuseFailedRequest(context);
  if (outcome.found === 'absent') {
    await refuseSignInPage(context, frameId);
    const [error] = (await world.call(frameId, 'newErrors')) ?? [];
    if (error)
      throw new AppError('site_error', `In place of the list, the site says: “${error}”`, {
        advice: 'Check the values, or try again later.',
      });
  }
  if (outcome.found === 'one' && outcome.goesOn) context.partial.add(step.name);
  context.result[step.name] = outcome.found === 'one' ? checkSize(outcome.value) : [];
}

/** What must not pass for a result. */
import { valueText } from '../../shared/inputs';
import { LIMITS } from '../../shared/limits';
import { AppError } from '../../shared/problem';
import { givesRows, isWideGrid } from '../../shared/reading';
import type { Row } from '../../shared/run';
import type { StepOf } from '../../shared/steps';
import { errorStatus } from '../browser/site-errors';
import { isSameSite } from '../browser/traffic';
import { isWhole } from '../page/healing/wholeness';
import type { Emptiness } from '../page/reading/emptiness';
import type { ReadOutcome } from '../page/reading/outcome';
import { currentReading, Healer } from './healing';
import { SITE_CHANGED, untilFound, withValues } from './locate';
import { type Instead, lookInstead, wentElsewhere } from './only-hit';
import { breathe, fill, type RunContext, type StepContext } from './step-context';

const LOADING_POLL_MS = 100;

export function checkSize<T extends string | Row[]>(value: T): T {
  const advice = 'Narrow the search, or return a smaller part of the page.';
  if (Array.isArray(value) && value.length > LIMITS.rows) {
    throw new AppError(
      'value_refused',
      `The list has ${value.length} rows, and a result holds at most ${LIMITS.rows}.`,
      { advice },
    );
  }
  if (JSON.stringify(value).length > LIMITS.resultChars) {
    throw new AppError('value_refused', `The result is longer than ${LIMITS.resultChars} characters.`, { advice });
  }
  return value;
}

function asksToSignIn(): AppError {
  return new AppError('sign_in', 'The site asks to sign in, in place of showing the result.', {
    advice: 'Record the task again and sign in while recording, so that ShowOnce can do it too.',
  });
}

/** A sign-in form in place of the answer must not pass for an empty list, or for the content. */
export async function refuseSignInPage({ stage }: RunContext, frameId: string): Promise<void> {
  const signs = await stage.current.world.call(frameId, 'signInSigns');
  if (signs?.passwordFields && signs.isMostlyForm) throw asksToSignIn();
}

/** A list that is empty because its request failed is not an empty answer. */
function refuseFailedRequest({ stage, flow }: RunContext): void {
  const own = stage.traffic.exchanges.filter(
    ({ kind, url, startedAt }) => kind === 'data' && startedAt > stage.current.loadedAt && isSameSite(url, flow.sites),
  );
  const isFailure = (status = 0): boolean => status >= 500 || status === 429;
  const failed = own.find(
    ({ url, status }) => isFailure(status) && isFailure(own.findLast((later) => later.url === url)?.status),
  );
  if (failed?.status) throw errorStatus(failed.url, failed.status, failed.retryAfter);
}

function siteSays(text: string): AppError {
  return new AppError('site_error', `In place of the list, the site says: “${text}”`, {
    advice: 'Check the values, or try again later.',
  });
}

function neverFilled({ flow }: RunContext, why: Emptiness | undefined): AppError {
  const what = why?.is === 'blank' ? 'The page was still blank' : 'The list was still loading';
  return new AppError('timeout', `${what} after ${flow.timeLimits.stepSeconds} seconds.`, {
    advice: 'Try again later, or give the flow’s steps more time.',
  });
}

/**
 * Reads what the page shows now. A list has no rows only if the page is not loading, broken, signed out or of another
 * kind. `hit` is the page that the site opened in place of a list of one.
 */
export async function readOnce(
  context: StepContext,
  step: StepOf<'read'>,
): Promise<{ frameId: string; value: string | Row[]; hit?: Instead }> {
  const { world } = context.stage.current;
  const healer = new Healer(context, step.target);
  const asked = Object.values(context.values).flat().map(valueText);
  const look = () =>
    untilFound<ReadOutcome>(context, step, (frame) =>
      world.call(frame, 'read', withValues(context, step.target), currentReading(context, step)),
    );
  for (let wasLoading = false; ; ) {
    const { frameId, outcome } = await look();
    const [target, reading] = [withValues(context, step.target), currentReading(context, step)];
    const heals = async (): Promise<boolean> =>
      !step.optional && !isWhole(outcome, reading) && (await healer.reconsider(frameId));
    if (outcome.found === 'one' && (outcome.value.length > 0 || !givesRows(reading))) {
      if (!wasLoading && (await heals())) continue;
      if (!wasLoading) return { frameId, value: outcome.value };
      // These may be only the first of the rows.
      wasLoading = false;
      await context.answer({}, true);
      continue;
    }
    if (isWideGrid(reading) && (await world.call(frameId, 'widenGrids'))) continue;
    const instead = givesRows(reading) ? await lookInstead(context, step, reading, frameId) : undefined;
    const why = givesRows(reading) ? await world.call(frameId, 'whyEmpty', target, reading, asked) : undefined;
    refuseFailedRequest(context);
    if (!why || !instead || why.is === 'loading' || why.is === 'blank') {
      if (performance.now() > context.deadline) throw neverFilled(context, why);
      wasLoading = true;
      await breathe(context, LOADING_POLL_MS);
      continue;
    }
    if (outcome.found !== 'one') await refuseSignInPage(context, frameId);
    if (why.is === 'sign-in') throw asksToSignIn();
    if (why.is === 'error') throw siteSays(why.text);
    if (!instead.row && (await heals())) continue;
    // A table with the recorded headings and no rows is an answer on any page.
    const isThere =
      outcome.found === 'one' &&
      reading.as === 'table' &&
      reading.columns.every(({ source }) => !source.startsWith('#'));
    const isElsewhere = instead.isOther && !isThere;
    if (isElsewhere && instead.row) return { frameId, value: [instead.row], hit: instead };
    if (outcome.found === 'changed' && !isElsewhere) {
      const message = `The list “${fill(context, target.label)}” is not as it was recorded: ${outcome.how}.`;
      throw new AppError('target_missing', message, { advice: SITE_CHANGED });
    }
    const [error] = (outcome.found === 'absent' && (await world.call(frameId, 'newErrors'))) || [];
    if (error) throw siteSays(error);
    if (isElsewhere) throw wentElsewhere(context, step, instead.facts);
    return { frameId, value: [] };
  }
}

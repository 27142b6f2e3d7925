import { gfm } from '@joplin/turndown-plugin-gfm';
import Turndown from 'turndown';
import { LIMITS } from '../../shared/limits';
import { AppError } from '../../shared/problem';
import type { Row } from '../../shared/run';
import type { StepOf } from '../../shared/steps';
import { errorStatus } from '../browser/site-errors';
import { isSameSite } from '../browser/traffic';
import type { ReadOutcome } from '../page/protocol';
import { frameOf, untilFound, withValues } from './locate';
import { fill, type RunContext, type StepContext } from './step-context';

function checkSize<T extends string | Row[]>(value: T): T {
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

/** A sign-in form in place of the answer must not pass for an empty list, or for the content. */
async function refuseSignInPage({ stage }: RunContext, frameId: string): Promise<void> {
  const signs = await stage.current.world.call(frameId, 'signInSigns');
  if (!signs?.passwordFields || !signs.isMostlyForm) return;
  throw new AppError('sign_in', 'The site asks to sign in, in place of showing the result.', {
    advice: 'Record the task again and sign in while recording, so that ShowOnce can do it too.',
  });
}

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

export async function readPageContent(context: RunContext): Promise<string> {
  const { world } = context.stage.current;
  if (!context.flow.steps.some((step) => step.kind === 'secret')) await refuseSignInPage(context, world.mainFrameId);
  const html = await world.call(world.mainFrameId, 'mainContentHtml');
  if (html === undefined)
    throw new AppError('browser', 'The last page closed or moved on before it could be read.', {
      advice: 'Try again.',
    });
  const markdown = new Turndown({ headingStyle: 'atx', bulletListMarker: '-', codeBlockStyle: 'fenced' })
    .use(gfm)
    .turndown(checkSize(html));
  return markdown.replace(/[ \t]+$/gm, '').replace(/\n{3,}/g, '\n\n');
}

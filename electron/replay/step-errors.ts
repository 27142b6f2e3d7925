import { AppError, messageOf } from '../../shared/problem';
import { type Step, targetOf } from '../../shared/steps';
import { browserClosed, fill, type StepContext } from './step-context';

/** The step's target never became enabled. */
export class SwitchedOff extends Error {}

/** Playwright's messages are written for programmers. */
export function explain(error: unknown, context: StepContext, step: Step): unknown {
  if (error instanceof AppError) return error;
  const details = messageOf(error)
    .replace(/showonce=\S+/g, 'target')
    .replace(/\p{Cc}\[\d+m/gu, '')
    .slice(0, 2000);
  if (/has been closed|Target closed|crashed|disconnected/i.test(details)) {
    return browserClosed(details);
  }
  if (/Unknown key/.test(details))
    return new AppError('damaged', 'The flow names a key that does not exist.', { details });
  const isOff = error instanceof SwitchedOff;
  if (!isOff && !/Timeout \d+(\.\d+)?ms exceeded/.test(details)) return error;
  const label = `“${fill(context, targetOf(step)?.label ?? '')}”`;
  const advice = 'Check the values. If the site has changed, record the task again.';
  const rest = { advice, details, blames: 'element' } as const;
  if (/scheduled navigations/.test(details))
    return new AppError('timeout', 'The site did not answer in time.', {
      advice: 'Try again later.',
      details,
      retryAfterMs: 0,
    });
  if (/intercepts pointer events/.test(details))
    return new AppError('timeout', `Something on the page covers ${label}.`, rest);
  if (isOff || /not (enabled|editable)/.test(details))
    return new AppError('timeout', `The site keeps ${label} switched off.`, rest);
  return new AppError('timeout', `${label} never became ready to use.`, rest);
}

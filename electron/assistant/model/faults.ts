/** What an endpoint's failures mean, in words that say what to do. */
import { AppError, messageOf } from '../../../shared/problem';
import { unreachable, waitAskedBy } from '../../browser/site-errors';

const CHECK_ADDRESS = 'Check the model’s address in Settings. It usually ends in /v1.';

export function notAnEndpoint(host: string, details?: string): AppError {
  return new AppError('site_error', `${host} did not answer as an OpenAI-compatible server does.`, {
    advice: CHECK_ADDRESS,
    details,
  });
}

export function timedOut(seconds: number): AppError {
  return new AppError('timeout', `The model did not answer within ${seconds} s.`, {
    advice: 'Try again, or give it longer in Settings. A model on this computer can be slow to start.',
  });
}

export function notReached({ host, href }: URL, error: unknown): AppError {
  const cause = error instanceof Error ? error.cause : undefined;
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : '';
  const details = [messageOf(error), cause && messageOf(cause), code].filter(Boolean).join(': ');
  if (/redirect/i.test(details)) {
    return new AppError(
      'site_error',
      `${host} passes requests on to another address, which ShowOnce does not follow.`,
      {
        advice: CHECK_ADDRESS,
      },
    );
  }
  if (/REFUSED/.test(details)) {
    return new AppError('site_down', `No model server is running at ${host}.`, {
      advice: 'Start it, or check the model’s address in Settings.',
      details,
    });
  }
  return unreachable(href, details);
}

export function cutOff(said: string): AppError {
  return new AppError('no_effect', 'The model’s reply was cut off at its limit of length.', {
    advice: 'Give the model a larger context or longer replies on its server, or choose another.',
    details: said || undefined,
  });
}

function tryAgainIn(seconds: number): string {
  if (seconds > 120) return `Try again in ${Math.ceil(seconds / 60)} minutes.`;
  return seconds ? `Try again in ${seconds} s.` : 'Wait a minute, then try again.';
}

/** `said` is the server's own message, without the key. */
export function refusal(host: string, status: number, said: string, retryAfter?: string): AppError {
  const fault = (message: string, advice: string, retryAfterMs?: number): AppError =>
    new AppError('site_error', message, { advice, status, retryAfterMs, details: `HTTP ${status}: ${said}` });
  if (status === 402 || /insufficient.?(quota|balance|credit)|exceeded your current quota/i.test(said))
    return fault(`The account at ${host} has no credit left.`, 'Add credit there, or choose another model.');
  if (status === 401 || (status === 400 && /api.?key/i.test(said)))
    return fault(`${host} refused the key, or needs one.`, 'Enter the key again in Settings.');
  if (status === 403)
    return fault(`${host} refused access.`, 'Check that the key may use this model, and from your region.');
  if (status === 429) {
    const wait = waitAskedBy(retryAfter);
    return fault(`${host} says that its rate limit is reached.`, tryAgainIn(Math.ceil(wait / 1000)), wait);
  }
  if (status === 413 || /context.?(length|size|window)|too many tokens|prompt is too long/i.test(said))
    return fault('The page is too long for this model.', 'Give the model a larger context, or choose another.');
  if (/image|vision|multi-?modal/i.test(said) && /support|invalid|unknown|expected/i.test(said))
    return fault('This model does not take pictures.', 'Turn off “Send pictures of the page” in Settings.');
  if (status < 500 && /model/i.test(said) && /not.?found|not exist|unknown|invalid model|no such/i.test(said))
    return fault(`${host} has no model of that name.`, 'Check the model’s name in Settings.');
  if (status === 404 || status === 405) return notAnEndpoint(host, `HTTP ${status}: ${said}`);
  if (status >= 500)
    return fault(`${host} has a problem of its own (error ${status}).`, 'Try again later.', waitAskedBy(retryAfter));
  return fault(`${host} refused the request (error ${status}).`, 'Its reason is under Details.');
}

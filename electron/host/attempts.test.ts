import { expect, test } from 'vitest';
import { AppError, type Problem } from '../../shared/problem';
import type { Run } from '../../shared/run';
import { errorStatus, unreachable } from '../browser/site-errors';
import type { Outcome, RunRequest } from '../replay/runner';
import { runAttempts } from './attempts';
import { retryPassingFaults } from './retries';

const URL = 'https://shop.example/';

async function attempts(attempt: (request: RunRequest) => Outcome, signal = new AbortController().signal) {
  let count = 0;
  const run = { steps: [] } as unknown as Run;
  const request = { signal, onWrite() {}, flow: { browser: { visible: false } } } as RunRequest;
  const outcome = await runAttempts({
    run,
    request,
    remedies: [retryPassingFaults],
    announce() {},
    async attempt(each) {
      count++;
      return attempt(each);
    },
  });
  return { count, restarts: run.restarts, code: outcome.problem?.code };
}

test.concurrent.each<[string, Problem, number]>([
  ['a 503', errorStatus(URL, 503).problem, 3],
  ['a 429 that asks for no wait', errorStatus(URL, 429, '0').problem, 3],
  ['a reset', unreachable(URL, 'net::ERR_CONNECTION_RESET').problem, 3],
  ['a 429 that asks for an hour', errorStatus(URL, 429, '3600').problem, 1],
  ['a 503 that names a far date', errorStatus(URL, 503, 'Fri, 01 Jan 2100 00:00:00 GMT').problem, 1],
  ['a 500', errorStatus(URL, 500).problem, 1],
  ['a bad certificate', unreachable(URL, 'net::ERR_CERT_INVALID').problem, 1],
  ['a missing element', { code: 'target_missing', message: 'Gone.' }, 1],
])('%s', async (_, problem, count) => expect((await attempts(() => ({ problem }))).count).toBe(count));

test('nothing is tried again after a change has begun', async () => {
  const ended = await attempts((request) => {
    request.onWrite();
    throw errorStatus(URL, 503);
  });
  expect(ended).toEqual({ count: 1, code: 'site_error' });
});

test('Stop ends the pause before a retry', async () => {
  const abort = new AbortController();
  const ended = await attempts(() => {
    setImmediate(() => abort.abort(new AppError('stopped', 'Stopped.')));
    return { problem: errorStatus(URL, 429, '20').problem };
  }, abort.signal);
  expect(ended).toEqual({ count: 1, code: 'stopped' });
});

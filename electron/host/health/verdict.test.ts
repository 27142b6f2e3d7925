import { expect, test } from 'vitest';
import type { Problem } from '../../../shared/problem';
import type { RunCaller } from '../../../shared/run';
import { sampleFlow, sampleTarget } from '../../../shared/testing';
import { errorStatus, unreachable } from '../../browser/site-errors';
import type { HealthRecord } from '../../library/health';
import { causeOf, type Ended, judge } from './verdict';

const HOUR = 3_600_000;
const SITE = 'https://shop.example';
const flow = sampleFlow({
  steps: [
    { id: 'open', kind: 'open', url: `${SITE}/orders` },
    { id: 'type', kind: 'type', target: sampleTarget('Customer'), value: '{{customer}}' },
    { id: 'search', kind: 'click', target: sampleTarget('Search') },
    { id: 'row', kind: 'click', target: { ...sampleTarget('View'), holds: { text: '{{customer}}', in: 'row' } } },
    { id: 'page', kind: 'open', url: `${SITE}/customer/{{customer}}` },
  ],
});

const missing = (stepId: string): Problem => ({ code: 'target_missing', message: 'Could not find it.', stepId });
const DOWN = unreachable(SITE, 'net::ERR_CONNECTION_REFUSED').problem;
const OFFLINE = unreachable(SITE, 'net::ERR_INTERNET_DISCONNECTED').problem;

function ended(kind: RunCaller['kind'], rest: Partial<Ended> = {}): Ended {
  const status = rest.problem ? 'failed' : 'done';
  return {
    id: 'run',
    status,
    caller: { kind, name: '' },
    inputs: { customer: kind === 'check' ? 'Acme' : 'Globex' },
    ...rest,
  };
}

/** The runs come `apart` milliseconds after one another. */
function after(runs: Ended[], apart = HOUR) {
  let record: HealthRecord = { health: { version: 1 }, notes: {} };
  let notices = 0;
  for (const [index, run] of runs.entries()) {
    const { broke, ...next } = judge(record, flow, run, (index + 1) * apart);
    record = next;
    notices += Number(broke);
  }
  return { ...record.health, ...record.notes, notices };
}

test.each<[Problem, string | undefined]>([
  [missing('search'), 'changed'],
  [missing('row'), 'example'],
  [DOWN, 'unreachable'],
  [OFFLINE, 'unchecked'],
  [errorStatus(SITE, 503).problem, 'unreachable'],
  [errorStatus(SITE, 429).problem, 'unreachable'],
  [errorStatus(SITE, 401).problem, 'sign_in'],
  [{ ...errorStatus(SITE, 404).problem, stepId: 'open' }, 'changed'],
  [{ ...errorStatus(SITE, 404).problem, stepId: 'page' }, 'example'],
  [{ code: 'sign_in', message: 'No password is saved.' }, 'sign_in'],
  [{ code: 'stop_step', message: 'No such customer' }, undefined],
  [{ code: 'no_browser', message: 'There is no browser.' }, 'unchecked'],
])('the cause of %j is %s', (problem, cause) => expect(causeOf(flow, problem)).toBe(cause));

test('a break is told once, outlasts an outage, and ends with any run that works', () => {
  const failed = ended('check', { problem: missing('search') });
  const runs = [failed, failed, ended('check', { problem: DOWN }), ended('check', { problem: OFFLINE }), failed];
  expect(after(runs)).toMatchObject({ notices: 1, trouble: { cause: 'changed', broken: true, since: HOUR } });
  expect(after([...runs, ended('mcp')]).trouble).toBeUndefined();
  expect(after([...runs, ended('mcp'), failed]).notices).toBe(1);
  expect(after([...runs, ended('check'), failed]).notices).toBe(2);
});

test('a site that is away is a broken tool only after three checks and a day, and being offline never is', () => {
  const checks = (problem: Problem, length: number): Ended[] =>
    Array.from({ length }, () => ended('check', { problem }));
  expect(after(checks(DOWN, 9))).toMatchObject({ notices: 0, trouble: { cause: 'unreachable', broken: false } });
  expect(after(checks(DOWN, 2), 48 * HOUR).notices).toBe(0);
  expect(after(checks(DOWN, 4), 12 * HOUR)).toMatchObject({ notices: 1, trouble: { broken: true } });
  expect(after(checks(OFFLINE, 9), 24 * HOUR)).toMatchObject({ notices: 0, trouble: { broken: false } });
});

test('a call breaks the tool only if its values cannot be the cause', () => {
  const call = (problem: Problem) => after([ended('mcp', { problem })]);
  expect(call(missing('type'))).toMatchObject({ notices: 1, trouble: { cause: 'changed' } });
  expect(call({ code: 'sign_in', message: 'Sign in.' }).trouble?.broken).toBe(true);
  expect(call(missing('search'))).toEqual({ version: 1, notices: 0, doubtedAt: HOUR });
  expect(call(missing('row'))).toEqual({ version: 1, notices: 0 });
  expect(call({ code: 'stop_step', message: 'None', stepId: 'type' })).toEqual({ version: 1, notices: 0 });
  expect(after([ended('test', { problem: missing('type') })]).trouble).toBeUndefined();
});

test('a list that loses its rows for the example is a warning until they are back', () => {
  const [full, empty] = [
    ended('check', { result: { orders: [{ a: '1' }] } }),
    ended('check', { result: { orders: [] } }),
  ];
  expect(after([empty, empty]).trouble).toBeUndefined();
  expect(after([full, ended('mcp', { result: { orders: [] } })]).trouble).toBeUndefined();
  expect(after([full, empty, empty])).toMatchObject({ notices: 0, trouble: { cause: 'empty', broken: false } });
  expect(after([full, empty, full]).trouble).toBeUndefined();
});

import { expect, test } from 'vitest';
import { orderFlow } from '../../renderer/flow/testing';
import type { Effects, Step } from '../../shared/steps';
import { maySave } from './autosave';

const SITE = 'https://shop.example';
const post = (path: string) => ({ method: 'POST', address: SITE + path });
const EFFECTS: Record<string, Effects> = {
  customer: { requests: [post('/suggest'), post('/rpc')], background: [post('/poll')] },
  search: { requests: [post('/orders'), post('/rpc')] },
};
const flow = orderFlow();
flow.steps = flow.steps.map((step) => ({ ...step, effects: EFFECTS[step.id], changes: step.id === 'search' }));

test.each([
  ['days', 'POST', '/draft', '', true],
  ['days', 'PATCH', '/customers/7', '', true],
  ['days', 'POST', 'https://api.shop.example/draft', '', true],
  ['days', 'POST', '/orders', '', true],
  ['days', 'POST', '/graphql', '{"query":"mutation Save { a }"}', true],
  ['days', 'POST', '/poll', 'customer=Acme', true],
  ['days', 'POST', '/rpc', '', true],
  ['customer', 'POST', '/rpc', '', false],
  ['days', 'GET', '/draft', '', false],
  ['days', 'POST', '/suggest', 'q=Acme', false],
  ['days', 'POST', '/graphql', '{"query":"query Names { a }"}', false],
  ['days', 'POST', '/poll', '', false],
  ['days', 'POST', '/oauth/token', '', false],
  ['days', 'POST', 'https://other.example/events', '', false],
])('at the step %s, %s %s %s may save: %s', (stepId, method, path, body, expected) => {
  const request = { method, url: new URL(path, SITE).href, body, kind: 'data', startedAt: 0 } as const;
  const step = flow.steps.find(({ id }) => id === stepId) as Step;
  expect(maySave(request, flow, step, { customer: 'Acme' })).toBe(expected);
});

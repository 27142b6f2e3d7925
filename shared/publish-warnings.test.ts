import { expect, test } from 'vitest';
import type { Flow } from './flow';
import type { Input } from './inputs';
import { breakingChanges, runsAlike, vagueness } from './publish-warnings';
import type { Column } from './reading';
import { sampleFlow, sampleTarget } from './testing';

const customer: Input = { name: 'customer', label: '', description: 'Who ordered', type: 'text', example: 'Acme' };
const total: Column = { name: 'total', label: 'Total', source: 'Total' };

function flow(inputs: Input[], columns = [total]): Flow {
  const reading = { as: 'table' as const, columns, otherLists: [] };
  const steps = sampleFlow().steps.concat({
    id: 'c',
    kind: 'read',
    name: 'orders',
    target: sampleTarget('Orders'),
    reading,
  });
  return sampleFlow({ inputs, steps });
}

test.each([
  ['', true],
  ['Does stuff on the website.', true],
  ['Get 127.0.0.1:8080. Returns the text of the last page.', true],
  ['Lists the orders of one customer.', false],
  ['按客户名称查询未付款的订单', false],
])('the description “%s” is vague: %s', (description, isVague) => {
  expect(vagueness({ ...flow([customer]), description }, [])).toHaveLength(Number(isVague));
});

test('a description that another tool has too is warned of, and so is an input without one', () => {
  const twin = { ...flow([{ ...customer, description: ' ' }]), description: 'Lists the orders of one customer.' };
  expect(vagueness(twin, [twin])).toEqual([
    expect.stringContaining('same description'),
    expect.stringContaining('“customer”'),
  ]);
});

test('what callers can ignore breaks nothing', () => {
  const before = flow([{ ...customer, choices: ['Acme'] }]);
  const inputs = [
    { ...customer, choices: ['Acme', 'Globex'], optional: true },
    { ...customer, name: 'city', default: 'York' },
  ];
  expect(breakingChanges(before, flow(inputs, [{ ...total, name: 'date' }, total]))).toEqual([]);
});

test.each<[Flow, string]>([
  [flow([{ ...customer, fixed: 'Acme' }]), 'is gone'],
  [flow([{ ...customer, type: 'list' }]), 'now takes a list, not text'],
  [flow([{ ...customer, choices: ['Acme'] }]), 'only certain values'],
  [flow([customer, { ...customer, name: 'city' }]), 'must now give “city”'],
  [flow([customer], [{ ...total, name: 'sum' }]), '“total” of “orders” is no longer returned'],
  [flow([customer], [{ ...total, type: { is: 'number' } }]), 'is now a number, not text'],
  [{ ...flow([customer]), name: 'orders' }, 'calls to “find_orders” will fail'],
  [{ ...flow([customer]), readOnly: false }, 'now makes changes'],
])('a break is named: %#', (after, words) => {
  expect(breakingChanges(flow([customer]), after)).toEqual([expect.stringContaining(words)]);
});

test('new words need no new test, and new steps do', () => {
  expect(runsAlike(flow([customer]), { ...flow([{ ...customer, description: 'Else' }]), title: 'Else' })).toBe(true);
  expect(runsAlike(flow([customer]), sampleFlow())).toBe(false);
});

import { expect, test } from 'vitest';
import { foldEach, unfoldEach } from './each-row';
import { Step } from './steps';
import type { Target } from './target';
import { sampleTarget } from './testing';

const withPrint = (label: string, print: Partial<Target['fingerprint']>): Target => {
  const target = sampleTarget(label);
  return { ...target, fingerprint: { ...target.fingerprint, ...print } };
};
const columns = [{ name: 'phone', label: 'Name', source: 'Name', sample: 'Acme Ltd' }];
const list: Step = {
  id: 'list',
  kind: 'read',
  name: 'rows',
  target: sampleTarget('rows'),
  reading: { as: 'table', columns, otherLists: [] },
};
const click = (name: string, role: string): Step => ({
  id: 'open',
  kind: 'click',
  target: withPrint(name, { name, role }),
  effects: { page: 'load' },
});
const field: Step = {
  id: 'field',
  kind: 'read',
  name: 'phone',
  target: withPrint('phone', {
    name: undefined,
    nearby: 'Phone',
    section: 'Customer Acme Ltd',
    toldBy: ['section', 'nearby'],
  }),
  reading: { as: 'text' },
};
const eachOf = (steps: Step[]) =>
  foldEach(steps, 'list')?.flatMap((step) => (step.kind === 'read' && step.each) || [])[0];

test('a field becomes a column of a free name, and no longer needs the first row’s heading', () => {
  expect(eachOf([list, click('Acme Ltd', 'link'), field])).toMatchObject({
    open: { entry: { nameIsData: true } },
    fields: [{ name: 'phone_2', target: { fingerprint: { nearby: 'Phone', section: undefined, toldBy: ['nearby'] } } }],
  });
});

test('a button must keep its name in the other rows', () => {
  expect(eachOf([list, click('Inspect', 'button'), field])?.open.entry).toEqual({ nameIsData: false });
});

test('a check between the list and the click is kept, before the list', () => {
  const check: Step = { id: 'check', kind: 'expect', condition: { is: 'text', text: 'Customers' } };
  expect(foldEach([list, check, click('Acme Ltd', 'link'), field], 'list')).toMatchObject([
    check,
    { id: 'list', each: { fields: [{ name: 'phone_2' }] } },
  ]);
});

test('a click that changes something is never repeated for each row', () => {
  expect(foldEach([list, { ...click('Approve', 'button'), changes: true }, field], 'list')).toBeUndefined();
});

test('unfolded, it opens whichever row is first, and can be folded again', () => {
  const folded =
    foldEach([list, click('Acme Ltd', 'link'), field, { id: 'b', kind: 'history', go: 'back' }], 'list') ?? [];
  const steps = unfoldEach(folded, 'list').map((step) => Step.parse(step));
  expect(steps).toMatchObject([{ id: 'list' }, { target: { place: 'first' } }, { kind: 'read' }, { go: 'back' }]);
  expect(eachOf(steps)?.back).toEqual({ by: 'history' });
});

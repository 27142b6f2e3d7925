import { expect, test } from 'vitest';
import { Flow, removeStep, renameInput } from '../../shared/flow';
import type { Input } from '../../shared/inputs';
import type { Step } from '../../shared/steps';
import { sampleFlow, sampleTarget } from '../../shared/testing';
import { insertSteps, type Recorded } from './insertion';

const base = sampleFlow();
const city: Input = { name: 'city', label: 'City', description: '', type: 'text', example: 'York' };
const typing = (id: string, value: string): Step => ({ id, kind: 'type', target: sampleTarget(id), value });
const click = (id: string, rest: Pick<Step, 'effects' | 'changes' | 'download' | 'forEach'> = {}): Step => ({
  id,
  kind: 'click',
  target: sampleTarget(id),
  ...rest,
});
const withSteps = (...steps: Step[]): Flow => sampleFlow({ steps: [...base.steps, ...steps] });

function insert(flow: Flow, recorded: Partial<Recorded>): Flow {
  const insertion = { flowId: 'f', after: ['a', 'b'], inputs: base.inputs };
  return insertSteps(flow, { steps: [], inputs: [], sites: [], ...recorded }, insertion).flow;
}

test('new steps follow an input that was renamed meanwhile', () => {
  const flow = Flow.parse(insert(renameInput(base, 'customer', 'client'), { steps: [typing('n', '{{customer}}')] }));
  expect(flow.inputs.map(({ name }) => name)).toEqual(['client']);
  expect(flow.steps[2]).toMatchObject({ value: '{{client}}' });
});

test('if the step and its input were deleted meanwhile, the place moves up and the input comes back', () => {
  const flow = Flow.parse(insert(removeStep(withSteps(click('z')), 'b'), { steps: [typing('n', '{{customer}}')] }));
  expect(flow.steps.map(({ id }) => id)).toEqual(['a', 'n', 'z']);
  expect(flow.inputs).toEqual(base.inputs);
});

test('names that the flow has taken are not used twice', () => {
  const edited = renameInput(withSteps(click('z', { download: 'file' })), 'customer', 'city');
  const steps = [typing('n', '{{city}} {{customer}}'), click('m', { download: 'file' })];
  const flow = Flow.parse(insert(edited, { steps, inputs: [city] }));
  expect(flow.steps.slice(2)).toMatchObject([
    { value: '{{city_2}} {{city}}' },
    { download: 'file_2' },
    { download: 'file' },
  ]);
});

test('later steps keep their tabs when the new ones open another', () => {
  const opens = { effects: { page: 'tab' } } as const;
  const flow = insert(withSteps(click('y', opens), { id: 'z', kind: 'tab', index: 1 }), {
    steps: [click('n', opens), { id: 'm', kind: 'tab', index: 1 }],
  });
  expect(flow.steps.flatMap((step) => (step.kind === 'tab' ? step.index : []))).toEqual([1, 0, 2]);
});

test('new steps repeat with those around them, but not after the last', () => {
  const repeating = base.steps.map((step) => (step.id === 'b' ? { ...step, forEach: 'customer' } : step));
  const before = (next: Step) => insert({ ...base, steps: [...repeating, next] }, { steps: [click('n')] }).steps[2];
  expect(before(click('z', { forEach: 'customer' }))?.forEach).toBe('customer');
  expect(before(click('z'))?.forEach).toBeUndefined();
});

test('a new step that changes something ends the claim that the flow only reads', () => {
  const flow = sampleFlow({ readOnly: true });
  expect(insert(flow, { steps: [click('n')] }).readOnly).toBe(true);
  expect(insert(flow, { steps: [click('n', { changes: true })] }).readOnly).toBeUndefined();
});

test('a new result whose name is taken is still followed by the step that uses it', () => {
  const read: Step = { id: 'n', kind: 'read', name: 'file', target: sampleTarget('File'), reading: { as: 'text' } };
  const flow = Flow.parse(
    insert(withSteps(click('z', { download: 'file' })), { steps: [read, typing('m', '{{file}}')] }),
  );
  expect(flow.steps.slice(2, 4)).toMatchObject([{ name: 'file_2' }, { value: '{{file_2}}' }]);
});

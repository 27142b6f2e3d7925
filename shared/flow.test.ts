import { expect, test } from 'vitest';
import { Flow, removeStep, renameInput } from './flow';
import { sentenceText } from './sentences';
import { sampleFlow } from './testing';
import { warningFor } from './warnings';

test('renaming an input renames it in the steps', () => {
  const flow = Flow.parse(renameInput(sampleFlow(), 'customer', 'company'));
  expect(flow.steps.map((step) => sentenceText(step, { company: 'Globex' }))).toEqual([
    'Open shop.example/orders',
    'Type “Globex” into “Customer”',
  ]);
});

test('removing a step removes the input that only it used', () => {
  expect(Flow.parse(removeStep(sampleFlow(), 'b')).inputs).toEqual([]);
});

test('a fixed address that throws away what was typed is warned of', () => {
  const { steps, inputs } = sampleFlow();
  const warning = (url: string) => {
    const open = { id: 'c', kind: 'open', url } as const;
    return warningFor(open, [...steps, open], inputs);
  };
  expect(warning('https://shop.example/orders/7')).toContain('this same address');
  expect(warning('https://shop.example/?q={{customer}}')).toBeUndefined();
});

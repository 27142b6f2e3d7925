import { expect, test } from 'vitest';
import { Flow, removeStep, renameInput } from './flow';
import { sentenceText } from './sentences';
import { sampleFlow } from './testing';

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

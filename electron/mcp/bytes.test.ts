/** What a model has to read. */
import { expect, test } from 'vitest';
import { orderFlow } from '../../renderer/flow/testing';
import type { Flow } from '../../shared/flow';
import type { RunResult } from '../../shared/run';
import { presentResult } from '../host/run-result';
import { sampleRun } from '../library/testing';
import { describeFlow } from '../recorder/naming';
import { FIXED_TOOLS } from './fixed-tools';
import { INSTRUCTIONS } from './identity';
import { runReply } from './replies';
import { searchFlow } from './testing';
import { toolOf } from './tools';

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** With the words that the recorder would choose. */
function recorded(flow: Flow): Flow {
  const inputs = flow.inputs.map((input) => ({ ...input, description: `What to enter in “${input.label}”.` }));
  return { ...flow, inputs, ...describeFlow(flow.steps, inputs, ['Orders'], 'https://shop.example') };
}

const page = recorded(searchFlow('search', 'https://shop.example/search'));
const table = recorded(orderFlow());
const paged = recorded({
  ...table,
  inputs: table.inputs.slice(0, 1),
  steps: table.steps.flatMap((step) =>
    step.id === 'days' ? [] : step.kind === 'read' ? { ...step, more: { by: 'auto' } } : step,
  ),
});
const form = recorded({
  ...page,
  inputs: ['Name', 'Email', 'Message'].map((label) => ({
    name: label.toLowerCase(),
    label,
    description: '',
    type: 'text',
    example: 'Ada Lovelace',
  })),
  steps: table.steps.slice(0, -1).map((step) => ({ ...step, changes: step.kind === 'click' })),
});

test.each(Object.entries({ page, table, paged, form }))('the definition of a %s tool is under 1 kB', (_, flow) => {
  expect(bytesOf(toolOf(flow))).toBeLessThan(1000);
});

test('what every client gets, whatever is published, stays small', () => {
  for (const tool of FIXED_TOOLS) expect(bytesOf(tool), tool.name).toBeLessThan(700);
  expect(bytesOf(INSTRUCTIONS)).toBeLessThan(150);
});

const orders = (count: number): RunResult => ({
  orders: Array.from({ length: count }, (_, at) => ({ number: `${1000 + at}`, customer: 'Müller', total: '$18.50' })),
});

test.each([
  ['a word', page, { content: 'Paid' }, []],
  ['a page', page, { content: '# Orders\n\n- "Acme"\n'.repeat(50) }, []],
  ['no rows', table, orders(0), []],
  ['a table', table, orders(16), []],
  ['a list that goes on', paged, orders(200), ['orders']],
])('a reply of %s adds under 300 bytes to the answer in its two forms', (_, flow, result, partial) => {
  const { content, structuredContent } = runReply(sampleRun('a', { ...presentResult(flow, result, 200), partial }));
  const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  expect(Buffer.byteLength(text) + bytesOf(structuredContent)).toBeLessThanOrEqual(2 * bytesOf(result) + 300);
});

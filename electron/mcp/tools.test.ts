import { expect, test } from 'vitest';
import { FIXED_TOOL_NAMES } from '../../shared/names';
import type { Step } from '../../shared/steps';
import { FIXED_TOOLS } from './fixed-tools';
import { searchFlow } from './testing';
import { toolOf } from './tools';

const flow = searchFlow('search', 'https://shop.example/search');

test('describes each input that callers fill in', () => {
  const plain = { label: 'Label', description: '' };
  const { inputSchema } = toolOf({
    ...flow,
    inputs: [
      { ...plain, name: 'size', type: 'text', example: 'S', choices: ['S', 'M'], default: 'M' },
      { ...plain, name: 'day', type: 'date', example: '2026-01-31' },
      { ...plain, name: 'tags', type: 'list', example: ['new'] },
      { ...plain, name: 'account', type: 'text', example: 'private', fixed: 'private' },
    ],
  });
  expect(inputSchema).toEqual({
    type: 'object',
    properties: {
      size: { type: 'string', enum: ['S', 'M'], description: 'Label', examples: ['S'], default: 'M' },
      day: { type: 'string', description: 'Label (YYYY-MM-DD)', examples: ['2026-01-31'] },
      tags: { type: 'array', items: { type: 'string' }, description: 'Label', examples: [['new']] },
    },
    required: ['day', 'tags'],
    additionalProperties: false,
  });
});

test('a table is an array of objects, and only the status is required', () => {
  const box = { x: 0, y: 0, width: 1, height: 1 };
  const fingerprint = { tag: 'table', role: 'table', attributes: {}, classes: [], shape: '', box };
  const columns = [
    { name: 'order_no', label: 'Order no.', source: 'Order no.' },
    { name: 'jia_ge', label: '价格', source: '价格' },
  ];
  const read: Step = {
    id: 'read',
    kind: 'read',
    name: 'orders',
    target: { label: 'Orders', locators: [{ by: 'css', path: 'table' }], fingerprint },
    reading: { as: 'table', columns, otherLists: [] },
  };
  const { inputSchema, outputSchema } = toolOf({ ...flow, steps: [...flow.steps, read] });
  const paged = toolOf({ ...flow, steps: [...flow.steps, { ...read, more: { by: 'auto' } }] });
  // The tool of a list that was recorded before there was a limit keeps its arguments.
  expect(inputSchema).toEqual(toolOf(flow).inputSchema);
  expect(paged.inputSchema.properties?.max_rows).toMatchObject({ default: 200, maximum: 10_000 });
  expect(outputSchema?.required).toEqual(['status']);
  expect(outputSchema?.properties?.orders).toEqual({
    type: 'array',
    items: {
      type: 'object',
      properties: { order_no: { type: 'string' }, jia_ge: { type: 'string', description: '价格' } },
    },
  });
});

test('says whether a tool only reads', () => {
  const writing = { ...flow, steps: flow.steps.map((step) => ({ ...step, changes: true })) };
  const hints = [flow, writing, { ...writing, readOnly: true }].map((each) => toolOf(each).annotations?.readOnlyHint);
  expect(hints).toEqual([true, false, true]);
});

test('uses nothing that a known client refuses', () => {
  expect(FIXED_TOOLS.map((tool) => tool.name)).toEqual(FIXED_TOOL_NAMES);
  expect(JSON.stringify([toolOf(flow), FIXED_TOOLS])).not.toMatch(/\$schema|\$ref|anyOf|oneOf|allOf|"type":\[/);
});

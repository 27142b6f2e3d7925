import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Column, Reading } from '../../shared/reading';
import { repeatedRows, resultsOf } from '../../shared/results';
import { filesOf, shownResults } from '../../shared/shown-results';
import type { Step, StepOf } from '../../shared/steps';
import { SEEDED, sampleFlow, sampleTarget } from '../../shared/testing';
import type { ValueType } from '../../shared/value-types';
import { toolOf } from '../mcp/tools';
import { presentResult } from './run-result';

const EUROS: ValueType = { is: 'money', decimal: ',', currency: '€' };
const DAY: ValueType = { is: 'date', format: 'DD.MM.YYYY' };
const target = sampleTarget('Orders');
const column = (name: string, type?: ValueType): Column => ({ name, label: '', source: name, type });
const table = (...columns: Column[]): Reading => ({ as: 'table', columns, otherLists: [] });
const flowOf = (...steps: Step[]) => sampleFlow({ steps });

function read(name: string, reading: Reading, rest: Partial<StepOf<'read'>> = {}): Step {
  return { id: name, kind: 'read', name, target, reading, ...rest };
}

const flow = flowOf(
  read('orders', table(column('total', EUROS), column('total_text')), {
    each: { open: target, fields: [{ name: 'due', label: 'Due', target, reading: { as: 'text', type: DAY } }] },
  }),
  read('sum', { as: 'text', type: EUROS }),
  read('card', { as: 'panel', columns: [column('visits', { is: 'number' })] }),
);

test('values are typed, and one that does not fit keeps the page’s words beside it', () => {
  const orders = [
    { total: '1.234,50 €', total_text: 'own', due: '03.04.2027' },
    { total: '$5', total_text: '', due: '' },
  ];
  const run = presentResult(flow, { orders, sum: '7 €', card: [{ visits: '12' }] });
  expect(run.result).toEqual({
    orders: [
      { total: 1234.5, total_currency: '€', total_text: 'own', due: '2027-04-03' },
      { total_text_2: '$5', total_text: '' },
    ],
    sum: 7,
    sum_currency: '€',
    card: { visits: 12 },
  });
  expect(shownResults(run).map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    'orders rows',
    'sum value',
    'card panel',
  ]);
  expect(presentResult(flow, { sum: 'n/a' }).result).toEqual({ sum_text: 'n/a' });
});

test('whatever the page shows fits the output schema, and is not lost', () => {
  const fits = new AjvJsonSchemaValidator().getValidator({ ...toolOf(flow).outputSchema, additionalProperties: false });
  const text = fc.oneof(fc.constantFrom('1.234,50 €', '1,234.50 €', '12', '03.04.2027', 'n/a'), fc.string());
  const orders = fc.array(fc.record({ total: text, total_text: text, due: text }));
  const property = fc.property(orders, text, text, (rows, sum, visits) => {
    const { result = {} } = presentResult(flow, { orders: rows, sum, card: [{ visits }] });
    expect(fits({ status: 'done', ...result }).errorMessage).toBeUndefined();
    expect(typeof result.sum === 'number' || result.sum_text === sum).toBe(true);
  });
  fc.assert(property, SEEDED);
});

test('a repeat gives one list that starts with the item, and a step that is off gives nothing', () => {
  const price = read('price', { as: 'text', type: EUROS }, { forEach: 'sku' });
  const stock = read('stock', table(column('sku')), { forEach: 'sku' });
  const repeated = flowOf(price, stock, read('gone', { as: 'markdown' }, { off: true }));
  expect(resultsOf(repeated).map(({ columns }) => columns?.map(({ name }) => name))).toEqual([
    ['sku', 'price'],
    ['sku_2', 'sku'],
  ]);
  const result = { price: repeatedRows(price, '007', '5 €'), stock: repeatedRows(stock, '007', [{ sku: '007-a' }]) };
  expect(presentResult(repeated, result).result).toEqual({
    price: [{ sku: '007', price: 5, price_currency: '€' }],
    stock: [{ sku_2: '007', sku: '007-a' }],
  });
});

test('a site’s table is never taken for files', () => {
  const rows = [{ name: 'a', path: '/a' }];
  const both = flowOf(read('list', table(column('name'), column('path'))), read('shot', { as: 'picture' }));
  expect(filesOf(presentResult(both, { list: rows, shot: rows })).map(({ result }) => result)).toEqual(['shot']);
});

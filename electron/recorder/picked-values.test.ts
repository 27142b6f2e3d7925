import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Reading } from '../../shared/reading';
import { fillTemplate, toTemplate } from '../../shared/template';
import { InputCollector } from './inputs';
import { PickedValues } from './picked-values';

function collector(text: string, reading: Reading = { as: 'text' }): InputCollector {
  const inputs = new InputCollector();
  inputs.picked.add({ name: 'code', text, reading });
  return inputs;
}

test.each([
  ['A-1042', ' A-1042 ', '{{code}}'],
  ['12 High St\nLeeds', '12 High St Leeds', '{{code}}'],
  ['A-1042', 'Refund for A-1042, {{soon}}.', 'Refund for {{code}}, {{{}}{soon}}.'],
  ['A-1042', 'A-10420', '{{code_2}}'],
  ['1042', 'A-1042', '{{code_2}}'],
  ['Leeds', 'Leeds Road', '{{code_2}}'],
  ['5', '5', '{{code}}'],
])('after picking %j, entering %j gives %s', (picked, example, template) => {
  const inputs = collector(picked);
  expect(inputs.offer('Code', { type: 'text', example, description: '' })).toBe(template);
  expect(inputs.inputs).toHaveLength(template.includes('code_2') || picked === '5' ? 1 : 0);
});

test('a day in a calendar follows a picked date only if the page leaves no doubt about it', () => {
  const dated = collector('23.04.2027', { as: 'text', type: { is: 'date', format: 'DD.MM.YYYY' } });
  expect(dated.offerDate('Due', '2027-04-23')).toBe('{{code}}');
  expect(dated.offerDate('Due', '2027-04-24')).toBe('{{due}}');
  expect(collector('03/04/27').offerDate('Due', '2027-04-03')).toBe('{{due}}');
});

test('an address follows a picked value, but not with a word of its path', () => {
  expect(collector('A-1042').addressTemplate('https://a.example/track/A-1042')).toBe(
    'https://a.example/track/{{code}}',
  );
  expect(collector('shop').addressTemplate('https://a.example/shop?q=shop')).toBe('https://a.example/shop?q={{code}}');
});

test('a text with picked codes in it fills in as it was typed', () => {
  const picked = new PickedValues();
  picked.add({ name: 'code', text: 'A-1042', reading: { as: 'text' } });
  const texts = fc
    .array(fc.constantFrom('A-1042', ' ', '-', '0', 'x', '.', '{', '}', '{{code}}'))
    .map((all) => all.join(''));
  const isKept = (text: string): boolean => fillTemplate(toTemplate(picked.within(text)), () => 'A-1042') === text;
  fc.assert(fc.property(texts, isKept), { seed: 4 });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { callerInputs, Flow } from '../../../shared/flow';
import { sentenceText } from '../../../shared/sentences';
import { type Step, type StepOf, targetOf } from '../../../shared/steps';
import type { Target } from '../../../shared/target';
import { fillTemplate, literal, toTemplate } from '../../../shared/template';
import { SEEDED } from '../../../shared/testing';
import { orderFlow, target } from '../testing';
import { addressParts } from './address';
import type { Change } from './change';
import { retypeInput } from './input-types';
import { pointAgain } from './pointed';
import { reviseStep } from './revision';
import { deleteStep, endRepeat, moveStep, setRepeat, switchStep } from './steps';
import { withEntry } from './targets';
import { fromWording, toWording } from './wording';

const base = orderFlow();
const edited = (flow: Flow, ...changes: Change[]): Flow =>
  changes.reduce((now, change) => Flow.parse(change(now)), flow);
const withStep = (step: Step): Flow => ({ ...base, steps: [...base.steps, step] });
const typing = (value: string): Change => reviseStep({ ...(base.steps[1] as StepOf<'type'>), value });

function inRow(name: string): Target {
  const link = target('a', 'link', name);
  return { ...link, fingerprint: { ...link.fingerprint, row: ['Acme Ltd', '7'] }, entry: { nameIsData: false } };
}
const holds = { text: '{{customer}}', in: 'row' as const, parts: ['Customer'], recorded: 'Acme' };
const edit: Target = { ...inRow('Edit'), holds };

test('“Which one?” keeps the column that must hold the value, through any other rule', () => {
  for (const other of ['first', 'only', 'recorded', { holding: '{{days}}' }] as const) {
    const away = withEntry(edit, other, base.inputs);
    expect(withEntry(away, { holding: '{{customer}}' }, base.inputs)).toEqual(edit);
  }
  expect(withEntry(edit, { holding: 'Globex' }, base.inputs).holds?.parts).toEqual(['Customer']);
});

test('a value that the recorded row shows in another column is not looked for in the old one', () => {
  expect(withEntry(edit, { holding: '{{days}}' }, base.inputs).holds).toEqual({ text: '{{days}}', in: 'row' });
});

test('another element of the same row keeps the column, and loses the old element’s question', () => {
  const dialogs = [{ type: 'confirm', message: 'Edit it?', accept: true }];
  const flow = withStep({ id: 'edit', kind: 'click', target: edit, effects: { dialogs } });
  const step = edited(flow, pointAgain('edit', { target: inRow('View'), text: 'View' })).steps.at(-1) as Step;
  expect(targetOf(step)?.holds).toEqual(holds);
  expect(sentenceText(step)).toBe('Click “View” in the entry with [customer]');
});

test('an addition that goes to another field no longer looks for the old field’s words', () => {
  const spot = { after: 'Dear ', before: 'Yours' };
  const flow = withStep({
    id: 'add',
    kind: 'type',
    target: target('textarea', 'textbox', 'Letter'),
    value: 'x',
    append: true,
    spot,
  });
  const pointed = (name: string) =>
    edited(flow, pointAgain('add', { target: target('textarea', 'textbox', name), text: '' })).steps.at(-1);
  expect(pointed('Letter')).toMatchObject({ spot });
  expect(pointed('Notes')).toMatchObject({ spot: undefined });
});

test('a step that hands a value in follows its field, and never keeps an input alive', () => {
  const flow = withStep({
    id: 'apply',
    kind: 'click',
    target: target('button', 'button', 'Apply'),
    serves: '{{customer}}',
  });
  expect(edited(flow, typing('{{days}}')).steps.at(-1)?.serves).toBe('{{days}}');
  for (const change of [typing('Acme'), deleteStep('customer')]) {
    expect(edited(flow, change).inputs.map(({ name }) => name)).toEqual(['days']);
    expect(edited(flow, change).steps.at(-1)?.serves).toBeUndefined();
  }
  expect(callerInputs(edited(flow, switchStep('customer', false)))[0]?.optional).toBe(true);
});

test('the entry that followed a field follows its new value', () => {
  const flow = edited(withStep({ id: 'edit', kind: 'click', target: edit }), typing('Globex'));
  expect(targetOf(flow.steps.at(-1) as Step)?.holds).toEqual({ ...holds, text: 'Globex' });
  expect(flow.inputs.map(({ name }) => name)).toEqual(['days']);
});

test('a repeat makes a list of its input, takes in a step that moves into it, and ends as it began', () => {
  const repeated = edited(base, setRepeat('customer', { list: 'customer', firstId: 'customer', lastId: 'search' }));
  expect(repeated.inputs[0]).toMatchObject({ type: 'list', example: ['Acme'] });
  expect(
    edited(
      repeated,
      moveStep('read', () => 3),
    ).steps.filter((step) => step.forEach),
  ).toHaveLength(4);
  expect(edited(repeated, endRepeat('days'))).toEqual(base);
});

test('a new type carries the values over, and says what it could not', () => {
  expect(retypeInput(base, 'days', 'text')).toMatchObject({ flow: { inputs: [{}, { example: '7' }] }, lost: [] });
  expect(retypeInput(base, 'customer', 'number').lost).toEqual([
    expect.stringContaining('“Acme” cannot be read as a number'),
  ]);
});

test('an address cannot leave the flow’s sites', () => {
  const open = (url: string): Flow => edited(base, reviseStep({ id: 'open', kind: 'open', url }));
  expect(open('shop.example/a?q={{customer}}').steps[0]).toMatchObject({
    url: 'https://shop.example/a?q={{customer}}',
  });
  expect(() => open('https://other.example/')).toThrow('This flow stays on https://shop.example');
});

test('any text can be a part of an address, and stays that part', () => {
  const part = (address: string) => addressParts(address)[2];
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const address = part('https://shop.example/a/b?q=1&r=2')?.replace(literal(text)) ?? '';
      expect(Object.fromEntries(new URL(address).searchParams)).toEqual({ q: text, r: '2' });
      expect(fillTemplate(part(address)?.value ?? '', () => '?')).toBe(text);
    }),
    SEEDED,
  );
});

test('a template survives being shown for typing', () => {
  const piece = fc.oneof(
    fc.constant({ input: 'city' }),
    fc.constantFrom('[', ']', '[x]', '{{', '}}', 'a ').map((text) => ({ text })),
  );
  fc.assert(
    fc.property(fc.array(piece), (parts) => {
      const filled = (template: string): string => fillTemplate(template, () => '<value>');
      expect(filled(fromWording(toWording(toTemplate(parts)), ['city']))).toBe(filled(toTemplate(parts)));
    }),
    SEEDED,
  );
});

test('an input’s suggested description names the field that it now fills', () => {
  const inputs = base.inputs.map((input) => ({ ...input, description: `What to enter in “${input.label}”.` }));
  const flow = edited(
    { ...base, inputs },
    pointAgain('days', { target: target('input', 'textbox', 'Weeks'), text: '' }),
  );
  expect(flow.inputs.map(({ description }) => description)).toEqual([
    'What to enter in “Customer”.',
    'What to enter in “Weeks”.',
  ]);
});

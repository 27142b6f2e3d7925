import { expect, test } from 'vitest';
import { NAME_RULE } from '../../../shared/names';
import { orderFlow } from '../testing';
import { applyChanges, setReadOnly, setTimeLimit } from './change';
import { limitToChoices, newInput, offerInput, setInputName, setInputValue } from './inputs';

const flow = orderFlow();

test('a refused change gets its sentence and holds up no other', () => {
  const applied = applyChanges(flow, [
    ['bad name', setInputName(0, '1st')],
    ['taken name', setInputName(0, 'days')],
    ['limit', setTimeLimit('stepSeconds', '1.5', 3600)],
    ['example', setInputValue(1, 'example', '30')],
  ]);
  expect(Object.fromEntries(applied.faults)).toEqual({
    'bad name': NAME_RULE,
    'taken name': 'Two inputs are named “days”.',
    limit: 'Type a whole number of seconds from 1 to 3600.',
  });
  expect(applied.flow).toEqual({ ...flow, inputs: [flow.inputs[0], { ...flow.inputs[1], example: 30 }] });
});

test('an input that is turned off keeps its example as the value, and turning it on restores it', () => {
  const fixed = offerInput(0, false)(flow);
  expect(fixed.inputs[0]?.fixed).toBe('Acme');
  expect(offerInput(0, true)(fixed)).toStrictEqual(flow);
});

test('answering as the steps say leaves no override', () => {
  expect(setReadOnly(false)(flow).readOnly).toBe(false);
  expect(setReadOnly(true)(setReadOnly(false)(flow))).toStrictEqual(flow);
});

test('choices and an input that were taken away come back as they were', () => {
  const former = { ...flow.inputs[0], name: 'city', description: 'Mine', choices: ['All', 'Acme', 'York'] };
  expect(limitToChoices(0, true, former.choices)(flow).inputs[0].choices).toEqual(former.choices);
  const seed = { label: former.label, type: 'text', description: '', example: 'York' };
  expect(newInput(flow, seed, former)).toEqual({ ...former, example: 'York' });
  expect(newInput(flow, { ...seed, example: 'Bath' }, former).choices).toBeUndefined();
});

test('an input cannot take the name of the row limit', () => {
  expect(() => setInputName(0, 'max_rows')(flow)).toThrow('how many rows');
});

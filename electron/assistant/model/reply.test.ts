import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Completion, callInText, choiceIn } from './reply';
import { completion } from './testing';

const CLICK = { name: 'click_element', args: { target: '2' } };
const choice = (message: object, finish?: string) => choiceIn(Completion.parse(completion(message, finish).body));
const call = (args: unknown) => ({ tool_calls: [{ function: { name: 'click_element', arguments: args } }] });

test.each([
  '{"action":"click_element","arguments":{"target":"2"}}',
  '{"action":"click_element","target":"2","how":null}',
  'I\'ll click it {soon}.\n```json\n{"tool": "click_element", "args": {"target": "2",},}\n```\nDone.',
  "{action: 'click_element', parameters: {target: '2', how: None}}",
  '<tool_call>\n{"name": "functions.click_element", "arguments": "{\\"target\\": \\"2\\"}"}\n</tool_call>',
  '<think>Or {"action":"give_up"}?</think>[{"action":{"name":"click_element","input":{"target":"2"}}}]',
  '{"seen": 3} so {"function": {"name": "click_element", "arguments": {"target": "2"}}}',
])('reads %s', (text) => expect(callInText(text)).toEqual(CLICK));

test.each([
  '',
  'I would click the button.',
  '{"action":"fill_input","arguments":{"target":"2","value":"12',
  '{"action":"save_flow","inputs":[{"name":"customer","value":"Acme"}',
  '<think>{"action":"click_element","target":"2"}',
  '{"action":"click_element","arguments":7}',
  `{"action":"a","x":${'['.repeat(100_000)}${']'.repeat(100_000)}}`,
  '{'.repeat(1_000_000),
])('finds no action in bad reply %#', (text) => expect(callInText(text)).toBeUndefined());

test('takes the first function call, with its arguments as text or as an object', () => {
  for (const args of ['{"target":"2"}', { target: '2' }, JSON.stringify('{"target":"2"}')])
    expect(choice(call(args))).toEqual({ ...CLICK, isFunctionCall: true });
  expect(choice({ tool_calls: [...call({ target: '2' }).tool_calls, ...call({}).tool_calls] })).toMatchObject(CLICK);
  expect(choice(call('{"target":"2'))).toMatchObject({ fault: 'no_action' });
  expect(choice(call('{"target":"2"}'), 'length')).toMatchObject({ fault: 'cut_off' });
});

test('any value comes through unchanged, and no cut-off reply is acted on', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), fc.string(), fc.nat(), (one, two, cut) => {
    const args = { name: one, value: `${two}</think>{"action":"x"}` };
    const text = JSON.stringify({ action: 'fill_input', arguments: args });
    expect(callInText(`Here it is: ${text}`)).toEqual({ name: 'fill_input', args });
    expect(callInText(text.slice(0, cut % text.length))).toBeUndefined();
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});

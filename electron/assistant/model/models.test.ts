import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { modelBase } from '../../../shared/model-address';
import { problemText, toResult } from '../../../shared/problem';
import { scratchFolder } from '../../host/process/testing';
import type { Library } from '../../library/library';
import { libraryIn } from '../../library/testing';
import { Models } from './models';
import { calls, type Line, refuses, ScriptedModel, says } from './testing';

const KEY = 'sk-made-up-4f9a1c77e2';
const CLICK = calls('click_element', { target: '2' });
const NOW = { 'retry-after': '0.001' };
let model: ScriptedModel;
let library: Library;
let home: string;
let handlers: ReturnType<Models['handlers']>;

beforeEach(async () => {
  model = await new ScriptedModel().start();
  home = scratchFolder();
  library = await libraryIn(home);
  const settings = { useModel: true, modelAddress: model.url, modelName: 'scripted' };
  for (const [name, value] of Object.entries(settings)) library.settings.set(name, value);
  handlers = new Models(library).handlers();
  await handlers.setModelKey({ key: ` ${KEY}\n` });
});
afterEach(() => model.stop());

async function failure(...script: Line[]): Promise<string> {
  model.script.push(...script);
  const result = await toResult(() => handlers.testModel());
  expect(JSON.stringify(result)).not.toContain(KEY);
  return result.ok ? 'It worked.' : problemText(result.problem);
}

test.each([
  ['localhost:4321', 'http://localhost:4321/v1'],
  ['https://ai.example/v1/chat/completions/', 'https://ai.example/v1'],
  ['ai.example/chat/completions', 'https://ai.example/'],
  ['ai.example/openai/?api-version=1', 'https://ai.example/openai?api-version=1'],
])('reads the address %s', (typed, base) => expect(modelBase(typed).href).toBe(base));

test('asks with functions at temperature 0, and offers no scripts', async () => {
  model.script.push(CLICK);
  expect(await handlers.testModel()).toEqual({ callsFunctions: true });
  const body = { model: 'scripted', temperature: 0 };
  expect(model.heard).toMatchObject([{ path: '/v1/chat/completions', authorization: `Bearer ${KEY}`, body }]);
  expect(model.heard[0]?.raw).not.toContain('evaluate_script');
  expect(await handlers.listModels()).toEqual(['scripted']);
});

test('leaves out what the server does not take, and waits out a short rate limit', async () => {
  model.script.push(
    refuses(400, "Unsupported parameter: 'temperature'"),
    refuses(400, 'scripted does not support tools'),
    refuses(429, 'Slow down', NOW),
    says('{"action": "click_element", "target": 2}'),
  );
  expect(await handlers.testModel()).toEqual({ callsFunctions: false });
  expect(Object.keys(model.heard[3]?.body ?? {})).toEqual(['model', 'stream', 'messages']);
  expect(model.heard[3]?.rules).toContain('click_element: ');
});

test.each<[string, ...Line[]]>([
  ['refused the key', refuses(401, `Incorrect API key provided: ${KEY}`)],
  ['rate limit is reached. Try again in 90 s', refuses(429, 'Slow down', { 'retry-after': '90' })],
  ['no credit left', refuses(429, 'You exceeded your current quota')],
  ['no credit left', { body: { error: { code: 402, message: 'Pay' } } }],
  ['no model of that name', refuses(404, 'model "scripted" not found, try pulling it first')],
  ['too long for this model', refuses(400, "This model's maximum context length is 4096 tokens")],
  ['does not take pictures', refuses(500, 'image input is not supported')],
  ['problem of its own', ...Array<Line>(3).fill(refuses(503, 'Busy', NOW))],
  ['OpenAI-compatible', { body: '<html>Welcome</html>' }],
  ['OpenAI-compatible', { body: { choices: [] } }],
  ['OpenAI-compatible', { status: 404, body: 'Not found' }],
  ['does not follow', { status: 307, headers: { location: '/elsewhere' }, body: '' }],
  ['larger than 8 MB', { body: ' '.repeat(9_000_000) }],
  ['broke off', (_, response) => void response.write('{"choices":', () => response.destroy())],
  ['not with the step', says('Hello!'), calls('dance')],
  ['not with the step', calls('give_up', { reason: 'No' }), calls('click_element', { target: 1 })],
  ['cut off', says('<think>First', 'length'), says('<think>First', 'length')],
  ['Try again in 60 minutes', refuses(429, 'Slow down', { 'retry-after': '3600' })],
])('says “%s”', async (words, ...script) => {
  expect(await failure(...script)).toContain(words);
  expect(model.heard).toHaveLength(script.length);
});

test('names a model that does not answer, and a server that is not running', async () => {
  library.settings.set('modelSeconds', 1);
  expect(await failure(() => undefined)).toContain('did not answer within 1 s');
  const stopped = await new ScriptedModel().start();
  await stopped.stop();
  library.settings.set('modelAddress', stopped.url);
  expect(await failure()).toContain('No model server is running');
});

test('sends nothing while it is off', async () => {
  library.settings.set('useModel', false);
  expect(await failure(CLICK)).toContain('turned off');
  expect(model.heard).toEqual([]);
});

test('the key is in no file or setting, and goes to no other server', async () => {
  for (const file of readdirSync(home, { withFileTypes: true }).filter((each) => each.isFile()))
    expect(readFileSync(join(home, file.name), 'latin1')).not.toContain(KEY);
  expect(JSON.stringify(library.settings.all())).not.toContain(KEY);
  expect(() => library.settings.set('modelAddress', `${model.url}?key=${KEY}`)).toThrow('must be');
  expect(() => handlers.setModelKey({ key: 'two\nlines' })).toThrow('not a key');
  const other = await new ScriptedModel().start();
  library.settings.set('modelAddress', other.url);
  await handlers.listModels();
  await other.stop();
  expect(other.heard).toMatchObject([{ authorization: undefined }]);
  expect(await handlers.hasModelKey()).toBe(false);
});

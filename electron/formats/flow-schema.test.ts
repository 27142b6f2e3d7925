import Ajv from 'ajv/dist/2020';
import { expect, test } from 'vitest';
import { orderFlow } from '../../renderer/flow/testing';
import { sampleFlow } from '../../shared/testing';
import { convertRecording } from './chrome-recorder/convert';
import { recordingIn } from './chrome-recorder/file';
import { change, click, navigate } from './chrome-recorder/testing';
import { writeFlowFile } from './flow-file';
import { flowJsonSchema } from './flow-schema';

const validate = new Ajv().compile(flowJsonSchema());

test('the published schema is current (npm run test:unit -- flow-schema --update writes it)', () =>
  expect(`${JSON.stringify(flowJsonSchema(), null, 2)}\n`).toMatchFileSnapshot('../../docs/flow.schema.json'));

test('exported files fit the schema', () => {
  const steps = [navigate('https://a.example/'), change('Password', 'x'), click('Sign in'), change('Name', 'y')];
  for (const flow of [sampleFlow(), orderFlow(), convertRecording(recordingIn({ steps })).flow]) {
    validate(JSON.parse(writeFlowFile(flow)));
    expect(validate.errors).toBeNull();
  }
});

test.each([{ name: 'Not A Name' }, { steps: [] }, { steps: [{ id: 'a', kind: 'click' }] }, { novelty: 1 }])(
  'the schema refuses %j',
  (changes) => expect(validate({ ...sampleFlow(), ...changes })).toBe(false),
);

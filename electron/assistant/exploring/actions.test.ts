import { expect, test } from 'vitest';
import { ACTION_NAMES, ACTIONS, inputSchemaOf } from './actions';

test.each(ACTION_NAMES)('%s has a schema that every client takes', (name) => {
  const schema = inputSchemaOf(name);
  expect(schema.required).toContain('intent');
  expect(JSON.stringify(schema)).not.toMatch(/"(\$schema|\$ref|anyOf|oneOf|allOf)"|"type":\[/);
  for (const [key, property] of Object.entries(schema.properties as object)) {
    expect(key).toMatch(/^[a-z][a-z0-9_]{0,39}$/);
    expect(property).toHaveProperty('type');
  }
});

test('a bare number is a target', () => {
  expect(ACTIONS.fill_input.input.parse({ intent: '', target: 12, value: 3 })).toMatchObject({
    target: '12',
    value: '3',
  });
});

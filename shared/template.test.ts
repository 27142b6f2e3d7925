import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillTemplate, inputsIn, literal, parseTemplate, placeholder, toTemplate } from './template';
import { SEEDED } from './testing';

const braces = fc.string({ unit: fc.constantFrom('{', '}', '{{', '}}', 'a', '{{a}}', '{{{}}', '$&', ' ') });

test('any text survives as a literal', () => {
  fc.assert(
    fc.property(braces, (text) => fillTemplate(literal(text), () => 'filled') === text),
    SEEDED,
  );
});

test('a value stays text, whatever it and its surroundings hold', () => {
  fc.assert(
    fc.property(braces, braces, braces, (before, value, after) => {
      const template = literal(before) + placeholder('a') + literal(after);
      expect(inputsIn(template)).toEqual(['a']);
      expect(fillTemplate(template, () => value)).toBe(before + value + after);
    }),
    SEEDED,
  );
});

test('parsing and writing a template keeps its meaning', () => {
  fc.assert(
    fc.property(
      braces,
      (template) => void expect(parseTemplate(toTemplate(parseTemplate(template)))).toEqual(parseTemplate(template)),
    ),
    SEEDED,
  );
});

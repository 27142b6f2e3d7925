import fc from 'fast-check';
import { parse, visit } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { SEEDED } from '../../shared/testing';
import { removeMember, setMember } from './json-edit';
import { treeOf } from './json-tree';

const PLACE = ['servers', 'ours'];
const gap = fc.constantFrom('', ' ', '\n', '\r\n\t', '\n    ', ' // a, "b": }\n', '/* , { */', '\n/* c\n */ ');

function objectOf(keys: string[], value: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const member = fc.tuple(gap, fc.constantFrom(...keys), gap, value, gap);
  return fc.tuple(fc.array(member, { maxLength: 4 }), fc.boolean(), gap).map(([members, spareComma, last]) => {
    const written = members.map(([a, key, b, each, c]) => `${a}"${key}":${b}${each}${c}`).join(',');
    return `{${written}${spareComma && written ? ',' : ''}${last}}`;
  });
}
const leaf = fc.constantFrom('1e3', '"//,}"', '{"command":"x"}', '[1,  2]', 'null');
const file = objectOf(['servers', 'other'], objectOf(['ours', 'a', 'b'], leaf));

function comments(text: string): string[] {
  const found: string[] = [];
  visit(text, { onComment: (offset, length) => void found.push(text.slice(offset, offset + length)) });
  return found;
}

function read(text: string): { servers?: Record<string, unknown> } {
  treeOf(text);
  return parse(text, [], { allowTrailingComma: true });
}

test('setting a member changes no other, and keeps every comment', () => {
  fc.assert(
    fc.property(file, fc.string({ unit: 'binary' }), (text, command) => {
      const edited = setMember(text, PLACE, { command });
      const before = read(text);
      expect(read(edited)).toEqual({ ...before, servers: { ...before.servers, ours: { command } } });
      expect(comments(edited)).toEqual(comments(text));
    }),
    SEEDED,
  );
});

test('removing a member changes no other', () => {
  fc.assert(
    fc.property(file, (text) => {
      const expected = read(text);
      delete expected.servers?.ours;
      expect(read(removeMember(text, PLACE))).toEqual(expected);
    }),
    SEEDED,
  );
});

test('removing what was added gives back every character', () => {
  const filled = objectOf(['a', 'b'], leaf).filter((text) => !/^\{\s+\}$/.test(text));
  fc.assert(
    fc.property(filled, (servers) => {
      const text = `{"servers": ${servers}}`;
      expect(removeMember(setMember(text, PLACE, { args: ['x'] }), PLACE)).toBe(text);
    }),
    SEEDED,
  );
});

test('the neighbours’ comments outlast a removal', () => {
  const text = '{"servers": {\n  "a": 1, // about a\n  "ours": 2\n  // "b": 3\n}}';
  expect(removeMember(text, PLACE)).toBe('{"servers": {\n  "a": 1 // about a\n  // "b": 3\n}}');
});

test('a new member takes the file’s indentation and line ends', () => {
  expect(setMember('{ // mine\r\n\t"x": 1\r\n}', PLACE, 2)).toBe(
    '{ // mine\r\n\t"servers": {\r\n\t\t"ours": 2\r\n\t},\r\n\t"x": 1\r\n}',
  );
  expect(setMember('// empty', ['a'], 1)).toBe('// empty\n{\n  "a": 1\n}\n');
});

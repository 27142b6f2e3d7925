import { expect, test } from 'vitest';
import { covers, join, kindOfResult, kindOfValues } from './proven';

const word = { name: 'word', label: 'Word', description: '', type: 'text', example: 'acme' } as const;
const kindOf = (text: string, choices?: string[]) =>
  kindOfValues({ inputs: [{ ...word, choices }], steps: [] }, ['word'], { word: text });
const rowsOf = (text: string, ...names: string[]) =>
  kindOfResult(['word'], { word: text }, { firms: names.map((name) => ({ name })) });

test('two plain words vouch for plain words only', () => {
  const proven = join(kindOf('acme'), kindOf('initech'));
  expect(covers(proven, kindOf('globex'))).toBe(true);
  const others = ['Acme', 'ac me', ' acme', 'müller', '订单订单', 'acme*', 'acme1', '', 'ac', 'acmeacme'];
  expect(others.filter((text) => covers(proven, kindOf(text)))).toEqual([]);
});

test('each choice is a kind of its own', () => {
  const choices = ['open', 'shut', 'lost'];
  const proven = join(kindOf('open', choices), kindOf('shut', choices));
  expect(choices.filter((choice) => covers(proven, kindOf(choice, choices)))).toEqual(['open', 'shut']);
});

test('rows that the page might have filtered or cut are a new kind', () => {
  const proven = rowsOf('ac', 'Acme', 'Acorn', 'Actor');
  expect(covers(proven, rowsOf('gl', 'Glen', 'Globex'))).toBe(true);
  expect(covers(proven, rowsOf('gl', 'Glen', 'Initech'))).toBe(false);
  expect(covers(proven, rowsOf('gl', 'Glen', 'Glen'))).toBe(false);
  expect(covers(proven, rowsOf('gl', 'Gl 1', 'Gl 2', 'Gl 3', 'Gl 4'))).toBe(false);
});

test('a number longer than any before is a new kind, since pages cut those short', () => {
  expect(['ac 17', 'ac 250'].map((name) => covers(rowsOf('ac', 'ac 55'), rowsOf('ac', name)))).toEqual([true, false]);
});

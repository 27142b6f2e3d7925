import { expect, test } from 'vitest';
import { treeOf } from './json-tree';

test.each([
  ['{\n"a": "C:\\Program Files"}', 2, 'Each backslash must be written twice.'],
  ['{"a": "C:\\users"}', 1, 'Each backslash must be written twice.'],
  ['{\r\n"a": {}\r\n"b": {}}', 3, 'A comma is missing, there or just above.'],
  ['{"a": "x,\n"b": 1}', 1, 'A quotation mark is missing.'],
  ['{"a" 1}', 1, 'A colon is missing.'],
  ['{"a": {\n}', 2, 'The file ends before its closing brackets.'],
  ['{} /* a', 1, 'A comment is not closed.'],
  ['{"a": 1}\n{"b": 2}', 2, 'There is more text after the closing bracket.'],
  ['```json\n{}\n```', 1, 'The backticks from a chat or a web page do not belong in the file.'],
  ['{\n\u00a0\u00a0"a": 1}', 2, 'It has a special space. Type the spaces again.'],
  ['{\u200b"a": 1}', 1, 'It has a special space. Type the spaces again.'],
  ['{“a”: 1}', 1, 'Quotation marks must be straight and double.'],
  ["{'a': 1}", 1, 'Quotation marks must be straight and double.'],
  ['{"a": "b"，"c": 1}', 1, 'Punctuation must not be full-width.'],
  ['{"key": sk-secret}', 1, 'A word lacks its quotation marks.'],
  ['{"a": ,}', 1, 'A name, a value or a bracket is missing or out of place.'],
])('names the mistake in %j', (text, line, cause) => {
  expect(() => treeOf(text)).toThrow(`It has a mistake on line ${line}. ${cause}`);
});

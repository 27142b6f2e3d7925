import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AppError } from '../../shared/problem';
import { SEEDED, sampleFlow } from '../../shared/testing';
import { readFlowFile, writeFlowFile } from './flow-file';

const TEXT = writeFlowFile(sampleFlow());
const withChanges = (changes: object): Buffer => Buffer.from(JSON.stringify({ ...sampleFlow(), ...changes }));

test.each<[string, Buffer]>([
  ['as exported', Buffer.from(TEXT)],
  ['with a byte order mark and CRLF', Buffer.from(`\uFEFF${TEXT.replace(/\n/g, '\r\n')}`)],
  ['in a code fence', Buffer.from(`\`\`\`json\n${TEXT}\`\`\`\n`)],
  ['in UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['in big-endian UTF-16 without a mark', Buffer.from(TEXT, 'utf16le').swap16()],
  ['with a comment and a trailing comma', Buffer.from(`// mine\n${TEXT.replace(/\n}\n$/, ',\n}')}`)],
])('a flow file reads the same %s', (_how, bytes) => expect(readFlowFile(bytes)).toEqual(sampleFlow()));

test.each<[string, Buffer]>([
  ['The file is empty', Buffer.from(' ')],
  ['not valid JSON', Buffer.from(TEXT.slice(0, 200))],
  ['“title” is given twice on line 2', Buffer.from('{"title": 1,\n"title": 2}')],
  ['not a ShowOnce flow', Buffer.from('{"title": "x", "steps": []}')],
  ['is not text', Buffer.from('504b0304140000000800ff', 'hex')],
  ['nested too deeply', Buffer.from('['.repeat(200_000))],
  ['larger than 10 MB', Buffer.alloc(10_000_001, ' ')],
  ['newer ShowOnce', withChanges({ formatVersion: 2, novelty: true })],
  [
    'At steps 1, url: The address must start with http',
    withChanges({ steps: [{ id: 'a', kind: 'open', url: 'file:///x' }] }),
  ],
  ['Step 2 uses “customer”, but no input has that name', withChanges({ inputs: [] })],
  ['At title: It is missing', withChanges({ title: undefined })],
  ['ShowOnce’s own tools', withChanges({ name: 'get_run' })],
])('refused: %s', (cause, bytes) => expect(() => readFlowFile(bytes)).toThrow(cause));

test.each([
  ['Müller’s Größe', '4dfc6c6c65729273204772f6df65'],
  ['Größe', '4772f6df65'],
  ['Café', '436166e9'],
  ['订单', 'b6a9b5a5'],
  ['查询SKU库存', 'b2e9d1af534b55bfe2b4e6'],
])('the title “%s” is read from Windows-1252 or GBK', (title, hex) => {
  const [before = '', after = ''] = writeFlowFile(sampleFlow({ title: '@' })).split('@');
  const bytes = Buffer.concat([Buffer.from(before), Buffer.from(hex, 'hex'), Buffer.from(after)]);
  expect(readFlowFile(bytes).title).toBe(title);
});

test('an editor’s $schema is no part of the flow', () =>
  expect(readFlowFile(withChanges({ $schema: './flow.schema.json' }))).toEqual(sampleFlow()));

test('a file with bytes changed is read or refused in plain words', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(TEXT.length - 1), fc.nat(255)), { maxLength: 3 }), (edits) => {
      const bytes = Buffer.from(TEXT);
      for (const [at, byte] of edits) bytes[at] = byte;
      try {
        return readFlowFile(bytes).format === 'showonce-flow';
      } catch (error) {
        return error instanceof AppError;
      }
    }),
    SEEDED,
  );
});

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
  ['in UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['in big-endian UTF-16 without a mark', Buffer.from(TEXT, 'utf16le').swap16()],
  ['with a comment and a trailing comma', Buffer.from(`// mine\n${TEXT.replace(/\n}\n$/, ',\n}')}`)],
])('a flow file reads the same %s', (_how, bytes) => expect(readFlowFile(bytes)).toEqual(sampleFlow()));

test.each<[string, Buffer]>([
  ['The file is empty', Buffer.from(' ')],
  ['not valid JSON', Buffer.from(TEXT.slice(0, 200))],
  ['“title” is given twice on line 2', Buffer.from('{"title": 1,\n"title": 2}')],
  ['not a ShowOnce flow', Buffer.from('{"title": "x", "steps": []}')],
  ['UTF-8 or UTF-16', Buffer.from('{"title": "Müller"}', 'latin1')],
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

import { Readable } from 'node:stream';
import { isJSONRPCRequest, SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/sdk/types.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../../shared/testing';
import { PROTOCOL_VERSIONS } from '../mcp/identity';
import { LINE_BYTES, readLines, toMessage } from './rpc';

test('the relay offers the protocols that the host speaks', () => {
  expect(PROTOCOL_VERSIONS).toEqual(SUPPORTED_PROTOCOL_VERSIONS);
});

test('the relay takes exactly the requests that the host would answer', () => {
  const odd = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.nat(), fc.string());
  const maybe = (shape: Record<string, fc.Arbitrary<unknown>>) => fc.oneof(odd, fc.record(shape, { requiredKeys: [] }));
  const meta = maybe({ progressToken: odd, 'io.modelcontextprotocol/related-task': maybe({ taskId: odd }) });
  fc.assert(
    fc.property(odd, maybe({ _meta: meta }), (id, params) => {
      const request = { jsonrpc: '2.0', id, method: 'tools/call', params };
      expect(toMessage(request) !== undefined).toBe(isJSONRPCRequest(request));
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

test('lines come whole, wherever the input is cut', async () => {
  const line = fc.string({ unit: 'binary' }).map((text) => text.replaceAll('\n', ''));
  await fc.assert(
    fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 9 }), async (lines, size) => {
      const bytes = Buffer.from(lines.map((each) => `${each}\n`).join(''));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const read: string[] = [];
      expect(await readLines(Readable.from(chunks), (each) => read.push(each))).toBe('ended');
      expect(read).toEqual(lines);
    }),
    SEEDED,
  );
});

test('reading ends at a line that is too long', async () => {
  const read: string[] = [];
  const input = Readable.from([Buffer.from('first\n'), Buffer.alloc(LINE_BYTES, 'x'), Buffer.from('x\nlast\n')]);
  expect(await readLines(input, (each) => read.push(each))).toBe('too long');
  expect(read).toEqual(['first']);
});

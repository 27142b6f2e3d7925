import { rmSync, truncateSync } from 'node:fs';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { expect } from '@playwright/test';
import type { TypedRow } from '../../shared/run';
import { textOf } from '../support/cli';
import { EXPORT, INVOICE, test } from './deliveries';

test('a client gets typed values, a picture and files, in parts that fit', async ({ cli, orders }) => {
  await cli.publish(orders);
  const client = await cli.relay();
  // From here on the client checks each reply against the tool's output schema.
  const [tool] = (await client.listTools()).tools;
  expect(tool?.inputSchema.properties?.max_rows).toMatchObject({ type: 'integer', maximum: 10_000, default: 200 });

  const replies: CallToolResult[] = [await client.call('orders', { query: '900', max_rows: 800 })];
  expect(replies[0]?.structuredContent, textOf(replies[0] as CallToolResult)).toMatchObject({
    sum: -12.5,
    sum_currency: '€',
    more: expect.stringMatching(/more rows of orders than the 800 .* max_rows/),
  });
  for (;;) {
    const { run_id, more } = replies.at(-1)?.structuredContent ?? {};
    const offset = /offset (\d+)/.exec(String(more))?.[1];
    if (!offset) break;
    replies.push(await client.call('get_run', { run_id, offset: Number(offset) }));
  }
  for (const { content } of replies) {
    const words = content.map((part) =>
      part.type === 'text' ? part.text : part.type === 'image' ? '' : JSON.stringify(part),
    );
    expect(words.join('').length).toBeLessThan(40_000);
  }
  const rowsOf = (name: string) => replies.flatMap((reply) => (reply.structuredContent?.[name] ?? []) as TypedRow[]);
  expect(rowsOf('orders').map(({ code }) => Number(code))).toEqual([...Array(800).keys()]);
  expect(rowsOf('orders').slice(0, 2)).toEqual([
    { code: '00000', customer: '=1+1', total: 1234.5, total_currency: '€', due: '2027-04-03' },
    { code: '00001', customer: 'Müller & Söhne', total_text: 'on request' },
  ]);
  expect(
    rowsOf('export')
      .map(({ text }) => text)
      .join(''),
  ).toBe(EXPORT);

  const content = replies.flatMap((reply) => reply.content);
  const images = content.filter((part) => part.type === 'image');
  expect(images.map(({ data }) => Buffer.from(data, 'base64').readUInt32BE(16))).toEqual([320]);
  const links = content.filter((part) => part.type === 'resource_link');
  expect(links.map(({ mimeType }) => mimeType).sort()).toEqual(['application/zip', 'image/png', 'text/csv']);
  const uri = (name: string): string => links.find((link) => link.name === name)?.uri ?? '';
  const read = async (address: string) => (await client.readResource({ uri: address })).contents;
  expect(await read(uri('export.csv'))).toMatchObject([{ text: EXPORT }]);
  expect(await read(uri('invoice.zip'))).toMatchObject([{ blob: INVOICE.toString('base64') }]);

  const path = String(rowsOf('invoice')[0]?.path);
  for (const other of [`file://${path}`, uri('invoice.zip').replace('invoice', 'orders')]) {
    await expect(read(other)).rejects.toThrow('No run has given a file with that address.');
  }
  truncateSync(path, 7_000_001);
  await expect(read(uri('invoice.zip'))).rejects.toThrow('larger than 7 MB');
  rmSync(path);
  await expect(read(uri('invoice.zip'))).rejects.toThrow('moved or deleted');
});

import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { type HostAddress, readAddress, writeAddress } from './address';
import { Channel, type Message } from './channel';
import { connectToHost } from './link';
import { listenLocally, type Peer } from './listener';
import { tryLock } from './lock';
import { scratchFolder } from './testing';

async function listen(): Promise<{ home: string; peers: Peer[]; address: HostAddress }> {
  const home = scratchFolder();
  const peers: Peer[] = [];
  onTestFinished(await listenLocally(home, { mode: 'serve' }, (peer) => peers.push(peer)));
  return { home, peers, address: readAddress(home) as HostAddress };
}

test('messages arrive whole however their bytes are split', async () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom('a', '\n', '\r', '\u2028', '"', '货', '😀') }));
  const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 90 }), async (data, size) => {
    const sent = data.map((text): Message => ({ type: 'event', name: 'text', data: text }));
    const bytes = Buffer.from(sent.map((message) => `${JSON.stringify(message)}\n`).join(''));
    const stream = new PassThrough();
    const received: Message[] = [];
    const channel = new Channel(stream).on('message', (message) => received.push(message));
    for (let at = 0; at < bytes.length; at += size) stream.write(bytes.subarray(at, at + size));
    stream.end();
    await channel.closed;
    expect(received).toEqual(sent);
  });
  await fc.assert(property, { seed: 2, numRuns: 100 });
});

test('a command with the key is let in, and learns when the host goes', async () => {
  const { home, peers } = await listen();
  const link = await connectToHost(home, 'command', { browser: '/chrome' });
  expect(peers).toMatchObject([{ role: 'command', variables: { browser: '/chrome' } }]);
  const call = link?.call('listFlows', undefined);
  peers[0]?.channel.destroy();
  await expect(call).rejects.toThrow('outcome is unknown');
});

test('neither side trusts one that lacks the key', async () => {
  const { home, peers, address } = await listen();
  const stranger = new Channel(connect({ path: address.socket }));
  stranger.send({ type: 'greet', nonce: 'n' });
  await stranger.next();
  stranger.send({ type: 'hello', proof: 'wrong', role: 'command', variables: {} });
  expect(await stranger.next()).toBeUndefined();

  writeAddress(home, { ...address, key: 'another' });
  expect(await connectToHost(home, 'command')).toBeUndefined();
  expect(peers).toEqual([]);
});

test('the lock has one holder at a time, and survives a spoiled file', () => {
  const home = scratchFolder();
  writeFileSync(join(home, 'host.lock'), 'not a database '.repeat(100));
  const first = tryLock(home) ?? tryLock(home);
  expect(first).toBeDefined();
  expect(tryLock(home)).toBeUndefined();
  first?.release();
  const second = tryLock(home);
  expect(second).toBeDefined();
  second?.release();
});

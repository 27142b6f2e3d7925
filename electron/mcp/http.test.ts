import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { openHttp } from './http';
import { refusalOf } from './http-guards';
import { createServer } from './server';

const authorization = 'Bearer token';

test.each([
  [{ host: '127.0.0.1:80' }, undefined],
  [{ host: 'LOCALHOST:80', origin: 'http://127.0.0.1:80' }, undefined],
  [{ host: '[::1]:80', authorization: 'bearer token' }, undefined],
  [{}, 403],
  [{ host: 'localhost.shop.example:80' }, 403],
  [{ host: '127.0.0.1:80', origin: 'null' }, 403],
  [{ host: '127.0.0.1:80', origin: 'http://localhost:81' }, 403],
  [{ host: '127.0.0.1:80', authorization: 'Bearer ' }, 401],
  [{ host: '127.0.0.1:80', authorization: 'Basic token' }, 401],
])('the headers %j get the refusal %s', (headers, status) => {
  expect(refusalOf({ authorization, ...headers }, 'token')?.status).toBe(status);
});

async function serve(limits: { most: number; idleMs: number }) {
  let ended = 0;
  const endpoint = await openHttp({
    port: 0,
    token: 'token',
    log: pino({ enabled: false }),
    limits,
    health: async () => ({ status: 'ok' }),
    async accept(transport) {
      const server = createServer({ list: () => [], call: async () => ({ content: [] }) });
      server.onclose = () => ended++;
      await server.connect(transport);
      return () => {};
    },
  });
  onTestFinished(() => endpoint.close());
  const send = async (method: string, params: object, session?: string): Promise<Response> => {
    const accept = 'application/json, text/event-stream';
    const response = await fetch(endpoint.url, {
      method: 'POST',
      headers: {
        authorization,
        accept,
        'content-type': 'application/json',
        ...(session && { 'mcp-session-id': session }),
      },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
    });
    await response.text();
    return response;
  };
  const handshake = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  return {
    ended: () => ended,
    begin: async () => (await send('initialize', handshake)).headers.get('mcp-session-id') ?? '',
    ping: async (session: string) => (await send('ping', {}, session)).status,
  };
}

test('an idle session ends', async () => {
  const { begin, ping, ended } = await serve({ most: 10, idleMs: 20 });
  const session = await begin();
  await expect.poll(ended, { timeout: 10_000 }).toBe(1);
  expect(await ping(session)).toBe(404);
});

test('the session used longest ago makes room for a new one', async () => {
  const { begin, ping } = await serve({ most: 2, idleMs: 600_000 });
  const [first, second] = [await begin(), await begin()];
  await ping(first);
  const third = await begin();
  expect([await ping(first), await ping(second), await ping(third)]).toEqual([200, 404, 200]);
});

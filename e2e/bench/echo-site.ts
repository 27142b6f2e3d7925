import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A page that shows the word in its `?q=`, and costs next to nothing. */
export async function echoSite(): Promise<{ url: string; close(): void }> {
  const server = createServer(({ url = '' }, response) => {
    const word = /q=(\w+)/.exec(url)?.[1] ?? '';
    response.setHeader('content-type', 'text/html').end(`<main><h1>Search</h1><p>Found ${word}</p></main>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

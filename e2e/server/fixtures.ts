import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { searchFlow } from '../../electron/mcp/testing';
import type { Flow } from '../../shared/flow';
import { test as base } from '../support/cli';

export const FIXED_TOOLS = ['list_flows', 'run_flow', 'get_run'];
export const LONG_PAGE_LINES = 3000;

export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

function answer(response: ServerResponse, paragraphs: string[]): void {
  const escaped = paragraphs.map((text) => `<p>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</p>`);
  response.setHeader('Content-Type', 'text/html; charset=utf-8');
  response.end(`<!doctype html><title>Shelf</title><main>${escaped.join('')}</main>`);
}

/** /search answers at once, /long with a long page, and /held only when the test says so. */
export class Site {
  origin = '';
  /** The query of each request for /held. */
  readonly asked: string[] = [];
  /** The requests for /held that the browser is still waiting on. */
  readonly held = new Set<ServerResponse>();
  readonly server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '/', this.origin);
    const query = searchParams.get('q') ?? '';
    if (pathname === '/held') {
      this.asked.push(query);
      this.held.add(response);
      response.once('close', () => this.held.delete(response));
    } else if (pathname === '/long') {
      const lines = Array.from(
        { length: LONG_PAGE_LINES },
        (_, line) => `Shelf ${line} holds one ${query} 货架 and no more`,
      );
      answer(response, lines);
    } else answer(response, [`Found ${query}`]);
  });

  release(): void {
    for (const response of this.held) answer(response, ['Released at last']);
  }

  flow(name: 'search' | 'long' | 'held'): Flow {
    return searchFlow(name, `${this.origin}/${name}`);
  }

  /** Its one step changes something, and the site never answers it. */
  orderFlow(): Flow {
    const flow = this.flow('held');
    return { ...flow, name: 'order', steps: flow.steps.map((step) => ({ ...step, changes: true })) };
  }
}

export const test = base.extend<{ site: Site }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = new Site();
    site.origin = `http://127.0.0.1:${await listen(site.server)}`;
    await use(site);
    site.server.close().closeAllConnections();
  },
});

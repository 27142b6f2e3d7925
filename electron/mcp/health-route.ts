/** What a load balancer or a monitor asks. Without the token, the answer is one word. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { BrowserState } from '../browser/readiness';

export interface ServerHealth {
  status: 'ok' | 'no_browser' | 'closing';
  version?: string;
  /** The calls being answered. */
  calls?: number;
  browsers?: BrowserState[];
}

export function isHealthRoute(url = ''): boolean {
  return /^\/healthz?\/?(\?|$)/.test(url);
}

export async function answerHealth(
  { method }: IncomingMessage,
  response: ServerResponse,
  health: () => Promise<ServerHealth>,
  hasToken: boolean,
): Promise<void> {
  if (method !== 'GET' && method !== 'HEAD') return void response.writeHead(405, { Allow: 'GET, HEAD' }).end();
  const report = await health();
  const { status } = report;
  response.writeHead(status === 'ok' ? 200 : 503, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' });
  response.end(JSON.stringify(hasToken ? report : { status }));
}

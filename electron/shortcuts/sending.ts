/** Sends a shortcut's request. It follows no redirect, and so stays on the flow's sites. */
import type { BrowserContext } from 'playwright';
import { originOf } from '../../shared/address';
import type { Flow } from '../../shared/flow';
import type { Session } from '../browser/session';
import { fillHeaders, type HeaderSource } from './headers';
import type { PlainRequest } from './template';

export interface Reply {
  /** 0 if no answer came, or one too large. */
  status: number;
  body: Buffer;
  contentType: string;
  url: string;
}

export type Send = (request: PlainRequest, headers: Record<string, HeaderSource>) => Promise<Reply>;

const LONGEST_WAIT_MS = 10_000;
const LARGEST_BODY = 5_000_000;

const noReply = (url: string): Reply => ({ status: 0, body: Buffer.alloc(0), contentType: '', url });
const waitOf = (flow: Flow): number => Math.min(LONGEST_WAIT_MS, flow.timeLimits.stepSeconds * 1000);
const methodOf = ({ body }: PlainRequest): string => (body === undefined ? 'GET' : 'POST');

function guarded(flow: Flow, send: Send): Send {
  return async (request, headers) => {
    const reply = flow.sites.includes(originOf(request.url)) && (await send(request, headers).catch(() => undefined));
    return reply && reply.body.length <= LARGEST_BODY ? reply : noReply(request.url);
  };
}

/** With the context's cookies, which the answer may renew. */
export function signedIn(flow: Flow, context: BrowserContext, session: Session | undefined): Send {
  return guarded(flow, async (request, headers) => {
    const response = await context.request.fetch(request.url, {
      method: methodOf(request),
      data: request.body === undefined ? undefined : Buffer.from(request.body),
      headers: { 'accept-language': flow.browser.locale, ...fillHeaders(headers, session) },
      maxRedirects: 0,
      timeout: waitOf(flow),
    });
    const body = await response.body().finally(() => void response.dispose().catch(() => undefined));
    return { status: response.status(), body, contentType: response.headers()['content-type'] ?? '', url: request.url };
  });
}

/** As a stranger would, to learn what a session that has ended looks like. */
export function signedOut(flow: Flow): Send {
  return guarded(flow, async (request, headers) => {
    const response = await fetch(request.url, {
      method: methodOf(request),
      body: request.body,
      headers: { 'accept-language': flow.browser.locale, ...fillHeaders(headers) },
      redirect: 'manual',
      signal: AbortSignal.timeout(waitOf(flow)),
    });
    const body = Buffer.from(await response.arrayBuffer());
    return { status: response.status, body, contentType: response.headers.get('content-type') ?? '', url: request.url };
  });
}

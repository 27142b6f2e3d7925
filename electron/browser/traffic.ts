import type { BrowserContext, Page, Request, Response, WebSocket } from 'playwright';
import { getDomain } from 'tldts';
import type { ExpectedRequest } from '../../shared/steps';

/** One request. Times are on the clock of `performance.now`. */
export interface Exchange {
  method: string;
  url: string;
  /** The start of it. Kept in memory only. */
  body: string;
  /** Without cookies. Kept in memory only. */
  headers?: Record<string, string>;
  /** `page`: a tab's document. `data`: fetch or XHR. `asset`: a frame, script or style sheet. */
  kind: 'page' | 'data' | 'asset';
  /** Unknown for a new tab's first request. */
  tab?: Page;
  startedAt: number;
  answeredAt?: number;
  endedAt?: number;
  status?: number;
  failure?: string;
  /** Where the answer redirects to. */
  location?: string;
  /** The text that answered a script's change. Kept in memory only. */
  reply?: string;
  /** The answer's Retry-After header. */
  retryAfter?: string;
  /** A tab shows this PDF, in place of downloading it. */
  isPdf?: boolean;
  /** The encoding that the answer declares. */
  charset?: string;
}

export interface SocketMessage {
  at: number;
  sent: boolean;
  /** The start of one that was sent. Kept in memory only. */
  text?: string;
}

const BODY_CHARS = 20_000;
const MESSAGE_CHARS = 1000;
const REPLY_BYTES = 200_000;
const KINDS: Record<string, Exchange['kind']> = {
  xhr: 'data',
  fetch: 'data',
  document: 'asset',
  script: 'asset',
  stylesheet: 'asset',
};

export function baseDomain(host: string): string {
  return getDomain(host, { allowPrivateDomains: true }) ?? host;
}

/** Whether the address belongs to the same organisation as one of the sites, as api.example.com does to example.com. */
export function isSameSite(url: string, sites: readonly string[]): boolean {
  const domain = baseDomain(new URL(url).hostname);
  return sites.some((site) => baseDomain(new URL(site).hostname) === domain);
}

export function matchesRequest({ method, address }: ExpectedRequest, exchange: Exchange): boolean {
  const { origin, pathname } = new URL(exchange.url);
  const [wanted, actual] = [address.split('/'), `${origin}${pathname}`.split('/')];
  // A value at the end of the path may hold slashes of its own.
  const fits = wanted.at(-1) === '*' ? actual.length >= wanted.length : actual.length === wanted.length;
  return method === exchange.method && fits && wanted.every((part, at) => part === '*' || part === actual[at]);
}

/** By an answer's headers, in lower case. */
export function isShortText(headers: Record<string, string | undefined>): boolean {
  const { 'content-type': type = '', 'content-length': length = 0 } = headers;
  return (
    Number(length) <= REPLY_BYTES && /^(text\/(plain|html)|.*[/+]json|)\s*(;|$)/.test(type) && !type.includes('stream')
  );
}

function frameOf(request: Request): ReturnType<Request['frame']> | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

/** The requests and socket messages of a context's tabs, for telling when a page has answered. */
export class Traffic {
  readonly exchanges: Exchange[] = [];
  readonly socketMessages: SocketMessage[] = [];
  keepsReplies = false;
  /** Called for each request that is not a GET. */
  onSend?: () => void;
  private readonly byRequest = new WeakMap<Request, Exchange>();

  constructor(
    private readonly context: BrowserContext,
    private readonly isOurs: (tab: Page) => boolean,
    private readonly onEnd?: () => void,
  ) {
    context
      .on('request', this.start)
      .on('response', this.answer)
      .on('requestfinished', this.end)
      .on('requestfailed', this.end);
  }

  /** Until what it returns is called. */
  watchSockets(tab: Page): () => void {
    const watch = (socket: WebSocket): void => {
      socket.on('framesent', ({ payload }) =>
        this.socketMessages.push({
          at: performance.now(),
          sent: true,
          text: payload.slice(0, MESSAGE_CHARS).toString(),
        }),
      );
      socket.on('framereceived', () => this.socketMessages.push({ at: performance.now(), sent: false }));
    };
    tab.on('websocket', watch);
    return () => tab.off('websocket', watch);
  }

  /** The browser does not always report the end of requests whose document is gone. */
  documentReplaced(tab: Page): void {
    const began =
      this.exchanges.findLast((exchange) => exchange.kind === 'page' && exchange.tab === tab)?.startedAt ?? 0;
    for (const exchange of this.exchanges) {
      if (exchange.tab === tab && exchange.startedAt < began) exchange.endedAt ??= performance.now();
    }
  }

  stop(): void {
    this.context
      .off('request', this.start)
      .off('response', this.answer)
      .off('requestfinished', this.end)
      .off('requestfailed', this.end);
  }

  private readonly start = (request: Request): void => {
    const frame = frameOf(request);
    const kind = request.isNavigationRequest() && !frame?.parentFrame() ? 'page' : KINDS[request.resourceType()];
    const isPrefetch = Object.entries(request.headers()).some(
      ([name, value]) => /purpose|prefetch/.test(name) && /prefetch/.test(name + value),
    );
    // A worker's script is reported as asked for, and never as answered.
    if (kind === 'asset' && /worker[^/]*$/i.test(request.url().split('?')[0] ?? '')) return;
    if (!kind || !request.url().startsWith('http') || (frame && !this.isOurs(frame.page()))) return;
    const exchange: Exchange = {
      method: request.method(),
      url: request.url(),
      body: request.postDataBuffer()?.toString('utf8', 0, BODY_CHARS) ?? '',
      headers: request.headers(),
      // A link that is fetched on hover is waited for, but not expected again.
      kind: isPrefetch ? 'asset' : kind,
      tab: frame?.page(),
      startedAt: performance.now(),
    };
    this.byRequest.set(request, exchange);
    this.exchanges.push(exchange);
    if (exchange.method !== 'GET') this.onSend?.();
  };

  private readonly answer = (response: Response): void => {
    const exchange = this.byRequest.get(response.request());
    if (!exchange) return;
    exchange.answeredAt = performance.now();
    exchange.status = response.status();
    const { 'content-type': type = '', 'content-disposition': disposition = '' } = response.headers();
    exchange.retryAfter = response.headers()['retry-after'];
    const { location } = response.headers();
    if (location && response.status() >= 300) exchange.location = URL.parse(location, exchange.url)?.href;
    if (this.keepsReplies && exchange.kind === 'data' && exchange.method !== 'GET' && isShortText(response.headers())) {
      response.text().then(
        (text) => {
          exchange.reply = text.slice(0, REPLY_BYTES);
        },
        () => undefined,
      );
    }
    exchange.charset = /charset="?([\w-]+)/i.exec(type)?.[1];
    exchange.isPdf =
      exchange.kind === 'page' && type.includes('application/pdf') && !disposition.includes('attachment');
    if (exchange.status === 204 || exchange.isPdf || type.includes('event-stream'))
      exchange.endedAt = exchange.answeredAt;
  };

  private readonly end = (request: Request): void => {
    const exchange = this.byRequest.get(request);
    if (!exchange) return;
    exchange.endedAt ??= performance.now();
    exchange.failure = request.failure()?.errorText;
    this.onEnd?.();
  };
}

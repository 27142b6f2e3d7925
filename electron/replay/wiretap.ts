/** Stands between a tab and the network in a run that changes something. Playwright's routing would turn the cache off. */
import type { CDPSession, Page } from 'playwright';
import { FRESH_CONNECTIONS } from '../browser/connections';
import { type Exchange, isShortText } from '../browser/traffic';

export interface Outgoing {
  method: string;
  url: string;
  body?: string;
  /** Set for a page that is loaded again. */
  revisit?: 'reload' | 'history';
}

export class Wiretap {
  /** An answer that is kept reaches the page only once it is whole, so this is set only during a change. */
  keepsReplies = false;
  private readonly replies: { method: string; url: string; at: number; text: string }[] = [];

  /** A request that `admit` turns down is not sent. */
  constructor(private readonly admit: (request: Outgoing) => boolean) {}

  /** Until what it returns is called. */
  async attach(page: Page): Promise<() => Promise<void>> {
    const session = await page.context().newCDPSession(page);
    const navigations = new Map<string, string>();
    session.on('Page.frameStartedNavigating', ({ frameId, navigationType }) =>
      navigations.set(frameId, navigationType),
    );
    session.on('Fetch.requestPaused', (paused) => {
      const { requestId, request, resourceType, frameId, responseHeaders = [] } = paused;
      const { method, url, postData: body } = request;
      const goOn = (more = {}): Promise<unknown> => session.send('Fetch.continueRequest', { requestId, ...more });
      const handle = async (): Promise<unknown> => {
        if (paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined) {
          const headers = Object.fromEntries(responseHeaders.map(({ name, value }) => [name.toLowerCase(), value]));
          if (isShortText(headers)) await this.keepReply(session, requestId, { method, url }).catch(() => undefined);
          return goOn();
        }
        if (method === 'OPTIONS') {
          // The browser's own question before a request to another origin carries none of the context's headers.
          const headers = Object.entries({ ...request.headers, ...FRESH_CONNECTIONS });
          return goOn({ headers: headers.map(([name, value]) => ({ name, value })) });
        }
        const how = resourceType === 'Document' ? (navigations.get(frameId) ?? '') : '';
        const revisit = /^reload/.test(how) ? 'reload' : /^(history|restore)/.test(how) ? 'history' : undefined;
        if (!this.admit({ method, url, body, revisit }))
          return session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
        return goOn({ interceptResponse: this.keepsReplies && resourceType !== 'Document' && method !== 'GET' });
      };
      handle().catch(() => undefined);
    });
    const patterns = (['Document', 'XHR', 'Fetch'] as const).map((resourceType) => ({ resourceType }));
    await Promise.all([session.send('Page.enable'), session.send('Fetch.enable', { patterns })]);
    return () => session.detach();
  }

  replyTo({ method, url, startedAt, status }: Exchange): string | undefined {
    if (status === undefined) return undefined;
    // On a busy machine the request can be reported after its answer was taken.
    const alike = this.replies.filter((reply) => reply.method === method && reply.url === url);
    return (alike.find(({ at }) => at >= startedAt) ?? alike.at(-1))?.text;
  }

  /** The browser keeps no body that the page leaves unread, so it is taken on its way in. */
  private async keepReply(
    session: CDPSession,
    requestId: string,
    request: Pick<Outgoing, 'method' | 'url'>,
  ): Promise<void> {
    const { body, base64Encoded } = await session.send('Fetch.getResponseBody', { requestId });
    this.replies.push({
      ...request,
      at: performance.now(),
      text: base64Encoded ? Buffer.from(body, 'base64').toString() : body,
    });
  }
}

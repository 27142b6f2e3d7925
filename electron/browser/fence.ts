/**
 * Checks a run's requests for pages before they are sent, through the session of the whole browser. A tab's own session
 * comes too late for a pop-up's first request. Playwright's routing turns the cache off, and does not see redirects.
 */
import type { Browser, BrowserContext, CDPSession } from 'playwright';

export interface FenceRules {
  /** The target ids of the run's tabs, which are those of their main frames. */
  tabIds: ReadonlySet<string>;
  /** Every tab of the context is the run's, also one that has no opener. */
  ownsContext: boolean;
  allows(url: string): boolean;
  onStopped(url: string): void;
}

const fences = new WeakMap<Browser, Promise<Fence>>();

class Fence {
  private readonly runs = new Set<FenceRules>();
  private enabled: Promise<unknown> = Promise.resolve();

  constructor(private readonly session: CDPSession) {
    session.on('Fetch.requestPaused', ({ requestId, frameId, request }) => {
      this.decide(requestId, frameId, request.url).catch(() => undefined);
    });
  }

  /** A person's own browser is left alone between runs. */
  async add(rules: FenceRules): Promise<() => void> {
    if (this.runs.add(rules).size === 1)
      this.enabled = this.session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
    await this.enabled;
    return () => {
      if (this.runs.delete(rules) && this.runs.size === 0) this.session.send('Fetch.disable').catch(() => undefined);
    };
  }

  private async decide(requestId: string, frameId: string, url: string): Promise<void> {
    const { session } = this;
    const owner = await this.ownerOf(
      frameId,
      [...this.runs].filter((run) => !run.allows(url)),
    );
    if (!owner) {
      await session.send('Fetch.continueRequest', { requestId });
      return;
    }
    owner.onStopped(url);
    await session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    // A tab that never got a page may not be reported to the run, which then could not close it.
    if (!owner.tabIds.has(frameId)) await session.send('Target.closeTarget', { targetId: frameId });
  }

  /** Undefined for a frame inside a page, and for a tab of none of these runs. */
  private async ownerOf(frameId: string, runs: FenceRules[]): Promise<FenceRules | undefined> {
    if (runs.length === 0) return undefined;
    const { targetInfos = [] } = (await this.session.send('Target.getTargets').catch(() => undefined)) ?? {};
    const tabs = targetInfos.filter(({ type }) => type === 'page');
    const tab = tabs.find(({ targetId }) => targetId === frameId);
    if (!tab) return undefined;
    const neighbours = tabs.filter(({ browserContextId }) => browserContextId === tab.browserContextId);
    return runs.find(({ tabIds, ownsContext }) =>
      ownsContext
        ? neighbours.some(({ targetId }) => tabIds.has(targetId))
        : tabIds.has(frameId) || tabIds.has(tab.openerId ?? ''),
    );
  }
}

/** Holds the run to its rules until what it returns is called. */
export async function fenceIn(context: BrowserContext, rules: FenceRules): Promise<() => void> {
  const browser = context.browser();
  if (!browser) throw new Error('The context belongs to no browser.');
  const fence = fences.get(browser) ?? browser.newBrowserCDPSession().then((session) => new Fence(session));
  fences.set(browser, fence);
  return (await fence).add(rules);
}

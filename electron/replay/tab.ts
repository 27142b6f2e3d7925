import type { Page } from 'playwright';
import { originOf } from '../../shared/address';
import type { PageScripts } from '../browser/scripts';
import { World } from '../browser/world';
import type * as Agent from '../page/entries/agent';

/** A tab with replay's code in it. */
export interface Tab {
  page: Page;
  world: World<typeof Agent>;
  /** When a new document last arrived, and when a single-page app last changed its address. */
  loadedAt: number;
  routedAt: number;
  /** Those that any of its frames has shown during the run. */
  origins: Set<string>;
  hasCrashed?: boolean;
  onLoad?: () => void;
}

export async function attachTab(page: Page, scripts: PageScripts): Promise<Tab> {
  const world = await World.attach<typeof Agent>(page, {
    script: scripts.expression('agent'),
    pageScript: scripts.expression('timers'),
  });
  const tab: Tab = { page, world, loadedAt: 0, routedAt: 0, origins: new Set([originOf(page.url())]) };
  page.once('crash', () => {
    tab.hasCrashed = true;
  });
  page.on('framenavigated', (frame) => tab.origins.add(originOf(frame.url())));
  world.session.on('Page.frameNavigated', ({ frame }) => {
    if (frame.id !== world.mainFrameId) return;
    tab.loadedAt = performance.now();
    tab.onLoad?.();
  });
  world.session.on('Page.navigatedWithinDocument', ({ frameId }) => {
    if (frameId === world.mainFrameId) tab.routedAt = performance.now();
  });
  return tab;
}

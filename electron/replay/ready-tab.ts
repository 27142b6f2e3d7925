/** The blank tab that waits in a sign-in's context for its next run. Its process has the site's code compiled already. */
import type { BrowserContext } from 'playwright';
import type { PageScripts } from '../browser/scripts';
import { restoreStorage, type Session, within } from '../browser/session';
import { attachTab, type Tab } from './tab';

/** The browser and Playwright keep something of every page for as long as its tab lives. */
const RUNS_PER_TAB = 50;
const BLANKING_MS = 2000;

const ready = new WeakMap<BrowserContext, Tab>();
const runs = new WeakMap<Tab, number>();

export function takeReadyTab(context: BrowserContext): Tab | undefined {
  const tab = ready.get(context);
  ready.delete(context);
  if (tab?.hasCrashed) tab.page.close().catch(() => undefined);
  if (!tab || tab.hasCrashed || tab.page.isClosed()) return undefined;
  runs.set(tab, (runs.get(tab) ?? 0) + 1);
  return tab;
}

export function isWornOut(tab: Tab): boolean {
  return (runs.get(tab) ?? 0) >= RUNS_PER_TAB;
}

export function keepReady(tab: Tab): void {
  Object.assign(tab, { loadedAt: 0, routedAt: 0, origins: new Set() });
  ready.set(tab.page.context(), tab);
}

export async function openReadyTab(
  context: BrowserContext,
  session: Session | undefined,
  scripts: PageScripts,
): Promise<void> {
  const page = await context.newPage();
  await restoreStorage(page, session, 'sessionStorage');
  keepReady(await attachTab(page, scripts));
}

/** Runs in the blank page. False if that does not belong to the origin. */
function putBack(saved: { origin: string; local: [string, string][]; session: [string, string][] }): boolean {
  if (window.origin !== saved.origin) return false;
  window.name = '';
  for (const [area, items] of [
    [localStorage, saved.local],
    [sessionStorage, saved.session],
  ] as const) {
    area.clear();
    for (const [name, value] of items) area.setItem(name, value);
  }
  return true;
}

async function dropDatabases(): Promise<void> {
  for (const { name = '' } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
}

/**
 * Leaves the site's page, which may still save a draft as it goes, and then puts the saved storage back. A blank page
 * that a page goes to by itself keeps that page's origin and process. False if the tab is not fit for another run.
 */
export async function blank(
  { page, world }: Tab,
  origin: string,
  session: Session,
  keepsDatabases: boolean,
): Promise<boolean> {
  const pairs = (items: { name: string; value: string }[] = []): [string, string][] =>
    items.map(({ name, value }) => [name, value]);
  const work = async (): Promise<boolean> => {
    await Promise.all([page.waitForURL('about:blank'), world.call(world.mainFrameId, 'leave')]);
    const [isBack] = await Promise.all([
      page.evaluate(putBack, {
        origin,
        local: pairs(session.origins.find((entry) => entry.origin === origin)?.localStorage),
        session: pairs(session.sessionStorage[origin]),
      }),
      keepsDatabases || page.evaluate(dropDatabases),
      world.session.send('Page.resetNavigationHistory'),
      // The next page must not open a menu under the pointer.
      page.mouse.move(-1, -1),
    ]);
    return isBack;
  };
  return (await within(BLANKING_MS, work())) ?? false;
}

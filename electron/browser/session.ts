import type { BrowserContext, Page } from 'playwright';
import { originOf } from '../../shared/address';
import { baseDomain } from './traffic';

type StorageState = Awaited<ReturnType<BrowserContext['storageState']>>;
type Item = { name: string; value: string };

/** What keeps a person signed in: cookies, also those without an expiry, and each origin's storage. */
export interface Session extends StorageState {
  /** By origin. Playwright's own state leaves it out, since it belongs to a tab. */
  sessionStorage: Record<string, Item[]>;
}

/** A page that is stuck in a script or a dialog never answers. */
const READ_TIMEOUT_MS = 3000;

export function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    work.then(resolve, () => resolve(undefined)).finally(() => clearTimeout(timer));
  });
}

/** A browser that was already running holds the cookies of sites that have nothing to do with the flow. */
function isCookieOf(sites: readonly string[], cookie: { domain: string }): boolean {
  return sites.some((site) => baseDomain(new URL(site).hostname) === baseDomain(cookie.domain.replace(/^\./, '')));
}

/**
 * Reads cookies and the open pages' storage, and keeps the rest of `previous`. It opens no tab, so it is fit for use
 * while a person records. Undefined if the browser is gone.
 */
export async function readOpenSession(
  context: BrowserContext,
  pages: readonly Page[],
  sites: readonly string[],
  previous?: Session,
): Promise<Session | undefined> {
  const origins = new Map(previous?.origins.map((entry) => [entry.origin, entry]));
  const sessionStorage = { ...previous?.sessionStorage };
  for (const page of pages) {
    const origin = originOf(page.url());
    if (!sites.includes(origin)) continue;
    const items = await within(READ_TIMEOUT_MS, Promise.all([page.localStorage.items(), page.sessionStorage.items()]));
    if (!items || originOf(page.url()) !== origin) continue;
    origins.set(origin, { ...origins.get(origin), origin, localStorage: items[0] });
    sessionStorage[origin] = items[1];
  }
  const cookies = await within(READ_TIMEOUT_MS, context.cookies());
  if (!cookies) return undefined;
  return {
    cookies: cookies.filter((cookie) => isCookieOf(sites, cookie)),
    origins: [...origins.values()],
    sessionStorage,
  };
}

export async function usesDatabase(pages: readonly Page[]): Promise<boolean> {
  const asking = pages
    .filter((page) => page.url().startsWith('http'))
    .map((page) =>
      within(
        READ_TIMEOUT_MS,
        page.evaluate(async () => (await indexedDB.databases()).length),
      ),
    );
  return (await Promise.all(asking)).some(Boolean);
}

/** Adds IndexedDB, and origins that no tab shows, for which Playwright opens a tab for a moment. */
export async function readWholeSession(
  context: BrowserContext,
  pages: readonly Page[],
  sites: readonly string[],
  previous?: Session,
): Promise<Session | undefined> {
  const open = await readOpenSession(context, pages, sites, previous);
  const whole = open && (await within(READ_TIMEOUT_MS, context.storageState({ indexedDB: true })));
  if (!open || !whole) return open;
  const others = open.origins.filter(({ origin }) => !sites.includes(origin));
  return { ...open, origins: [...others, ...whole.origins.filter(({ origin }) => sites.includes(origin))] };
}

export function storageStateOf(session: Session | undefined): StorageState | undefined {
  return session && { cookies: session.cookies, origins: session.origins };
}

/**
 * Gives a new tab the saved storage, once for each origin, before the site's own scripts run. Only a context that
 * could not be made with the session needs `localStorage` this way.
 */
export async function restoreStorage(
  page: Page,
  session: Session | undefined,
  area: 'sessionStorage' | 'localStorage',
): Promise<void> {
  const local = session?.origins.map(({ origin, localStorage }): [string, Item[]] => [origin, localStorage]) ?? [];
  for (const [origin, items] of area === 'localStorage' ? local : Object.entries(session?.sessionStorage ?? {})) {
    if (items.length === 0) continue;
    const script = await page.addInitScript(
      (saved) => {
        if (location.origin !== saved.origin || window[saved.area].length > 0) return;
        for (const { name, value } of saved.items) window[saved.area].setItem(name, value);
      },
      { origin, items, area },
    );
    // Left in place, it would put a dead token back after the site has cleared it.
    const removeOnceUsed = (): void => {
      if (originOf(page.url()) !== origin) return;
      page.off('domcontentloaded', removeOnceUsed);
      script.dispose().catch(() => undefined);
    };
    page.on('domcontentloaded', removeOnceUsed);
  }
}

import type { Browser, BrowserContext } from 'playwright';
import { whileConnected } from './connected';
import { type Session, storageStateOf } from './session';

/** A context for a person to work in. It keeps cookies in memory: a profile on disk would hold them under a fixed key. */
export function openWindowContext(
  browser: Browser,
  session: Session | undefined,
  like?: { locale: string; timeZone: string },
  /** For a browser without a window. */
  viewport: { width: number; height: number } | null = null,
): Promise<BrowserContext> {
  const options = { storageState: storageStateOf(session), locale: like?.locale, timezoneId: like?.timeZone };
  return whileConnected(browser, browser.newContext({ viewport, colorScheme: null, ...options }));
}

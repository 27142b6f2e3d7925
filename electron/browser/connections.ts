/**
 * A browser sends a request again, unasked and unseen, if a connection that had been lying idle breaks before the answer
 * begins. The site may have acted on the first. So a run that changes something leaves no connection idle.
 */
import { mkdirSync, mkdtempSync, rm, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, BrowserType, LaunchOptions } from 'playwright';

/** The server then closes each connection after its answer. HTTP/2 has no such header. */
export const FRESH_CONNECTIONS = { Connection: 'close' };
/** “Preload pages: off”. Otherwise each navigation opens a spare connection. No switch does the same. */
const PREFERENCES = { net: { network_prediction_options: 2 } };

/** The profile goes in `folder`. It stays empty, as runs have contexts of their own. */
export async function launchWithoutPreloading(
  chromium: BrowserType,
  folder: string,
  options: LaunchOptions,
): Promise<Browser> {
  const profile = mkdtempSync(join(folder, 'profile-'));
  mkdirSync(join(profile, 'Default'));
  writeFileSync(join(profile, 'Default', 'Preferences'), JSON.stringify(PREFERENCES));
  const context = await chromium.launchPersistentContext(profile, options);
  const browser = context.browser();
  if (!browser) throw new Error('Playwright gave a context without its browser.');
  browser.once('disconnected', () => rm(profile, { recursive: true, force: true, maxRetries: 5 }, () => undefined));
  await Promise.all(context.pages().map((page) => page.close()));
  return browser;
}

/**
 * A browser sends a request again, unasked and unseen, if a connection that had been lying idle breaks before the answer
 * begins. The site may have acted on the first. So a run that changes something leaves no connection idle.
 */
import { mkdirSync, mkdtempSync, rm, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, BrowserType, LaunchOptions } from 'playwright';
import { EndedEarly, unlessKilled } from './starting';

/** The server then closes each connection after its answer. HTTP/2 has no such header. */
export const FRESH_CONNECTIONS = { Connection: 'close' };
/** “Preload pages: off”. Otherwise each navigation opens a spare connection. No switch does the same. */
const PREFERENCES = { net: { network_prediction_options: 2 } };

async function launch(chromium: BrowserType, folder: string, options: LaunchOptions): Promise<Browser> {
  const profile = mkdtempSync(join(folder, 'profile-'));
  const removeProfile = (): void => rm(profile, { recursive: true, force: true, maxRetries: 5 }, () => undefined);
  mkdirSync(join(profile, 'Default'));
  writeFileSync(join(profile, 'Default', 'Preferences'), JSON.stringify(PREFERENCES));
  try {
    return await unlessKilled(profile, async () => {
      const context = await chromium.launchPersistentContext(profile, options);
      const browser = context.browser();
      if (!browser) throw new Error('Playwright gave a context without its browser.');
      await Promise.allSettled(context.pages().map((page) => page.close()));
      // Its pipe can close a moment before its process is known to have ended.
      if (!browser.isConnected()) throw new EndedEarly();
      return browser.once('disconnected', removeProfile);
    });
  } catch (error) {
    removeProfile();
    throw error;
  }
}

/** The profile goes in `folder`. It stays empty, as runs have contexts of their own. */
export function launchWithoutPreloading(
  chromium: BrowserType,
  folder: string,
  options: LaunchOptions,
): Promise<Browser> {
  return launch(chromium, folder, options).catch((error: unknown) => {
    if (error instanceof EndedEarly) return launch(chromium, folder, options);
    throw error;
  });
}

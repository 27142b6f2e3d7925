import type { Browser } from 'playwright';
import { AppError } from '../../shared/problem';

/** Playwright can wait for ever on a browser that is killed while it makes a context or a tab. This rejects then. */
export function whileConnected<T>(browser: Browser | null, work: Promise<T>): Promise<T> {
  if (!browser) return work;
  return new Promise((resolve, reject) => {
    const gone = (): void =>
      reject(new AppError('browser', 'The browser closed unexpectedly.', { advice: 'Try again.', retryAfterMs: 0 }));
    if (browser.isConnected()) browser.once('disconnected', gone);
    else gone();
    work
      .then(resolve, (error: unknown) => (browser.isConnected() ? reject(error) : gone()))
      .finally(() => browser.off('disconnected', gone));
  });
}

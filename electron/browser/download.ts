import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { AppError } from '../../shared/problem';

/** Downloads Playwright's build of Chromium into `folder`, with Playwright's own installer. */
export async function downloadChromium(folder: string, onProgress: (percent: number) => void): Promise<void> {
  // The same command in `playwright` loads the test runner, which a packaged app leaves out.
  const paths = [dirname(require.resolve('playwright/package.json'))];
  const installer = join(dirname(require.resolve('playwright-core/package.json', { paths })), 'cli.js');
  const child = spawn(process.execPath, [installer, 'install', 'chromium', '--no-shell'], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', PLAYWRIGHT_BROWSERS_PATH: folder },
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  let output = '';
  let highest = 0;
  const read = (chunk: Buffer): void => {
    output = (output + chunk.toString()).slice(-4000);
    // Small helper programs follow the browser, each from 0% again.
    for (const [, percent] of chunk.toString().matchAll(/(\d+)% of/g)) highest = Math.max(highest, Number(percent));
    onProgress(highest);
  };
  child.stdout.on('data', read);
  child.stderr.on('data', read);
  const [code] = await once(child, 'close');
  if (code === 0) return;
  throw new AppError('no_browser', 'The browser could not be downloaded.', {
    advice: 'Check your internet connection, or install Chrome or Edge yourself.',
    details: output.trim(),
  });
}

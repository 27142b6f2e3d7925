/** The offer to download a browser, against a local mirror that serves a stand-in archive. */
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { zipSync } from 'fflate';
import { downloadChromium } from '../../electron/browser/download';
import { findDownloaded } from '../../electron/browser/find';
import { test } from '../support/cli';
import { Site } from './site';

test('a browser is downloaded with progress and then found, and a failed download says so', { tag: '@slow' }, async ({
  cli,
}) => {
  test.skip(
    process.platform !== 'linux' || process.arch !== 'x64',
    'The stand-in archive is laid out for Linux on x64.',
  );
  const mirror = await new Site().start();
  const folder = join(cli.home, 'browsers');
  await cli.serve({ PLAYWRIGHT_DOWNLOAD_HOST: mirror.url });
  await expect(cli.ask((host) => host.call('downloadBrowser', undefined))).rejects.toThrow(
    'The browser could not be downloaded.',
  );
  expect(findDownloaded(folder)).toBeUndefined();

  const archive = zipSync(
    { 'chrome-linux64/chrome': new Uint8Array(1_000_000), 'ffmpeg-linux': new Uint8Array(1) },
    { level: 0 },
  );
  mirror.on('*', (_asked, response) => void response.writeHead(200, { 'content-length': archive.length }).end(archive));
  const progress: number[] = [];
  process.env.PLAYWRIGHT_DOWNLOAD_HOST = mirror.url;
  await downloadChromium(folder, (percent) => progress.push(percent)).finally(
    () => delete process.env.PLAYWRIGHT_DOWNLOAD_HOST,
  );
  expect(progress.at(-1)).toBe(100);
  expect(findDownloaded(folder)?.path).toMatch(/chrome-linux64\/chrome$/);
  await mirror.stop();
});

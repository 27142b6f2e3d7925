import { expect } from '@playwright/test';
import { Site } from '../engine/site';
import { test } from '../support/app';
import { pressToolbar, RecordingBrowser } from './recording-browser';

test('what could not be recorded stays with the flow until it is dismissed', async ({ app, cli }, info) => {
  const site = await new Site().start();
  try {
    site.on('/', '<span id=sealed><template shadowrootmode=closed><input></template></span>');
    const browser = new RecordingBrowser(cli.folder);
    const window = await app.launch({ env: { SHOWONCE_BROWSER: browser.launcher } });
    await app.call('setSetting', { key: 'guideDone', value: true });
    await window.getByRole('button', { name: 'Record', exact: true }).click();
    await window.getByLabel('Where does the task start?').fill(site.url);
    await window.keyboard.press('Enter');
    await window.getByText(/^Open 127/).waitFor();
    const page = await browser.page();
    await page.locator('#sealed').click();
    await page.keyboard.type('hidden');
    const notice = window.getByText('typing in it cannot be recorded');
    await expect(notice).toBeVisible();
    await page.screenshot({ path: info.outputPath('toolbar.png') });
    await pressToolbar(page, 'Stop');

    await window.getByLabel('Tool name').waitFor();
    await expect(notice).toBeVisible();
    await window.screenshot({ path: info.outputPath('review.png') });
    await window.getByRole('tab', { name: 'Test' }).click();
    await expect(notice).toBeVisible();
    await window.getByRole('button', { name: 'Dismiss' }).click();
    await expect(notice).toBeHidden();
    await expect(window.getByText('All edits saved')).toBeVisible();
  } finally {
    await site.stop();
  }
});

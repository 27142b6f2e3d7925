import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { listen } from '../server/fixtures';
import { type App, test } from '../support/app';
import { RecordingBrowser } from './recording-browser';

async function launchAgain(app: App): Promise<void> {
  const { executablePath, args, env } = app.command();
  const [code] = await once(spawn(executablePath, args, { env, stdio: 'ignore' }), 'exit');
  expect(code).toBe(0);
}

test('a hidden start has no window, and a second launch opens the first one’s', async ({ app, cli }) => {
  await app.start({ args: ['--hidden'] });
  await expect.poll(() => cli.host()?.pid).toBe(app.electron.process().pid);
  await cli.output('list');
  expect(await app.windowCount()).toBe(0);

  await launchAgain(app);
  await expect((await app.window()).getByRole('button', { name: 'Start the guide' })).toBeVisible();
  await launchAgain(app);
  expect(await app.windowCount()).toBe(1);
  expect(cli.host()?.pid).toBe(app.electron.process().pid);
});

test('settings take effect, from the window and from the command line', async ({ app, cli }) => {
  test.skip(process.platform !== 'linux', 'Elsewhere this would change the user’s real login items.');
  const window = await app.launch();
  const folder = join(app.configFolder, 'autostart');
  const entries = (): string[] =>
    existsSync(folder) ? readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8')) : [];
  await window.getByRole('button', { name: 'Settings' }).click();

  await window.getByRole('switch', { name: 'Start at login' }).click();
  await expect.poll(entries).toEqual([expect.stringMatching(/^Exec=.* --hidden/m)]);
  expect(entries()[0]).toContain(`SHOWONCE_HOME=${cli.home}`);
  await cli.output('config', 'set', 'startAtLogin', 'false');
  await expect(window.getByRole('switch', { name: 'Start at login' })).not.toBeChecked();
  expect(entries()).toEqual([]);

  await window.getByRole('radio', { name: 'Dark' }).click();
  await expect(window.locator('.radix-themes').first()).toContainClass('dark');
  await window.getByRole('switch', { name: 'Pause serving' }).click();
  await expect(window.getByRole('navigation')).toContainText('Serving is paused');

  const port = window.getByLabel('Port');
  await port.fill('99999');
  await port.press('Enter');
  await expect(port).toHaveAccessibleDescription(/0 to 65535/);
  const other = createServer();
  const taken = String(await listen(other));
  await port.fill(taken);
  await port.press('Enter');
  await expect(window.getByRole('region', { name: 'Serving' }).getByRole('status')).toContainText(taken);
  other.close();
});

test('a recording outlives the window, and ends on its review', async ({ app, cli }) => {
  const browser = new RecordingBrowser(cli.folder);
  let window = await app.launch({ env: { SHOWONCE_BROWSER: browser.launcher } });
  await window.getByRole('button', { name: 'Record', exact: true }).click();
  const address = window.getByLabel('Where does the task start?');
  await address.fill('ftp://files.example');
  await address.press('Enter');
  await expect(address).toHaveAccessibleDescription(/only http and https/);
  await address.fill((await app.call('openPractice')).url.replace('http://', ''));
  await address.press('Enter');
  await window.getByRole('button', { name: 'Pause', exact: true }).click();

  await app.closeWindow();
  await launchAgain(app);
  window = await app.window();
  await expect(window.getByRole('heading', { name: 'Recording is paused' })).toBeVisible();
  await expect(window.getByText(/^Open 127\.0\.0\.1/)).toBeVisible();

  await app.closeWindow();
  await (await browser.page()).close();
  window = await app.window();
  await expect(window.getByRole('tab', { name: 'Review' })).toHaveAttribute('aria-selected', 'true');
  await expect(window.getByText(/returns the main content of its last page/)).toBeVisible();
});

import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { listCopies } from '../../electron/library/copies';
import { orderFlow } from '../../renderer/flow/testing';
import { test as base } from '../support/app';
import { type SmallDisk, withSmallDisk } from '../support/small-disk';

const test = base.extend<{ disk: SmallDisk }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  disk: ({}, use) => withSmallDisk(use, base.skip),
});

test('Settings backs up, restores and limits the history', { tag: '@slow' }, async ({ app, cli }) => {
  const window = await app.launch();
  await app.call('setSetting', { key: 'guideDone', value: true });
  const id = await app.addFlow(orderFlow());
  const file = join(cli.folder, 'mine.showonce');
  // The system's file dialogs cannot be driven, so they are answered here.
  await app.electron.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] });
  }, file);
  const press = (name: string): Promise<void> => window.getByRole('button', { name, exact: true }).click();
  await window.getByRole('navigation', { name: 'Main' }).getByText('Settings').click();
  await press('Back up…');
  await expect(window.getByText(`The backup is saved as ${file}`)).toBeVisible();
  await app.call('deleteFlow', { id });
  await press('Restore…');
  await press('Choose the backup…');
  await expect(window.getByText('Restored 1 flow and 0 runs.')).toBeVisible();
  expect(await app.call('listFlows')).toMatchObject([{ id }]);

  await window.getByLabel('Keep runs for').click();
  await window.getByRole('option', { name: '30 days' }).click();
  await press('Apply and remove');
  await expect.poll(() => app.call('getSettings')).toMatchObject({ historyDays: 30 });

  writeFileSync(file, 'Dear diary');
  await press('Restore…');
  await press('Choose the backup…');
  await expect(window.getByRole('alert')).toContainText('is not a ShowOnce backup');
});

test('an edit waits in the window until the disk has room', { tag: '@slow' }, async ({ disk, cli, app }) => {
  cli.home = join(disk.folder, 'home');
  const window = await app.launch();
  await app.call('setSetting', { key: 'guideDone', value: true });
  const id = await app.addFlow(orderFlow());
  await window.getByRole('button', { name: 'Find orders', exact: true }).click();
  await window.getByLabel('Description').click();
  disk.fill();
  await window.getByLabel('Description').fill('Typed on a full disk.');
  await expect(window.getByRole('alert')).toContainText('The disk is full');
  await expect(window.getByLabel('Description')).toHaveValue('Typed on a full disk.');
  disk.free();
  await expect.poll(() => app.call('getFlow', { id })).toMatchObject({ description: 'Typed on a full disk.' });
  await expect(window.getByRole('alert')).toBeHidden();
});

test('the app offers the latest automatic backup for a damaged library', { tag: '@slow' }, async ({ app, cli }) => {
  test.skip(process.platform !== 'linux', 'The system’s dialog is answered with xdotool.');
  const client = await cli.relay();
  await cli.import(orderFlow());
  await cli.output('config', 'set', 'port', '0');
  // Setting a limit brings on the upkeep, which makes the day's copy.
  await cli.output('config', 'set', 'historyDays', '90');
  await expect.poll(() => listCopies(cli.home, 'daily')).toHaveLength(1);
  await client.close();
  await cli.endHost();
  writeFileSync(join(cli.home, 'library.sqlite'), 'ruined');

  await app.start();
  const xdotool = (...args: string[]) => promisify(execFile)('xdotool', args, { timeout: 15_000 });
  const { stdout } = await xdotool('search', '--sync', '--onlyvisible', '--name', 'ShowOnce cannot start');
  const dialog = stdout.trim();
  // Without a window manager the dialog may get no keys. Its first button is at the bottom left, once it is drawn.
  await expect(async () => {
    await xdotool('getwindowgeometry', '--shell', dialog)
      .then((geometry) => String(Number(/HEIGHT=(\d+)/.exec(geometry.stdout)?.[1]) - 15))
      .then((y) => xdotool('mousemove', '--window', dialog, '60', y, 'click', '1'))
      .catch(() => undefined);
    expect(readdirSync(join(cli.home, 'backups')).join()).toContain('damaged-');
  }).toPass({ timeout: 15_000 });
  expect(await app.call('listFlows')).toMatchObject([{ name: 'find_orders' }]);
});

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { change, click, leadsTo, navigate } from '../../electron/formats/chrome-recorder/testing';
import { Site, search, table } from '../engine/site';
import { test } from '../support/app';

test('a Chrome recording is previewed, imported, and run on a schedule into a folder', { tag: '@slow' }, async ({
  app,
  cli,
}) => {
  const site = await new Site().start();
  site.on(
    '/',
    ({ fields }) =>
      `<form><input id=customer name=q aria-label=Customer><button id=save-search>Save search</button></form>${table(search(fields.q))}`,
  );
  const [file, folder] = [join(cli.folder, 'Customers.json'), join(cli.folder, 'Reports')];
  const script = { type: 'waitForExpression', expression: 'fetch("/script")' };
  const steps = [
    navigate(site.url),
    change('Customer', 'Acme'),
    script,
    click('Save search', leadsTo(`${site.url}/?q=Acme`)),
  ];
  writeFileSync(file, JSON.stringify({ title: 'Customers by name', steps }));
  mkdirSync(folder);
  const window = await app.launch({ env: { SHOWONCE_BROWSER: process.env.SHOWONCE_TEST_BROWSER ?? '' } });
  const dialog = window.getByRole('dialog');
  const shoot = async (name: string): Promise<unknown> =>
    process.env.SCREENSHOTS &&
    window.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, animations: 'disabled' });
  // The system's own file dialog is out of a test's reach.
  await app.electron.evaluate(({ dialog }, path) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
  }, file);

  await shoot('welcome');
  await window.getByRole('button', { name: 'Import a flow or a Chrome recording' }).click();
  await expect(dialog.getByRole('region', { name: 'Sites that it visits' })).toContainText(site.url);
  await expect(dialog.getByRole('region', { name: 'Steps that may change something' })).toContainText('Save search');
  await expect(dialog.getByRole('region', { name: 'Not imported' })).toContainText('scripts are never run');
  expect(await app.call('listFlows')).toEqual([]);
  await shoot('import');
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(window.getByText('Not published', { exact: false }).first()).toBeVisible();
  await shoot('imported');

  await window.getByRole('tab', { name: 'Schedule' }).click();
  await window.getByRole('button', { name: 'Add a schedule' }).click();
  await dialog.getByLabel('How often').click();
  await window.getByRole('option', { name: 'On chosen days' }).click();
  await dialog.getByLabel('Customer').fill('Globex');
  await dialog.getByLabel('Folder for the results').fill(folder);
  await dialog.getByLabel('Kind of file').click();
  await window.getByRole('option', { name: 'CSV file' }).click();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog.getByRole('alert')).toContainText('nobody is asked first');
  await shoot('schedule-dialog');
  await dialog.getByLabel('Make the change each time').check();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await window.getByRole('button', { name: 'Run now' }).click();
  await window.getByRole('alertdialog').getByRole('button', { name: 'Run now' }).click();
  await expect(window.getByText(/customers_by_name_.*\.csv/)).toBeVisible({ timeout: 30_000 });
  const saved = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  expect(saved).toEqual([expect.stringContaining('Globex Europe')]);
  expect(site.asked.map(({ path }) => path)).not.toContain('/script');
  await shoot('schedule');
  await site.stop();
});

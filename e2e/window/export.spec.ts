import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { searchFlow } from '../../electron/mcp/testing';
import { test } from '../support/app';

test('the Export dialog saves each of the three, and says what a test lacks', { tag: '@slow' }, async ({
  app,
  cli,
}) => {
  const window = await app.launch();
  const flow = searchFlow('find_lamps', 'http://127.0.0.1:9/search', { title: 'Find lamps' });
  await app.addFlow({
    ...flow,
    steps: [...flow.steps, { id: 'day', kind: 'date', value: '2030-01-02', changes: true }],
  });
  await app.addFlow({ ...flow, name: 'find_rugs', title: 'Find rugs' });
  const out = join(cli.folder, 'out');
  mkdirSync(join(out, 'find-lamps-server'), { recursive: true });
  writeFileSync(join(out, 'find-lamps-server', 'server.js'), 'mine');
  await app.electron.evaluate(({ dialog }, folder) => {
    dialog.showSaveDialog = (async (_: unknown, { defaultPath }: { defaultPath: string }) => ({
      canceled: false,
      filePath: `${folder}/${defaultPath}`,
    })) as never;
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [folder] });
  }, out);
  const dialog = window.getByRole('dialog', { name: 'Export “Find lamps”' });
  const shoot = async (name: string): Promise<unknown> =>
    process.env.SCREENSHOTS &&
    window.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, animations: 'disabled' });
  const open = async (): Promise<void> => {
    await window.getByRole('button', { name: 'More for Find lamps' }).click();
    await window.getByRole('menuitem', { name: 'Export…' }).click();
  };
  const save = async (): Promise<void> => {
    await dialog.getByRole('button', { name: 'Save…' }).click();
    await expect(dialog).toBeHidden();
  };

  await window.getByRole('navigation', { name: 'Main' }).getByRole('button', { name: 'Library' }).click();
  await open();
  await expect(dialog.getByRole('radio').first()).toBeChecked();
  await save();
  expect(readdirSync(out).filter((name) => name.startsWith('find_lamps.'))).toHaveLength(1);

  await open();
  await dialog.getByRole('radio', { name: /A test for developers/ }).click();
  await expect(dialog).toContainText('Step 2: Pick the date “2030-01-02” in the calendar');
  await shoot('export-test');
  await save();
  expect(readFileSync(join(out, 'find-lamps.spec.ts'), 'utf8')).toContain("test.describe('Find lamps'");

  await open();
  await dialog.getByRole('radio', { name: /runs without ShowOnce/ }).click();
  await dialog.getByRole('button', { name: 'Choose a folder…' }).click();
  await expect(dialog.getByRole('alert')).toContainText('is not empty and is not an earlier export');
  expect(readFileSync(join(out, 'find-lamps-server', 'server.js'), 'utf8')).toBe('mine');
  await dialog.getByText('Add other flows to it').click();
  await dialog.getByRole('checkbox', { name: 'Find rugs' }).click();
  await shoot('export-server');
  await dialog.getByRole('button', { name: 'Choose a folder…' }).click();
  await expect(dialog).toContainText('The folder is ready.');
  await shoot('export-done');
  expect(existsSync(join(out, 'showonce-tools-server', 'flows', 'find_rugs.flow.json'))).toBe(true);
});

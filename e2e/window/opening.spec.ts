import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { searchFlow } from '../../electron/mcp/testing';
import { test } from '../support/app';

test('a flow file that is opened with the app leads to its preview', async ({ app, cli }) => {
  const save = (file: string, name: string): string => {
    writeFileSync(join(cli.folder, file), JSON.stringify(searchFlow(name, 'http://127.0.0.1/search')));
    return join(cli.folder, file);
  };
  const first = await app.launch({ args: [save('订单 1.showflow', 'first')] });
  await expect(first.getByRole('dialog')).toContainText('订单 1.showflow');
  expect(await app.call('listFlows')).toEqual([]);
  await first.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  await expect.poll(() => app.call('listFlows')).toMatchObject([{ name: 'first' }]);

  // A second launch hands its files to the running app, here one in the tray.
  await app.closeWindow();
  const { executablePath, args, env } = app.command({ args: [pathToFileURL(save('b#2.showflow', 'second')).href] });
  expect(spawnSync(executablePath, args, { env, stdio: 'ignore' }).status).toBe(0);
  const window = await app.window();
  await expect(window.getByRole('dialog')).toContainText('b#2.showflow');
  await window.keyboard.press('Escape');

  save('c.showflow', 'third');
  expect(await cli.run(['gone.showflow', 'c.showflow'])).toMatchObject({ code: 0 });
  await expect(window.getByRole('dialog')).toContainText('c.showflow');
  await expect(window.getByText('“gone.showflow” could not be read.')).toBeAttached();
});

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from '../support/app';

test('an app is connected, updated and disconnected, and Help reports on it', { tag: '@slow' }, async ({
  app,
  cli,
}) => {
  const [claude, cursor] = [join(app.configFolder, 'Claude'), join(app.userFolder, '.cursor')];
  for (const folder of [claude, cursor]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(cursor, 'mcp.json'), '{"mcpServers": {"showonce": {"command": "/gone"}}}');
  writeFileSync(join(app.userFolder, '.claude.json'), '{\n"key": PLANTED}');
  const window = await app.launch();
  const press = (name: string): Promise<void> => window.getByRole('button', { name, exact: true }).click();
  const row = (name: string) => window.getByRole('listitem', { name, exact: true });
  const shoot = (name: string) =>
    process.env.SCREENSHOTS && window.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
  const saveAs = async (button: string, name: string): Promise<string> => {
    const file = join(cli.folder, name);
    await app.electron.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, file);
    await press(button);
    await expect.poll(() => existsSync(file) && readFileSync(file).length > 0).toBe(true);
    return readFileSync(file, 'utf8');
  };

  await expect(window.getByText('A connection is out of date')).toBeVisible();
  await press('Connect');
  await expect(row('Claude Code')).toContainText('It has a mistake on line 2.');
  await press('Connect Claude Desktop');
  await expect(row('Claude Desktop')).toContainText(/Connected.*Quit Claude Desktop completely/);
  const written = (): unknown => JSON.parse(readFileSync(join(claude, 'claude_desktop_config.json'), 'utf8'));
  expect(written()).toEqual(JSON.parse((await app.call('getClientConfig')).json));
  await shoot('connect');
  await press('Update Cursor');
  await expect(window.getByText('A connection is out of date')).toBeHidden();
  await press('Disconnect Claude Desktop');
  await expect(row('Claude Desktop')).toContainText('Installed, not connected');
  expect(written()).toEqual({ mcpServers: {} });
  await press('Copy config for Codex');
  await expect.poll(() => app.clipboard()).toContain('[mcp_servers.showonce]');
  expect(await saveAs('Save the extension…', 'a.mcpb')).toContain('manifest.json');
  await shoot('connect-more');

  await press('Help');
  await expect(row('Browser')).toContainText('Fine', { timeout: 40_000 });
  await expect(row('Connection')).toContainText('Fine');
  await expect(row('Claude Code')).toContainText('Not working');
  await shoot('help');
  const report = await saveAs('Save a report…', 'report.txt');
  expect(report).toMatch(/^ok +Cursor: It is connected/m);
  expect(report).not.toMatch(new RegExp(`PLANTED|${(await app.call('getServing')).token}`));
});

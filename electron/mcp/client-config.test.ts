import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defaultHome } from '../host/process/home';
import { scratchFolder } from '../host/process/testing';
import { claudeConfigFiles, clientConfig, locationWarning } from './client-config';

test('the config names the data folder only if it is not the default', () => {
  const entry = (home: string): unknown =>
    JSON.parse(clientConfig({ home, distDir: '/my apps/dist', version: '1' }).json).mcpServers.showonce;
  const start = { command: process.execPath, args: [join('/my apps/dist', 'cli', 'showonce.js'), 'mcp'] };
  expect(entry(defaultHome())).toEqual({ ...start, env: { ELECTRON_RUN_AS_NODE: '1' } });
  expect(entry('/data')).toEqual({ ...start, env: { ELECTRON_RUN_AS_NODE: '1', SHOWONCE_HOME: '/data' } });
});

test('on Windows it names the MSIX package’s own file too', () => {
  const user = scratchFolder();
  const packages = join(user, 'AppData', 'Local', 'Packages');
  for (const name of ['Claude_abc', 'Other_abc']) mkdirSync(join(packages, name), { recursive: true });
  expect(claudeConfigFiles('win32', {}, user)).toEqual([
    join(packages, 'Claude_abc', 'LocalCache', 'Roaming', 'Claude', 'claude_desktop_config.json'),
    join(user, 'AppData', 'Roaming', 'Claude', 'claude_desktop_config.json'),
  ]);
});

test('warns of a macOS app in a place that will go away', () => {
  const warns = (folder: string): boolean =>
    locationWarning('darwin', `${folder}/ShowOnce.app/Contents/MacOS/ShowOnce`) !== undefined;
  expect(['/Volumes/ShowOnce', '/private/var/AppTranslocation/A1/d', '/Applications'].map(warns)).toEqual([
    true,
    true,
    false,
  ]);
});

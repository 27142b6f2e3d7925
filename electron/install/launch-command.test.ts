import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../host/process/testing';
import { launchCommand, locationWarning } from './launch-command';
import { GONE } from './launch-file';

function put(path: string, text: string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

test('an installer’s folder is named as it is', () => {
  const distDir = '/opt/ShowOnce/resources/app.asar/dist';
  expect(launchCommand({ home: '/data', distDir })).toEqual({
    command: process.execPath,
    args: [join(distDir, 'cli', 'showonce.js'), 'mcp'],
    env: { ELECTRON_RUN_AS_NODE: '1', SHOWONCE_HOME: '/data' },
  });
});

test.skipIf(process.platform === 'win32')('the command follows an AppImage that has a new name', () => {
  const home = scratchFolder();
  const old = put(join(home, 'Downloads', 'ShowOnce.AppImage'), 'old');
  const configured = launchCommand({ home, distDir: '/tmp/.mount_a/dist' }, old);
  rmSync(old);
  const updated = put(join(home, 'Downloads', 'ShowOnce (1).AppImage'), 'new');
  expect(launchCommand({ home, distDir: '/tmp/.mount_b/dist' }, updated)).toEqual(configured);
  expect(readFileSync(configured.command, 'utf8')).toBe('new');
});

test('the command follows an npm package that has moved', () => {
  const home = scratchFolder();
  const install = (version: string): ReturnType<typeof launchCommand> => {
    const root = join(home, `it's ${version}`, 'node_modules', 'showonce');
    put(join(root, 'bin', 'showonce.js'), `console.log('${version}', process.argv[2]);`);
    return launchCommand({ home, distDir: join(root, 'dist') });
  };
  const { command, args, env } = install('v1');
  install('v2');
  expect(execFileSync(command, args, { env, encoding: 'utf8' }).trim()).toBe('v2 mcp');
  rmSync(join(home, "it's v2"), { recursive: true });
  expect(spawnSync(command, args, { env, encoding: 'utf8' })).toMatchObject({ status: 1, stderr: `${GONE}\n` });
});

test.each([
  ['/Volumes/ShowOnce', true],
  ['/private/var/AppTranslocation/A1/d', true],
  ['/Applications', false],
  ['/Volumes/Work/Applications', false],
])('a macOS app in %s is warned of: %s', (folder, warned) => {
  expect(locationWarning('darwin', `${folder}/ShowOnce.app/Contents/MacOS/ShowOnce`) !== undefined).toBe(warned);
});

/** Installs the last commit in each way that npm offers. Electron comes from a local mirror of the checkout's runtime. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { homedir, tmpdir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { type Zippable, zipSync } from 'fflate';
import { version } from '../../package.json';
import { listen } from '../server/fixtures';
import { electronPath, ROOT } from '../support/cli';
import { output, recordPublishAndServe } from './journey';

const FOLDER = join(tmpdir(), `showonce installs ${userInfo().username}`);
const WAYS = {
  'tarball, global': ['--global'],
  'tarball, no scripts': ['--ignore-scripts'],
  'git, global': ['--global'],
  'git, no scripts': ['--ignore-scripts'],
  'git, global, no scripts': ['--global', '--ignore-scripts', '--install-links'],
};
const UNIX = 3;

const run = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd: ROOT, encoding: 'utf8', stdio: 'pipe' }).trim();

function zipOfRuntime(): Uint8Array {
  const folder = dirname(electronPath());
  const files: Zippable = {};
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const stats = statSync(join(folder, name));
    if (stats.isFile()) files[name] = [readFileSync(join(folder, name)), { os: UNIX, attrs: stats.mode << 16 }];
  }
  return zipSync(files, { level: 0 });
}

function createMirror(): Server {
  const zip = zipOfRuntime();
  const sum = createHash('sha256').update(zip).digest('hex');
  return createServer(({ url = '' }, response) => {
    const [, tag] = url.split('/');
    response.end(url.endsWith('.zip') ? zip : `${sum} *electron-${tag}-linux-${process.arch}.zip\n`);
  });
}

test.skip(process.platform !== 'linux', 'The mirror holds a Linux runtime.');

for (const [way, flags] of Object.entries(WAYS)) {
  const userFolder = join(FOLDER, way.replaceAll(',', ''));
  const prefix = join(userFolder, 'npm-1');
  const isGlobal = flags.includes('--global');
  const commandIn = (folder: string): string => join(folder, isGlobal ? 'bin' : 'node_modules/.bin', 'showonce');
  const installed = { command: commandIn(prefix), userFolder };

  test(`${way}: installs, and sets itself up`, async () => {
    rmSync(userFolder, { recursive: true, force: true });
    mkdirSync(prefix, { recursive: true });
    const source = way.startsWith('git')
      ? `git+${pathToFileURL(ROOT)}#${run('git', 'rev-parse', 'HEAD')}`
      : join(userFolder, run('npm', 'pack', '--silent', '--pack-destination', userFolder));
    run('npm', 'install', '--prefix', prefix, ...flags, source);
    const shipped = readdirSync(prefix, { recursive: true, encoding: 'utf8' });
    expect(shipped.filter((path) => /vitest|fast-check|@playwright|\be2e\b|\.test\.(ts|mjs)$/.test(path))).toEqual([]);

    const mirror = createMirror();
    const variables = {
      ...process.env,
      HOME: userFolder,
      ELECTRON_OVERRIDE_DIST_PATH: undefined,
      ELECTRON_MIRROR: `http://127.0.0.1:${await listen(mirror)}/`,
      electron_use_remote_checksums: '1',
      electron_config_cache: join(userFolder, 'cache'),
      npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc'),
      npm_config_cache: process.env.npm_config_cache ?? join(homedir(), '.npm'),
    };
    try {
      expect(await output(installed, ['--version'], variables)).toBe(`${version}\n`);
      expect(existsSync(join(userFolder, '.showonce-runtime', 'electron'))).toBe(false);
      // Two first runs at once. With no input the relay ends at once, and its stdout is for MCP alone.
      const relay = { ...installed, through: ['sh', '-c', '"$0" "$@" < /dev/null'] };
      expect(await Promise.all([1, 2].map(() => output(relay, ['mcp'], variables)))).toEqual(['', '']);
      expect(readdirSync(join(userFolder, 'cache'))).toHaveLength(1);
    } finally {
      mirror.close();
    }
  });

  test(`${way}: records, publishes and serves, also after it has moved`, async () => {
    await recordPublishAndServe(installed, async () => {
      const moved = join(userFolder, 'npm-2');
      renameSync(prefix, moved);
      await output({ command: commandIn(moved), userFolder }, ['list']);
    });
    rmSync(userFolder, { recursive: true, force: true, maxRetries: 5 });
  });
}

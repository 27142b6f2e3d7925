/** The command by which an MCP client starts the relay. It stays the same when the app is updated. */
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, readlinkSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { appImagePath } from '../host/process/environment';
import { defaultHome, writeWhole } from '../host/process/home';
import type { Platform } from '../host/types';
import { GONE, launchFile } from './launch-file';

type Place = Pick<Platform, 'home' | 'distDir'>;

export interface LaunchCommand {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** An AppImage is mounted at a new path each time, so this looks for the relay beside the running program. */
const APPIMAGE_RELAY = `const { dirname, join } = require('node:path');
require(join(dirname(process.execPath), 'resources', 'app.asar', 'dist', 'cli', 'showonce.js'));
`;

/** It outlives the package, and clients show what it prints. */
const npmRelay = (program: string): string => `const program = ${JSON.stringify(program)};
if (require('node:fs').existsSync(program)) require(program);
else {
  console.error(${JSON.stringify(GONE)});
  process.exitCode = 1;
}
`;

const homeVariable = (home: string): LaunchCommand['env'] => (home === defaultHome() ? {} : { SHOWONCE_HOME: home });

function keepFile(path: string, text: string): string {
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeWhole(path, text, 0o600);
  return path;
}

function keepLink(path: string, target: string): string {
  if (existsSync(path) && readlinkSync(path) === target) return path;
  const draft = `${path}.${randomUUID()}`;
  symlinkSync(target, draft);
  renameSync(draft, path);
  return path;
}

/**
 * Where an update can move the app, the command names files in the data folder, and this points them at the running
 * copy. So every host calls it as it starts.
 */
export function launchCommand({ home, distDir }: Place, appImage = appImagePath()): LaunchCommand {
  const env = { ELECTRON_RUN_AS_NODE: '1', ...homeVariable(home) };
  if (appImage) {
    // Its launcher puts --no-sandbox first, which Node refuses, unless the switch is there already.
    const args = [keepFile(join(home, 'relay.cjs'), APPIMAGE_RELAY), 'mcp', '--no-sandbox'];
    return { command: keepLink(join(home, 'ShowOnce.AppImage'), appImage), args, env };
  }
  // nvm, pnpm and npx put a version in the package's path. Its Electron is kept outside the package.
  const script = /[\\/]node_modules[\\/]showonce[\\/]dist$/.test(distDir)
    ? keepFile(join(home, 'relay-npm.cjs'), npmRelay(join(distDir, '..', 'bin', 'showonce.js')))
    : join(distDir, 'cli', 'showonce.js');
  return { command: process.execPath, args: [script, 'mcp'], env };
}

/** Set where the command would stop working, so that no client should be given it. */
export function locationWarning(
  system: NodeJS.Platform = process.platform,
  executable = process.execPath,
): string | undefined {
  if (system !== 'darwin' || !/\/AppTranslocation\/|^\/Volumes\/[^/]+\/[^/]+\.app\//.test(executable)) return undefined;
  return 'ShowOnce is running from a temporary place, so a connection would stop working. Move ShowOnce to Applications, open it from there and connect again.';
}

const bridgeFile = (home: string): string => join(home, 'bridge.cjs');

/** For a client that comes with Node, and lets no config set ELECTRON_RUN_AS_NODE. */
export function commandOnNode(home: string): LaunchCommand {
  return { command: 'node', args: [bridgeFile(home)], env: homeVariable(home) };
}

/** For the bridge, which is in the Claude Desktop bundle and in the data folder. */
export function noteLaunchCommand(place: Place): void {
  if (locationWarning()) return;
  writeWhole(launchFile(place.home), JSON.stringify(launchCommand(place)), 0o600);
  keepFile(bridgeFile(place.home), readFileSync(join(place.distDir, 'cli', 'bridge.js'), 'utf8'));
}

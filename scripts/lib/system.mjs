import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './paths.mjs';
import { capture, isOnPath, SetupError } from './run.mjs';

/** What may be missing, with its packages for each package manager. For apt, `a | b` takes whichever exists. */
const NEEDS = {
  libraries: {
    name: 'system libraries that Electron needs',
    'apt-get': ['libgtk-3-0t64 | libgtk-3-0', 'libnss3', 'libasound2t64 | libasound2', 'libgbm1'],
    dnf: ['gtk3', 'nss', 'alsa-lib', 'mesa-libgbm'],
    pacman: ['gtk3', 'nss', 'alsa-lib', 'mesa'],
  },
  browser: {
    name: 'a browser (Chrome, Edge or Chromium)',
    'apt-get': ['chromium | chromium-browser'],
    dnf: ['chromium'],
    pacman: ['chromium'],
  },
  xvfb: {
    name: 'Xvfb',
    'apt-get': ['xvfb', 'xauth'],
    dnf: ['xorg-x11-server-Xvfb', 'xorg-x11-xauth'],
    pacman: ['xorg-server-xvfb', 'xorg-xauth'],
  },
  xdotool: { name: 'xdotool', 'apt-get': ['xdotool'], dnf: ['xdotool'], pacman: ['xdotool'] },
};
const INSTALL_ARGUMENTS = {
  'apt-get': ['satisfy', '-y', '--no-install-recommends'],
  dnf: ['install', '-y'],
  pacman: ['-S', '--needed', '--noconfirm'],
};
const BROWSER_COMMANDS = { darwin: 'brew install --cask google-chrome', win32: 'winget install Google.Chrome' };

const isLinux = process.platform === 'linux';
export const isRoot = process.getuid?.() === 0;

export function hasDisplay() {
  return !isLinux || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** @param {string} word */
function quote(word) {
  return /^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Asks the app's own search, so that set-up and the app never disagree. */
async function browserPlaces() {
  const { build } = await import('esbuild');
  const entryPoints = [join(root, 'electron', 'browser', 'find.ts')];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, platform: 'node', format: 'esm' });
  const { installPlaces } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  return installPlaces(process.platform, process.env);
}

/**
 * Installs packages if that takes no password.
 * @param {string[]} command
 */
function installQuietly(command) {
  if (!isRoot && !capture(['sudo', '-n', 'true']).ok) return;
  const asRoot = [...(isRoot ? [] : ['sudo', '-n']), 'env', 'DEBIAN_FRONTEND=noninteractive'];
  console.error(`Running ${command.map(quote).join(' ')}…`);
  // One unreachable source fails the update, yet the packages may still be there.
  if (command[0] === 'apt-get') capture([...asRoot, 'apt-get', 'update']);
  const { ok, problem } = capture([...asRoot, ...command]);
  if (!ok) console.error(problem);
}

/**
 * Installs what is missing where that needs no password, and otherwise names the command.
 * @param {string} electron the executable
 * @param {{ forTests: boolean }} purpose
 */
export async function ensureSystem(electron, { forTests }) {
  const places = await browserPlaces();
  const lacks = {
    libraries: () => isLinux && capture(['ldd', electron]).stdout.includes('=> not found'),
    browser: () => (forTests || !process.env.SHOWONCE_BROWSER) && !places.some(({ path }) => existsSync(path)),
    xvfb: () => forTests && isLinux && !['xvfb-run', 'Xvfb', 'xauth'].every(isOnPath),
    xdotool: () => forTests && isLinux && !isOnPath('xdotool'),
  };
  const manager = isLinux ? Object.keys(INSTALL_ARGUMENTS).find(isOnPath) : undefined;
  const commandFor = (needs) => [
    manager,
    ...INSTALL_ARGUMENTS[manager],
    ...needs.flatMap((need) => NEEDS[need][manager]),
  ];

  let missing = Object.keys(NEEDS).filter((need) => lacks[need]());
  if (missing.length > 0 && manager) installQuietly(commandFor(missing));
  missing = missing.filter((need) => lacks[need]());
  if (missing.length === 0) return;

  const command = manager ? `sudo ${commandFor(missing).map(quote).join(' ')}` : BROWSER_COMMANDS[process.platform];
  const advice = command ? `Install with:\n  ${command}` : 'Install with your package manager.';
  const message = `Missing: ${missing.map((need) => NEEDS[need].name).join(', ')}. ${advice}`;
  if (forTests || missing.includes('libraries')) throw new SetupError(message);
  console.error(`${message}\nShowOnce also offers to download a browser when you first record.`);
}

/**
 * Electron aborts where it has neither user namespaces (Ubuntu 24.04 withholds them) nor a setuid helper.
 * Making a file setuid root is left to the user, even where sudo asks for no password.
 * @param {string} electron the executable
 */
export function checkSandbox(electron) {
  if (!isLinux || isRoot || process.env.ELECTRON_DISABLE_SANDBOX || !isOnPath('unshare')) return;
  const helper = join(dirname(electron), 'chrome-sandbox');
  const stats = statSync(helper, { throwIfNoEntry: false });
  if (stats?.uid === 0 && (stats.mode & 0o4001) === 0o4001) return;
  if (capture(['unshare', '--user', '--map-root-user', 'true']).ok) return;
  throw new SetupError(
    `This system does not let Electron make its sandbox. Allow it once with:\n  sudo chown root ${quote(helper)} && sudo chmod 4755 ${quote(helper)}`,
  );
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest, readText } from './files.mjs';
import { root } from './paths.mjs';
import { run, SetupError } from './run.mjs';

/** @typedef {Record<string, { version?: string, integrity?: string, optional?: boolean }>} Packages */

/**
 * Whether everything that is locked is installed as locked. An optional package may be absent: most are for other systems.
 * @param {Packages} locked
 * @param {Packages} installed
 */
export function matchesLock(locked, installed) {
  return Object.entries(locked).every(([path, wanted]) => {
    const found = installed[path];
    if (!found) return path === '' || wanted.optional === true;
    return found.version === wanted.version && found.integrity === wanted.integrity;
  });
}

function isInstalled() {
  const packagesIn = (...path) => JSON.parse(readText(join(root, ...path)) ?? '{}').packages ?? {};
  // npm writes this file last, so it also shows that the install ran to its end.
  const installed = packagesIn('node_modules', '.package-lock.json');
  return (
    matchesLock(packagesIn('package-lock.json'), installed) &&
    Object.keys(installed).every((path) => existsSync(join(root, path)))
  );
}

function checkNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  throw new SetupError(`ShowOnce needs Node 20.19 or later, and this is ${process.versions.node}.`);
}

export async function ensureDependencies() {
  checkNode();
  if (isInstalled()) return;
  console.error('Installing dependencies…');
  await npm(['ci', '--include=dev']);
}

/**
 * Installs into a folder, also from inside the script of an `npm install --global` or `npm pack --dry-run`.
 * @param {string[]} command plain words
 * @param {string} [cwd]
 */
export async function npm(command, cwd = root) {
  // No package needs its install script. Engine warnings are hidden: what wants Node 22 runs on Electron's Node.
  const quiet = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const args = [...command, ...quiet, '--global=false', '--location=project', '--dry-run=false'];
  const options = { cwd, stdio: ['ignore', process.stderr, 'inherit'] };
  // On Windows npm is a batch file, which only a shell can start.
  const code = await (process.platform === 'win32'
    ? run([`npm ${args.join(' ')}`], { ...options, shell: true })
    : run(['npm', ...args], options));
  if (code !== 0) throw new SetupError('The dependencies could not be installed. See what npm said above.');
}

/**
 * The script behind one of a dependency's commands.
 * @param {string} name the package
 * @param {string} command
 */
export function binOf(name, command) {
  const folder = join(root, 'node_modules', name);
  const { bin } = readManifest(folder);
  return join(folder, typeof bin === 'string' ? bin : bin[command]);
}

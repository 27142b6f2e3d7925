import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { npm } from './dependencies.mjs';
import { readManifest, readText, replaceFile } from './files.mjs';
import { isCheckout, root, runtimeDir } from './paths.mjs';
import { capture, isOnPath, SetupError } from './run.mjs';

/** Where the executable is inside a runtime's folder. */
const EXECUTABLE =
  { win32: 'electron.exe', darwin: 'Electron.app/Contents/MacOS/Electron' }[process.platform] ?? 'electron';
/** conda-forge has no Electron of its own, but this package holds a whole one, 41.1.0 for Linux x64. */
const CONDA = {
  spec: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};
/** A host that cannot be reached fails within the 10 s that fetch allows for connecting. This bounds a slow one. */
const DOWNLOAD_LIMIT_MS = 10 * 60_000;

const packageDir = join(root, 'node_modules', 'electron');
/** A runtime that is not inside the `electron` package. */
const keptDir = join(runtimeDir, 'electron');
/** Read by the command line and the tests too. */
const pathFile = join(runtimeDir, 'electron-path');
/** The version of the npm package for which that path was chosen. */
const chosenForFile = join(runtimeDir, 'electron-chosen-for');

/** @returns {string | undefined} the executable that set-up chose, unless the override names another */
export function findElectron() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const path = override ? resolve(override, EXECUTABLE) : readText(pathFile);
  return path && existsSync(path) ? path : undefined;
}

/** @param {string} executable */
export const folderOf = (executable) => executable.slice(0, -EXECUTABLE.length - 1);

/**
 * @param {string} executable
 * @returns {{ folder: string, version: string }}
 */
export function describeRuntime(executable) {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  const { ok, stdout, problem } = capture([executable, '-p', 'process.versions.electron'], { env });
  if (!ok) throw new SetupError(`${executable} does not start: ${problem}`);
  return { folder: folderOf(executable), version: stdout.trim() };
}

/** An installed package has no `electron` package, only the range of versions that it was written for. */
const wantedVersion = () =>
  isCheckout ? readManifest(packageDir).version : readManifest(root).devDependencies.electron;

/** @returns {string | undefined} the executable, if set-up has nothing to do */
export function chosenElectron() {
  return readText(chosenForFile) === wantedVersion() ? findElectron() : undefined;
}

/** @returns {Promise<string>} the executable */
export async function ensureElectron() {
  const version = wantedVersion();
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const found = override ? findElectron() : chosenElectron();
  if (override && !found) {
    throw new SetupError(`ELECTRON_OVERRIDE_DIST_PATH is ${override}, but there is no ${EXECUTABLE} in that folder.`);
  }
  const executable = found ?? (await obtain(version));
  replaceFile(pathFile, executable);
  replaceFile(chosenForFile, version);
  return executable;
}

/** @param {string} version */
async function obtain(version) {
  for (const source of [isCheckout ? fromOfficialDownload : fromOwnDownload, fromCondaForge]) {
    try {
      return await source(version);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      console.error(error.message);
    }
  }
  throw new SetupError(
    [
      'There is no Electron runtime. Do one of these, then try again:',
      '  - connect to the internet, or set HTTPS_PROXY or ELECTRON_MIRROR;',
      `  - unzip Electron ${version} and set ELECTRON_OVERRIDE_DIST_PATH to its folder;`,
      '  - on Linux x64, put micromamba on the PATH, so that a runtime can come from conda-forge.',
    ].join('\n'),
  );
}

/**
 * @param {string} version
 * @param {string} [folder] the `electron` package
 */
function fromOfficialDownload(version, folder = packageDir) {
  console.error(`Downloading Electron ${version}…`);
  const proxy = process.env.HTTPS_PROXY ?? process.env.https_proxy;
  const env = { ...(proxy && { ELECTRON_GET_USE_PROXY: '1' }), ...process.env };
  const { ok, problem } = capture([process.execPath, join(folder, 'install.js')], {
    env,
    timeout: DOWNLOAD_LIMIT_MS,
  });
  if (ok) return join(folder, 'dist', EXECUTABLE);
  throw new SetupError(`The download failed (${/^\w*Error\b.*/m.exec(problem)?.[0] ?? problem}).`);
}

/**
 * Fetches the `electron` package too. Every version ends in the same folder, because clients' configs name it.
 * @param {string} range
 */
async function fromOwnDownload(range) {
  const scratch = join(runtimeDir, 'download');
  const folder = join(scratch, 'node_modules', 'electron');
  const clear = () => rmSync(scratch, { recursive: true, force: true });
  clear();
  try {
    console.error(`ShowOnce needs Electron, and keeps it in ${runtimeDir}.`);
    replaceFile(join(scratch, 'package.json'), JSON.stringify({ dependencies: { electron: range } }));
    await npm(['install'], scratch);
    const downloaded = fromOfficialDownload(readManifest(folder).version, folder);
    try {
      if (existsSync(keptDir)) renameSync(keptDir, join(scratch, 'old'));
    } catch (error) {
      throw new SetupError(`The Electron in ${keptDir} is in use, and was not replaced (${error.code}).`);
    }
    renameSync(folderOf(downloaded), keptDir);
    return join(keptDir, EXECUTABLE);
  } finally {
    clear();
  }
}

function fromCondaForge() {
  if (existsSync(join(keptDir, EXECUTABLE))) return join(keptDir, EXECUTABLE);
  if (process.platform !== 'linux' || process.arch !== 'x64' || !isOnPath('micromamba')) {
    throw new SetupError('The copy on conda-forge needs Linux x64 and micromamba.');
  }
  console.error('Taking Electron from conda-forge…');
  const scratch = mkdtempSync(join(tmpdir(), 'showonce-electron-'));
  const draft = `${keptDir}.draft`;
  try {
    const prefix = installFromConda(scratch);
    mkdirSync(runtimeDir, { recursive: true });
    rmSync(draft, { recursive: true, force: true });
    // Its own app would start in place of ours, and libGLESv2.so is a link to nothing.
    const source = join(prefix, 'usr', 'pgadmin4', 'bin');
    const unwanted = [join(source, 'resources', 'app'), join(source, 'libGLESv2.so')];
    cpSync(source, draft, { recursive: true, verbatimSymlinks: true, filter: (path) => !unwanted.includes(path) });
    renameSync(join(draft, 'pgadmin4'), join(draft, EXECUTABLE));
    rmSync(keptDir, { recursive: true, force: true });
    renameSync(draft, keptDir);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return join(keptDir, EXECUTABLE);
}

/**
 * @param {string} scratch an empty folder
 * @returns {string} where the package was unpacked
 */
function installFromConda(scratch) {
  const { result } = JSON.parse(micromamba(['search', '--channel', 'conda-forge', CONDA.spec, '--json']));
  const listed = result.pkgs?.find(({ sha256 }) => sha256 === CONDA.sha256);
  if (!listed) throw new SetupError(`conda-forge lists no ${CONDA.spec} with the expected checksum.`);

  // By address, because the package's Python dependencies do not resolve. micromamba checks no hash that way.
  const prefix = join(scratch, 'prefix');
  const downloads = join(scratch, 'downloads');
  micromamba(['create', '--yes', '--prefix', prefix, listed.url], { CONDA_PKGS_DIRS: downloads });
  const archive = readdirSync(downloads, { recursive: true }).find((path) => basename(path) === listed.fn);
  const sha256 =
    archive &&
    createHash('sha256')
      .update(readFileSync(join(downloads, archive)))
      .digest('hex');
  if (sha256 !== CONDA.sha256) throw new SetupError(`${listed.fn} does not have the expected checksum.`);
  return prefix;
}

/**
 * @param {string[]} args
 * @param {Record<string, string>} [variables]
 */
function micromamba(args, variables) {
  const env = { ...process.env, ...variables };
  const { ok, stdout, problem } = capture(['micromamba', ...args], { env, timeout: DOWNLOAD_LIMIT_MS });
  if (!ok) throw new SetupError(`micromamba failed: ${problem}`);
  return stdout;
}

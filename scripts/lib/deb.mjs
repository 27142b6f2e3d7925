/** Makes a .deb of the unpacked app with dpkg-deb. electron-builder's own target has to download a program first. */
import {
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { readManifest } from './files.mjs';
import { root } from './paths.mjs';
import { capture, SetupError } from './run.mjs';

/** electron-builder's target takes the same. */
export const DEB = {
  maintainer: 'The ShowOnce authors',
  packageCategory: 'utils',
  depends: [
    'libgtk-3-0t64 | libgtk-3-0',
    'libnss3',
    'libasound2t64 | libasound2',
    'libgbm1',
    'libsecret-1-0',
    'libnotify4',
    'xdg-utils',
    // Their triggers register the file type.
    'desktop-file-utils',
    'shared-mime-info',
  ],
  recommends: ['google-chrome-stable | microsoft-edge-stable | chromium'],
};

const APP = 'opt/ShowOnce';
/** dpkg's triggers refresh the system's lists of these, so the package needs no scripts. */
const SHARED = {
  'applications/showonce.desktop': 'resources/packaging/linux/showonce.desktop',
  'mime/packages/showonce.xml': 'resources/packaging/linux/showonce.xml',
  'icons/hicolor/512x512/apps/showonce.png': 'resources/icons/icon.png',
  'icons/hicolor/scalable/apps/showonce.svg': 'resources/icons/icon.svg',
  'doc/showonce/copyright': 'LICENSE',
};

/**
 * Lets everyone read, whatever the builder's umask is.
 * @param {string} tree
 * @returns {number} its size in KiB
 */
function openToAll(tree) {
  let size = 0;
  for (const name of ['', ...readdirSync(tree, { recursive: true })]) {
    const stats = lstatSync(join(tree, name));
    if (!stats.isSymbolicLink()) chmodSync(join(tree, name), stats.mode & 0o100 ? 0o755 : 0o644);
    size += Math.ceil(stats.size / 1024);
  }
  return size;
}

/**
 * @param {string} unpacked the app's folder. The package is written beside it.
 * @param {{ fast?: boolean }} [options] `fast` compresses less
 * @returns {string} the package
 */
export function buildDeb(unpacked, { fast = false } = {}) {
  const manifest = readManifest(root);
  // For dpkg a hyphen starts a revision, and a tilde sorts a pre-release first.
  const version = manifest.version.replaceAll('-', '~');
  const architecture = process.arch === 'x64' ? 'amd64' : process.arch;
  const file = join(dirname(unpacked), `showonce_${version}_${architecture}.deb`);
  const tree = mkdtempSync(join(dirname(unpacked), 'deb-'));
  try {
    cpSync(unpacked, join(tree, APP), { recursive: true, verbatimSymlinks: true });
    for (const [to, from] of Object.entries(SHARED)) cpSync(join(root, from), join(tree, 'usr/share', to));
    for (const folder of ['usr/bin', 'DEBIAN']) mkdirSync(join(tree, folder));
    symlinkSync(`/${APP}/resources/bin/showonce`, join(tree, 'usr/bin/showonce'));
    const size = openToAll(tree);
    // Chromium falls back on it where user namespaces are withheld, as on Ubuntu 24.04.
    chmodSync(join(tree, APP, 'chrome-sandbox'), 0o4755);
    const fields = {
      Package: 'showonce',
      Version: version,
      Architecture: architecture,
      Maintainer: DEB.maintainer,
      'Installed-Size': size,
      Depends: DEB.depends.join(', '),
      Recommends: DEB.recommends.join(', '),
      Section: DEB.packageCategory,
      Priority: 'optional',
      Description: manifest.description,
    };
    const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}\n`);
    writeFileSync(join(tree, 'DEBIAN/control'), lines.join(''));
    const compression = fast ? ['-Zgzip', '-z1'] : ['-Zxz'];
    const { ok, problem } = capture(['dpkg-deb', '--root-owner-group', ...compression, '--build', tree, file]);
    if (!ok) throw new SetupError(`dpkg-deb failed: ${problem}`);
    return file;
  } finally {
    rmSync(tree, { recursive: true, force: true });
  }
}

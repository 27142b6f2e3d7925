// npm run package [-- electron-builder argument…], or: npm run installers [-- [TARGET…] [--fast]]
import { join } from 'node:path';
import { buildDeb } from './lib/deb.mjs';
import { binOf } from './lib/dependencies.mjs';
import { root } from './lib/paths.mjs';
import { isOnPath, main, run, SetupError } from './lib/run.mjs';
import { build, setUp } from './lib/setup.mjs';

const SYSTEMS = {
  linux: { flag: '--linux', targets: ['deb', 'AppImage'] },
  darwin: { flag: '--mac', targets: ['dmg'] },
  win32: { flag: '--win', targets: ['nsis'] },
};

/** @param {string[]} args */
const runBuilder = (args) => run([process.execPath, binOf('electron-builder', 'electron-builder'), ...args]);

async function prepare() {
  await setUp();
  await build();
}

/** @param {string[]} args */
async function makeInstallers(args) {
  const { flag, targets } = SYSTEMS[process.platform] ?? SYSTEMS.linux;
  const asked = args.filter((word) => word !== '--fast');
  const unknown = asked.find((name) => !targets.includes(name));
  if (unknown) throw new SetupError(`“${unknown}” cannot be made on this system, only ${targets.join(' and ')}.`);
  const wanted = asked.length > 0 ? asked : targets;
  const ownDeb = wanted.includes('deb') && isOnPath('dpkg-deb');
  const rest = wanted.filter((name) => !(ownDeb && name === 'deb'));
  await prepare();
  // First, because it needs no download, and the others fail without one.
  if (ownDeb) {
    if ((await runBuilder([flag, 'dir'])) !== 0) throw new SetupError('The app could not be packaged.');
    const unpacked = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
    console.error(`Made ${buildDeb(join(root, 'release', unpacked), { fast: args.includes('--fast') })}.`);
  }
  if (rest.length > 0 && (await runBuilder([flag, ...rest, '--publish', 'never'])) !== 0) {
    throw new SetupError(
      `The ${rest.join(' and ')} could not be made. If a download failed above, set HTTPS_PROXY or ELECTRON_BUILDER_BINARIES_MIRROR.`,
    );
  }
}

await main(async () => {
  const args = process.argv.slice(2);
  if (args[0] === '--installers') return makeInstallers(args.slice(1));
  await prepare();
  return runBuilder(['--dir', ...args]);
});

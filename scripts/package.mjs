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
async function runBuilder(args) {
  await setUp();
  await build();
  return run([process.execPath, binOf('electron-builder', 'electron-builder'), ...args]);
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
  const code = await runBuilder([flag, ...(rest.length > 0 ? rest : ['dir']), '--publish', 'never']);
  if (code === 0 && ownDeb) {
    const unpacked = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
    console.error(`Made ${buildDeb(join(root, 'release', unpacked), { fast: args.includes('--fast') })}.`);
  }
  return code;
}

await main(() => {
  const args = process.argv.slice(2);
  return args[0] === '--installers' ? makeInstallers(args.slice(1)) : runBuilder(['--dir', ...args]);
});

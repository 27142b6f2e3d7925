import { join } from 'node:path';
import { ensureDependencies } from './dependencies.mjs';
import { ensureElectron } from './electron.mjs';
import { root } from './paths.mjs';
import { run, SetupError } from './run.mjs';
import { ensureSystem } from './system.mjs';

/**
 * Does whatever set-up is missing. Nothing that leads here may import a package statically: none may be installed yet.
 * @param {{ forTests?: boolean }} [purpose]
 * @returns {Promise<string>} the Electron executable
 */
export async function setUp({ forTests = false } = {}) {
  await ensureDependencies();
  const electron = await ensureElectron();
  await ensureSystem(electron, { forTests });
  return electron;
}

/**
 * Builds in a process of its own, because Vite sets NODE_ENV for whatever is started after it.
 * @param {string[]} [targets]
 */
export async function build(targets = []) {
  const code = await run([process.execPath, join(root, 'scripts', 'build.mjs'), ...targets]);
  if (code !== 0) throw new SetupError('The build failed.');
}

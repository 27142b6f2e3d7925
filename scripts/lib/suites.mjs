import { join } from 'node:path';
import { matchesLock } from './dependencies.mjs';
import { readText } from './files.mjs';
import { root } from './paths.mjs';
import { run, SetupError } from './run.mjs';

/**
 * A suite's libraries have a lock of their own, so that people who only use ShowOnce never install them.
 * @param {string} suite
 */
export async function ensureSuiteLibraries(suite) {
  const cwd = join(root, 'e2e', suite);
  const packagesIn = (...path) => JSON.parse(readText(join(cwd, ...path)) ?? '{}').packages ?? {};
  if (matchesLock(packagesIn('package-lock.json'), packagesIn('node_modules', '.package-lock.json'))) return;
  console.error(`Installing the libraries of e2e/${suite}…`);
  // Through a shell, because on Windows npm is a batch file.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  if ((await run([command], { cwd, shell: true })) !== 0) {
    throw new SetupError(`The libraries of e2e/${suite} could not be installed. See what npm said above.`);
  }
}

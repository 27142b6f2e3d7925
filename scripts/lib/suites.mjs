import { join } from 'node:path';
import { matchesLock, npm } from './dependencies.mjs';
import { readText } from './files.mjs';
import { root } from './paths.mjs';

/**
 * A suite's libraries have a lock of their own, so that people who only use ShowOnce never install them.
 * @param {string} suite
 */
export async function ensureSuiteLibraries(suite) {
  const cwd = join(root, 'e2e', suite);
  const packagesIn = (...path) => JSON.parse(readText(join(cwd, ...path)) ?? '{}').packages ?? {};
  if (matchesLock(packagesIn('package-lock.json'), packagesIn('node_modules', '.package-lock.json'))) return;
  console.error(`Installing the libraries of e2e/${suite}…`);
  await npm(['ci', '--include=dev'], cwd);
}

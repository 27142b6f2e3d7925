import { join } from 'node:path';
import { matchesLock } from '../../scripts/lib/dependencies.mjs';
import { readText } from '../../scripts/lib/files.mjs';
import { root } from '../../scripts/lib/paths.mjs';
import { run, SetupError } from '../../scripts/lib/run.mjs';

/** The libraries have a lock of their own, so that people who only use ShowOnce never install them. */
export async function ensureWidgetLibraries() {
  const cwd = join(root, 'e2e', 'widgets');
  const packagesIn = (...path) => JSON.parse(readText(join(cwd, ...path)) ?? '{}').packages ?? {};
  if (matchesLock(packagesIn('package-lock.json'), packagesIn('node_modules', '.package-lock.json'))) return;
  console.error('Installing the widget libraries…');
  // Through a shell, because on Windows npm is a batch file.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  if ((await run([command], { cwd, shell: true })) !== 0) {
    throw new SetupError('The widget libraries could not be installed. See what npm said above.');
  }
}

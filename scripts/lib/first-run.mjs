/** What a copy that npm installed still lacks when it is first run. It writes nothing to stdout, which may be MCP's. */
import { accessSync, constants, cpSync, existsSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { npm } from './dependencies.mjs';
import { chosenElectron, ensureElectron, folderOf } from './electron.mjs';
import { readManifest } from './files.mjs';
import { withLock } from './lock.mjs';
import { distDir, root, runtimeDir } from './paths.mjs';
import { run, SetupError } from './run.mjs';

/** Development dependencies that the build does not need. */
export const NOT_BUILT_IN =
  /^(@types\/|@biomejs\/|@playwright\/|@anthropic-ai\/mcpb$)|^(electron(-builder)?|typescript|vitest|fast-check|axe-core|@modelcontextprotocol\/(client|conformance))$/;

/** From a git address with install scripts off, npm leaves only the sources. They are built in a scratch folder. */
async function buildSources() {
  try {
    accessSync(root, constants.W_OK);
  } catch {
    throw new SetupError(
      `ShowOnce was installed without its install scripts, and you may not write to ${root}.\nRun “showonce --version” once as the user who installed it.`,
    );
  }
  console.error('Building ShowOnce, once…');
  const scratch = mkdtempSync(join(tmpdir(), 'showonce-build-'));
  try {
    cpSync(root, scratch, { recursive: true, filter: (path) => path !== join(root, 'node_modules') });
    const manifest = readManifest(root);
    const needed = Object.entries(manifest.devDependencies).filter(([name]) => !NOT_BUILT_IN.test(name));
    writeFileSync(
      join(scratch, 'package.json'),
      JSON.stringify({ ...manifest, devDependencies: Object.fromEntries(needed) }),
    );
    await npm(['install', '--include=dev'], scratch);
    const stdio = ['ignore', process.stderr, 'inherit'];
    if ((await run([process.execPath, join(scratch, 'scripts', 'build.mjs')], { cwd: scratch, stdio })) !== 0) {
      throw new SetupError('The build failed.');
    }
    cpSync(join(scratch, 'dist'), `${distDir}.draft`, { recursive: true });
    renameSync(`${distDir}.draft`, distDir);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** @param {{ needsElectron: boolean }} command */
export async function completeInstall({ needsElectron }) {
  const lock = join(runtimeDir, 'lock');
  if (!existsSync(distDir)) await withLock(lock, () => existsSync(distDir) || buildSources());
  if (!needsElectron || process.env.ELECTRON_OVERRIDE_DIST_PATH) return;
  process.env.ELECTRON_OVERRIDE_DIST_PATH = folderOf(chosenElectron() ?? (await withLock(lock, ensureElectron)));
}

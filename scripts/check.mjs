// node scripts/check.mjs all, or: node scripts/check.mjs lint|types|unit|e2e|SUITE [argument for that tool…]
import { appEnvironment } from './lib/app.mjs';
import { binOf, ensureDependencies } from './lib/dependencies.mjs';
import { main, run, SetupError, wasInterrupted } from './lib/run.mjs';
import { build, setUp } from './lib/setup.mjs';
import { ensureSuiteLibraries } from './lib/suites.mjs';
import { checkSandbox } from './lib/system.mjs';

const node = process.execPath;

/** @type {Record<string, (args: string[], electron: string) => Promise<number>>} */
const checks = {
  lint: (args) => run([node, binOf('@biomejs/biome', 'biome'), 'check', '--error-on-warnings', ...args]),
  types: (args) => run([node, binOf('typescript', 'tsc'), ...args]),
  // On Electron's Node, because better-sqlite3 crashes Node 20.
  unit: (args, electron) =>
    run([electron, binOf('vitest', 'vitest'), 'run', ...args], { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } }),
  e2e: (args, electron) => {
    checkSandbox(electron);
    return runOnTestDisplay([node, binOf('@playwright/test', 'playwright'), 'test', ...args]);
  },
};

/** Folders of e2e/ that are slow or install much, so that they run only when asked for. */
const SUITES = [
  'exploring',
  'widgets',
  'apps',
  'shapes',
  'rows',
  'ledger',
  'shortcuts',
  'slow',
  'healing',
  'bench',
  'install',
];

/**
 * The tests move the mouse and use the clipboard, so on Linux they get a display of their own.
 * @param {string[]} command
 */
function runOnTestDisplay(command) {
  if (process.platform !== 'linux') return run(command, { env: appEnvironment() });
  const { WAYLAND_DISPLAY: _unreachableByXdotool, ...rest } = appEnvironment();
  const env = { ...rest, XDG_SESSION_TYPE: 'x11' };
  if (env.SHOWONCE_TEST_DISPLAY) return run(command, { env: { ...env, DISPLAY: env.SHOWONCE_TEST_DISPLAY } });
  // Without -noreset the server restarts whenever its last window closes, and refuses clients meanwhile.
  return run(['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1440x1000x24 -noreset', ...command], { env });
}

await main(async () => {
  const [asked = 'all', ...extra] = process.argv.slice(2);
  const all = asked === 'all';
  if (!all && !Object.hasOwn(checks, asked) && !SUITES.includes(asked)) {
    throw new SetupError(
      `There is no check “${asked}”. The checks are all, ${[...Object.keys(checks), ...SUITES].join(', ')}.`,
    );
  }
  if (all && extra.length > 0) {
    console.error(`Ignoring “${extra.join(' ')}”: npm test runs everything. test:unit and test:e2e take arguments.`);
  }

  let electron;
  if (asked === 'lint' || asked === 'types') await ensureDependencies();
  else {
    electron = await setUp({ forTests: asked !== 'unit' });
    await build();
  }
  if (asked === 'exploring') {
    // These tests open a library in their own process, so they too need Electron's Node.
    const playwright = [electron, 'e2e/server/as-node.mjs', binOf('@playwright/test', 'playwright')];
    const env = { ...appEnvironment(), ELECTRON_RUN_AS_NODE: '1' };
    return run([...playwright, 'test', '-c', 'e2e/exploring', ...extra], { env });
  }
  if (SUITES.includes(asked)) {
    // The row tests page through the shape tests' grids, and the healing benchmark saves pages of two suites.
    const borrowed = { rows: ['shapes'], healing: ['shapes', 'widgets'] }[asked];
    for (const suite of borrowed ?? [asked]) await ensureSuiteLibraries(suite);
    return checks.e2e(['-c', `e2e/${asked}`, ...extra], electron);
  }
  if (!all) return checks[asked](extra, electron);

  const failed = [];
  for (const [name, check] of Object.entries(checks)) {
    console.error(`\n── ${name} ──`);
    if ((await check([], electron)) !== 0) failed.push(name);
    if (wasInterrupted()) return 1;
  }
  console.error(failed.length > 0 ? `\nFailed: ${failed.join(', ')}.` : '\nAll checks passed.');
  return failed.length > 0 ? 1 : 0;
});

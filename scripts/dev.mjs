// npm run dev. The window reloads itself when its files change; other changes restart the app.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { appCommand, appEnvironment } from './lib/app.mjs';
import { root, runtimeDir } from './lib/paths.mjs';
import { main } from './lib/run.mjs';
import { setUp } from './lib/setup.mjs';

/** The targets that each source folder goes into. */
const SOURCES = {
  shared: ['main', 'cli', 'page', 'renderer'],
  electron: ['main', 'cli', 'page'],
  renderer: ['renderer'],
  resources: ['main', 'renderer', 'practice'],
};
/** Built files that the app reads only once. */
const NEEDS_RESTART = /^(electron|page)[\\/].*\.js$/;
/** Polled, because on Linux a recursive fs.watch loses a file that an editor saves by replacing it. */
const POLL_MS = 300;
const QUIT_LIMIT_MS = 10_000;

/**
 * A text that changes whenever a file in the folder does.
 * @param {string} folder
 */
function snapshot(folder) {
  return readdirSync(join(root, folder), { recursive: true })
    .map((file) => `${file} ${statSync(join(root, folder, file), { throwIfNoEntry: false })?.mtimeMs}`)
    .join('\n');
}

/** @param {import('node:child_process').ChildProcess | undefined} app */
async function stop(app) {
  if (!app || app.exitCode !== null || app.signalCode !== null) return;
  app.removeAllListeners('exit');
  const limit = setTimeout(() => app.kill('SIGKILL'), QUIT_LIMIT_MS);
  app.kill();
  await once(app, 'exit');
  clearTimeout(limit);
}

await main(async () => {
  const [program, ...args] = appCommand(await setUp());
  // A data folder of its own keeps half-written migrations away from the real library.
  const env = { SHOWONCE_HOME: join(runtimeDir, 'dev-home'), ...appEnvironment(), SHOWONCE_DEV: '1' };
  const { buildTargets } = await import('./lib/targets.mjs');
  console.error(`Watching for changes. The data folder is ${env.SHOWONCE_HOME}.`);

  let app;
  let finished = false;
  let mustStart = true;
  const finish = () => {
    finished = true;
  };
  process.on('SIGINT', finish).on('SIGTERM', finish);
  const onExit = (code) => {
    mustStart = true;
    if (code === 0 || finished) finish();
    else console.error('The app stopped. It starts again after the next change.');
  };

  const seen = {};
  let failed = [];
  while (!finished) {
    const edited = Object.keys(SOURCES).filter((folder) => {
      const before = seen[folder];
      seen[folder] = snapshot(folder);
      return seen[folder] !== before;
    });
    if (edited.length > 0) {
      const built = await buildTargets([...new Set([...failed, ...edited.flatMap((folder) => SOURCES[folder])])]);
      failed = built.failed;
      mustStart ||= built.changed.some((file) => NEEDS_RESTART.test(file));
      console.error(failed.length > 0 ? `Could not build ${failed.join(', ')}.` : 'Built.');
      if (mustStart && failed.length === 0) {
        await stop(app);
        mustStart = false;
        app = spawn(program, [...args, ...process.argv.slice(2)], { env, stdio: 'inherit' }).on('exit', onExit);
      }
    }
    await delay(POLL_MS);
  }
  await stop(app);
});

import { join } from 'node:path';
import { root } from './paths.mjs';
import { checkSandbox, hasDisplay, isRoot } from './system.mjs';

/** The environment for a real Electron. Editors built on Electron leave ELECTRON_RUN_AS_NODE in their terminals. */
export function appEnvironment() {
  const { ELECTRON_RUN_AS_NODE: _inherited, ...env } = process.env;
  // As SPARING in electron/host/process/start-options.ts.
  return { GDK_GL: 'disable', ...env };
}

/**
 * The command that runs the built app in the foreground: the window, or the server where there is no display.
 * @param {string} electron the executable
 * @returns {string[]}
 */
export function appCommand(electron) {
  checkSandbox(electron);
  if (hasDisplay()) return [electron, root, ...(isRoot ? ['--no-sandbox'] : [])];
  console.error('There is no display, so ShowOnce starts as a headless server. Ctrl+C stops it.');
  return [process.execPath, join(root, 'bin', 'showonce.js'), 'serve'];
}

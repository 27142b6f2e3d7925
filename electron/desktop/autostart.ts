/** Start at login on Linux, where Electron has no call for it: a desktop entry in the user's autostart folder. */
import { createHash } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { SPARING } from '../host/process/start-options';

/** Desktop entries unescape twice: once as a text value, then as a quoted argument. `%` starts a field code. */
function quoteArgument(argument: string): string {
  if (/^[\w./=-]+$/.test(argument)) return argument;
  const quoted = `"${argument.replace(/["`$\\]/g, '\\$&')}"`;
  return quoted.replace(/\\/g, '\\\\').replace(/\n/g, '\\n').replace(/%/g, '%%');
}

export function desktopEntry(command: readonly string[]): string {
  return [
    '[Desktop Entry]',
    'Type=Application',
    'Name=ShowOnce',
    'Comment=Keeps your published tools available',
    `Exec=${command.map(quoteArgument).join(' ')}`,
    'Terminal=false',
    '',
  ].join('\n');
}

/** Each data folder has an entry of its own, so that one never switches off another's. */
export function setAutostart(enabled: boolean, home: string, command: readonly string[]): void {
  const folder = path.join(process.env.XDG_CONFIG_HOME || path.join(os.homedir(), '.config'), 'autostart');
  const file = path.join(folder, `showonce-${createHash('sha256').update(home).digest('hex').slice(0, 8)}.desktop`);
  if (!enabled) {
    rmSync(file, { force: true });
    return;
  }
  mkdirSync(folder, { recursive: true });
  const variables = Object.entries({ SHOWONCE_HOME: home, ...SPARING.variables }).map((pair) => pair.join('='));
  writeFileSync(file, desktopEntry(['env', ...variables, ...command, ...SPARING.switches]));
}

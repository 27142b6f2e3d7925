/** Finds Electron and starts it as a host. */
import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, openSync, readFileSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { AppError, diskFull, messageOf } from '../../shared/problem';
import { appImagePath } from '../host/process/environment';
import { hasNoRoom } from '../host/process/home';
import { problemIn, SPARING, type StartOptions, toArguments } from '../host/process/start-options';

const STDERR_BYTES = 64_000;
const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

/** The folder with package.json: this code runs from dist/cli. */
const appRoot = (): string => resolve(__dirname, '..', '..');

function findElectron(env: NodeJS.ProcessEnv): string {
  if (process.versions.electron) return appImagePath() ?? process.execPath;
  const noted = join(appRoot(), '.runtime', 'electron-path');
  const override = env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    const path = resolve(override, EXECUTABLES[process.platform] ?? 'electron');
    if (existsSync(path)) return path;
    throw new AppError('not_found', `ELECTRON_OVERRIDE_DIST_PATH is set, but ${path} does not exist.`);
  }
  const path = existsSync(noted) ? resolve(appRoot(), readFileSync(noted, 'utf8').trim()) : undefined;
  if (path && existsSync(path)) return path;
  throw new AppError('not_found', 'ShowOnce cannot find its Electron runtime.', {
    advice: `Run “npm run build” in ${appRoot()}.`,
  });
}

function argumentsFor(options: StartOptions): string[] {
  const isPackaged = appImagePath() !== undefined || /[\\/]resources[\\/]app(\.asar(\.unpacked)?)?$/i.test(appRoot());
  const isLinux = process.platform === 'linux';
  return [
    ...(isPackaged ? [] : [appRoot()]),
    // Chromium refuses to start as root with its sandbox.
    ...(isLinux && process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...(isLinux && options.mode !== 'desktop' ? ['--ozone-platform=headless'] : []),
    ...(isLinux ? SPARING.switches : []),
    ...toArguments(options),
  ];
}

export interface StartedHost {
  child: ChildProcess;
  hasEnded(): boolean;
  /** Resolves when the process has ended: with why, if it failed. */
  ended: Promise<AppError | undefined>;
}

/** A file with no name. A pipe would break when this command ends before the host does. */
function openScratchFile(home: string): number {
  const path = join(home, `.start-${randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  rmSync(path);
  return file;
}

function failureIn(file: number, home: string, executable: string, how: string): AppError {
  const buffer = Buffer.alloc(STDERR_BYTES);
  const stderr = buffer.toString('utf8', 0, readSync(file, buffer, 0, STDERR_BYTES, 0));
  const problem = problemIn(stderr);
  if (problem) return AppError.from(problem);
  // There was no room for its last words either.
  if (hasNoRoom(home)) return diskFull();
  const library = /error while loading shared libraries: ([^:]+)/.exec(stderr)?.[1];
  if (library) {
    return new AppError('not_found', `ShowOnce cannot start: the system library ${library} is missing.`, {
      advice: 'Install it with the system’s package manager.',
    });
  }
  if (/SUID sandbox helper|No usable sandbox/.test(stderr)) {
    const helper = join(dirname(executable), 'chrome-sandbox');
    return new AppError('internal', 'This system does not let ShowOnce make its sandbox.', {
      advice: `Install the .deb package, or make root the owner of ${helper} and give it mode 4755.`,
    });
  }
  return new AppError('internal', `ShowOnce ended unexpectedly (${how}).`, { details: stderr.trim().slice(-1000) });
}

export function startElectron(home: string, options: StartOptions, env: NodeJS.ProcessEnv): StartedHost {
  const executable = findElectron(env);
  const stderr = openScratchFile(home);
  const onDemand = options.mode === 'on-demand';
  const child = spawn(executable, argumentsFor(options), {
    env: { ...SPARING.variables, ...env, ELECTRON_RUN_AS_NODE: undefined, SHOWONCE_HOME: home },
    stdio: ['ignore', 'ignore', stderr],
    // A shared host is out of the terminal's process group, so that one command's Ctrl+C does not reach it.
    detached: onDemand,
    cwd: onDemand && existsSync(tmpdir()) ? tmpdir() : undefined,
  });
  if (onDemand) child.unref();
  let hasEnded = false;
  const ended = new Promise<AppError | undefined>((settle) => {
    child.on('error', (error) => {
      settle(new AppError('internal', `ShowOnce could not start ${executable}.`, { details: messageOf(error) }));
    });
    child.once('exit', (code, signal) => {
      settle(code === 0 ? undefined : failureIn(stderr, home, executable, signal ?? `exit code ${code}`));
    });
  }).finally(() => {
    hasEnded = true;
    closeSync(stderr);
  });
  return { child, ended, hasEnded: () => hasEnded };
}

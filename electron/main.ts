/** Electron's main process: the host of one data folder, with a window or without. */
import './host/process/load-guard';
import { spawn } from 'node:child_process';
import { writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { type Problem, problemText, toProblem } from '../shared/problem';
import { type Desktop, prepareDesktop, showStartupProblem, startDesktop } from './desktop/app';
import { offerBackup } from './desktop/backups';
import { followLanguageSetting, speakSystemLanguage } from './desktop/language';
import { followLoginSetting } from './desktop/login';
import { createPlatform } from './desktop/platform';
import { claimHome } from './host/process/claim';
import { callerVariables, isPrivate, saveEnvironment } from './host/process/environment';
import { homeOf, prepareHome } from './host/process/home';
import { type HostOptions, startHost } from './host/process/host';
import { finishedLoading } from './host/process/load-guard';
import { fromArguments, problemLine } from './host/process/start-options';
import { replaceLibrary } from './library/backups';
import { LIBRARY_FILE } from './library/library';

const STDERR = 2;
const WAKE_MS = 100;
const options = fromArguments(process.argv);
const isDesktop = options.mode === 'desktop';
let desktop: Desktop | undefined;
/** Flow files that were opened before there was a window for them. */
const earlyFiles = [...(options.files ?? [])];

function showWindow(files: string[]): void {
  if (desktop) desktop.showWindow(files);
  else if (isDesktop) earlyFiles.push(...files);
}

function prepareHeadless(): void {
  app.disableHardwareAcceleration();
  app.dock?.hide();
}

/** macOS starts no second copy of a running app: it wakes the first one, even if that has no window to show. */
function openDesktop(files: string[]): void {
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), ...files];
  spawn(process.execPath, args, { detached: true, stdio: 'ignore' }).unref();
}

/** On Linux, a system dialog's answer reaches JavaScript only when something else wakes it. Without a host, nothing does. */
async function keptAwake<T>(dialog: Promise<T>): Promise<T> {
  const timer = setInterval(() => {}, WAKE_MS);
  try {
    return await dialog;
  } finally {
    clearInterval(timer);
  }
}

async function start(): Promise<void> {
  if (isDesktop) prepareDesktop();
  else prepareHeadless();
  // macOS passes files this way, and may do so before the app is ready.
  app.on('open-file', (event, file) => {
    event.preventDefault();
    (isDesktop ? showWindow : openDesktop)([file]);
  });
  speakSystemLanguage();
  const home = homeOf(process.env);
  prepareHome(home);
  app.setPath('userData', join(home, 'electron'));

  const variables = callerVariables(process.env);
  const token = process.env.SHOWONCE_TOKEN?.trim() || undefined;
  for (const name of Object.keys(process.env).filter(isPrivate)) delete process.env[name];

  // A person whose library is damaged can try one backup after another.
  let { restore } = options;
  for (;;) {
    try {
      return await open(home, { variables, token }, restore);
    } catch (error) {
      const problem = toProblem(error);
      if (!isDesktop || (problem.code !== 'damaged' && !restore)) throw error;
      report(problem);
      restore = await keptAwake(offerBackup(problem, home));
      if (!restore) return app.exit(1);
    }
  }
}

async function open(
  home: string,
  { variables, token }: Pick<HostOptions, 'variables' | 'token'>,
  restore?: string,
): Promise<void> {
  const lock = await claimHome(home, options);
  await app.whenReady();
  if (!lock) return app.exit(0);
  if (restore) {
    await replaceLibrary(join(home, LIBRARY_FILE), restore).catch((error: unknown) => {
      lock.release();
      throw error;
    });
  }
  if (options.mode !== 'on-demand') saveEnvironment(home, process.env);

  const end = (reason: 'quit' | 'leave'): void => {
    void starting.then((host) => host.close(reason).finally(() => app.exit(0)));
  };
  const starting = startHost({
    ...options,
    platform: createPlatform(home, dirname(__dirname)),
    lock,
    variables,
    token,
    replyWithinMs: Number(process.env.SHOWONCE_REPLY_SECONDS) * 1000 || undefined,
    onShow: showWindow,
    onDone: end,
  });
  // Only after `ready`: Chromium installs handlers of its own before that, which would replace these.
  for (const signal of ['SIGINT', 'SIGHUP']) process.on(signal, () => end('quit'));
  process.on('SIGTERM', () => {
    if (options.mode === 'serve') void starting.then((host) => host.finishRuns()).then(() => end('quit'));
    else end('quit');
  });
  const host = await starting;
  followLanguageSetting(host.core);

  if (isDesktop) {
    const caller = { kind: 'test', name: 'ShowOnce', ...variables } as const;
    desktop = startDesktop(host, { caller, hidden: options.hidden ?? false });
    if (earlyFiles.length > 0) desktop.showWindow(earlyFiles);
    return;
  }
  followLoginSetting(host);
  app.on('activate', () => openDesktop([]));
  app.on('before-quit', (event) => {
    event.preventDefault();
    end('quit');
  });
}

function report(problem: Problem): void {
  try {
    const startedByCommand = !isDesktop || options.startId !== undefined;
    writeSync(STDERR, startedByCommand ? problemLine(problem) : `${problemText(problem)}\n`);
  } catch {
    // A program started from the Windows desktop has no stderr.
  }
}

async function fail(problem: Problem): Promise<void> {
  report(problem);
  await app.whenReady();
  if (isDesktop) await keptAwake(showStartupProblem(problem));
}

finishedLoading();
start().catch((error: unknown) => fail(toProblem(error)).finally(() => app.exit(1)));

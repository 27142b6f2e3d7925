import { watchFile } from 'node:fs';
import path from 'node:path';
import { app, dialog, nativeTheme } from 'electron';
import type { Destination } from '../../renderer/bridge';
import { translate } from '../../shared/language/translate';
import { type Problem, toResult } from '../../shared/problem';
import type { Caller, RunningHost } from '../host/types';
import { noticeAsks } from './ask-notices';
import { notifyOfBreaks } from './broken-tools';
import { answerWindow, forwardEvents } from './ipc';
import { onLanguageChange } from './language';
import { offerMoveToApplications } from './location';
import { followLoginSetting, wasOpenedAtLogin } from './login';
import { shrinkWhenQuiet, spareHelpers } from './memory';
import { setupContextMenu, setupMenu } from './menu';
import { openedFiles } from './opened-files';
import { desktopHandlers } from './operations';
import { registerAppScheme, serveApp } from './protocol';
import { notifyOfSchedules, windowScheduleHandlers } from './schedules';
import { confineSession, confineWebContents } from './security';
import { setupTray } from './tray';
import { AppWindow } from './window';

export interface Desktop {
  /** With the import preview of each flow file. */
  showWindow(files: string[]): void;
}

/** Must run before the app is ready. */
export function prepareDesktop(): void {
  spareHelpers();
  registerAppScheme();
  confineWebContents();
  // Without a listener, Electron quits with its last window.
  app.on('window-all-closed', () => {});
}

/** Puts the window, the menu and the tray in front of a running host. */
export function startDesktop(host: RunningHost, options: { caller: Caller; hidden: boolean }): Desktop {
  const { core, platform } = host;
  const operations = host.operations(options.caller);
  const rendererDir = path.join(platform.distDir, 'renderer');
  const developing = process.env.SHOWONCE_DEV === '1';
  const window = new AppWindow(platform.distDir, core.log);
  const opened = openedFiles();
  let quitting = false;
  let recordingIsOurs = false;
  const show = (destination?: Destination): void => {
    if (!quitting) window.show(destination);
  };

  core.asks.hasWindow = true;
  confineSession();
  serveApp(rendererDir, (id) => core.picture(id));
  forwardEvents(core.events, window);
  answerWindow(window, {
    ...operations,
    ...desktopHandlers(operations, window, platform.home),
    ...windowScheduleHandlers(operations, window),
    ...opened.handlers,
    ...core.describing.handlers(options.caller),
    listAsks: () => core.asks.list(),
    answerAsk: ({ id, answer }) => core.asks.answer(id, answer),
    allowRepeat: ({ id }) => core.repeats.allow(id),
    async startRecording(input) {
      const view = await operations.startRecording(input);
      recordingIsOurs = true;
      return view;
    },
    async resumeFlow(input) {
      const view = await operations.resumeFlow(input);
      recordingIsOurs = true;
      return view;
    },
  });
  core.events.on('recordingEnded', ({ flowId, resumed, renewed }) => {
    // After going on from a place in a flow, or recording only a sign-in, the window knows where to be.
    const stays = resumed !== undefined || renewed !== undefined;
    if (recordingIsOurs) show(stays ? undefined : flowId ? { screen: 'flow', flowId } : { screen: 'record' });
    recordingIsOurs = false;
  });

  nativeTheme.themeSource = core.settings().theme;
  core.events.on('settings', ({ theme }) => {
    nativeTheme.themeSource = theme;
  });
  core.events.on('describing', (view) => {
    // The model's browser may be covering the window.
    if (view?.question || view?.phase === 'offered' || view?.phase === 'halted') show();
  });
  noticeAsks(core.events, window, () => show());
  followLoginSetting(host);
  shrinkWhenQuiet(core);
  notifyOfBreaks(core, show);
  notifyOfSchedules(core, (flowId) => show({ screen: 'flow', flowId }));
  setupMenu(show, developing);
  setupContextMenu();
  onLanguageChange(core, () => {
    setupMenu(show, developing);
    void window.reload({ screen: 'settings' });
  });
  const removeTray = setupTray(core, platform.distDir, {
    show,
    async setPaused(value) {
      const result = await toResult(() => operations.setSetting({ key: 'paused', value }));
      if (!result.ok) core.log.error({ problem: result.problem }, 'could not pause or resume serving');
    },
  });

  app.on('activate', () => show());
  app.on('before-quit', async (event) => {
    event.preventDefault();
    if (quitting) return;
    quitting = true;
    await window.close();
    removeTray();
    await host.close('quit').catch((err: unknown) => core.log.error({ err }, 'the host did not close cleanly'));
    app.exit(0);
  });

  // Polled, because a build replaces the whole folder, which ends a watch on it.
  if (developing) {
    watchFile(path.join(rendererDir, 'index.html'), { interval: 300 }, ({ size }) => {
      if (size > 0) window.current?.webContents.reloadIgnoringCache();
    });
  }
  if (!options.hidden && !wasOpenedAtLogin()) show();
  void offerMoveToApplications(core.log);
  return {
    showWindow(files) {
      opened.add(files);
      show();
      if (files.length > 0) window.send('filesOpened', null);
    },
  };
}

/** Says why the app cannot start, when there is no host to show a window for. */
export async function showStartupProblem(problem: Problem): Promise<void> {
  await app.whenReady();
  await dialog.showMessageBox({
    type: 'error',
    title: 'ShowOnce cannot start',
    message: translate(problem.message),
    detail: translate(problem.advice),
    buttons: ['Quit'],
  });
}

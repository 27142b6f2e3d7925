/** The app spends most of its life in the tray, where it should hold little memory. */
import { Session } from 'node:inspector';
import { app } from 'electron';
import type { Core } from '../host/types';

const QUIET_MS = 10_000;

/** Must run before the app is ready. Chromium's helpers outlive the window, which is plain and loads only our own files. */
export function spareHelpers(): void {
  app.disableHardwareAcceleration();
  const features = [app.commandLine.getSwitchValue('enable-features'), 'NetworkServiceInProcess2'];
  app.commandLine.appendSwitch('enable-features', features.filter(Boolean).join());
}

/** The session opens no port. It is the supported way to ask V8 to give back all that it can. */
function collectGarbage(): void {
  const session = new Session();
  session.connect();
  session.post('HeapProfiler.collectGarbage', () => setImmediate(() => session.disconnect()));
}

/** An idle main process never shrinks its heap by itself. */
export function shrinkWhenQuiet(core: Core): void {
  const timer = setTimeout(() => (core.isBusy() ? timer.refresh() : collectGarbage()), QUIET_MS).unref();
  const stirred = (): unknown => timer.refresh();
  core.events.on('run', stirred).on('recordingEnded', stirred).on('serving', stirred);
  app.on('window-all-closed', stirred);
}

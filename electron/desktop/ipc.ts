import { ipcMain } from 'electron';
import type { BridgeEvents } from '../../renderer/bridge';
import { type Handlers, type HostEvents, windowOperations } from '../../shared/contract';
import { dispatch } from '../../shared/dispatch';
import type { Result } from '../../shared/problem';
import type { HostEmitter } from '../host/types';
import { CHANNELS } from './channels';
import { APP_URL } from './protocol';
import type { AppWindow } from './window';

const REFUSED: Result<never> = {
  ok: false,
  problem: { code: 'usage', message: 'Only ShowOnce’s own window can ask for this.' },
};

/** A record, so that the compiler notices an event that is not passed on. */
const FORWARDED: Record<keyof HostEvents, true> = {
  flowsChanged: true,
  settings: true,
  serving: true,
  recording: true,
  recordingEnded: true,
  run: true,
  batch: true,
  runRemoved: true,
  shortcut: true,
  schedules: true,
  health: true,
  asks: true,
  runPicture: true,
  describing: true,
  describingPicture: true,
  browserDownload: true,
};

/** The only way in from the window. */
export function answerWindow(window: AppWindow, handlers: Handlers<typeof windowOperations>): void {
  ipcMain.handle(CHANNELS.call, ({ senderFrame }, operation: unknown, input: unknown) => {
    const trusted = senderFrame === window.current?.webContents.mainFrame && senderFrame?.url.startsWith(APP_URL);
    return trusted ? dispatch(windowOperations, handlers, String(operation), input) : REFUSED;
  });
}

export function forwardEvents(events: HostEmitter, window: AppWindow): void {
  for (const name of Object.keys(FORWARDED) as (keyof HostEvents)[]) {
    events.on(name, (payload: BridgeEvents[typeof name]) => window.send(name, payload));
  }
}

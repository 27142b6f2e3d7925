import os from 'node:os';
import path from 'node:path';
import { app } from 'electron';
import type { RunningHost } from '../host/types';
import { setAutostart } from './autostart';

function setLoginItem(enabled: boolean, home: string): void {
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), '--hidden'];
  if (process.platform !== 'linux') {
    // macOS ignores the path and arguments. `wasOpenedAtLogin` stands in for `--hidden` there.
    app.setLoginItemSettings({ openAtLogin: enabled, path: process.execPath, args });
    return;
  }
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  // An AppImage runs from a new folder each time.
  setAutostart(enabled, home, [process.env.APPIMAGE ?? process.execPath, ...args, ...asRoot]);
}

/** Keeps the system's start-at-login entry in step with the setting, whoever changes it. */
export function followLoginSetting({ core, platform }: RunningHost): void {
  let enabled = core.settings().startAtLogin;
  const apply = (): void => {
    try {
      setLoginItem(enabled, platform.home);
    } catch (err) {
      core.log.error({ err }, 'could not change start at login');
    }
  };
  // Windows and macOS have one entry for the whole app, which merely opening another data folder must not remove.
  const ownsEntry = process.platform === 'linux' || platform.home === path.join(os.homedir(), '.showonce');
  if (enabled || ownsEntry) apply();
  core.events.on('settings', ({ startAtLogin }) => {
    if (startAtLogin === enabled) return;
    enabled = startAtLogin;
    apply();
  });
}

export function wasOpenedAtLogin(): boolean {
  return process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin;
}

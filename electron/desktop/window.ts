import path from 'node:path';
import { app, BrowserWindow, nativeTheme, screen } from 'electron';
import type { Logger } from 'pino';
import type { BridgeEvents, Destination } from '../../renderer/bridge';
import { CHANNELS } from './channels';
import { APP_URL } from './protocol';

const SIZE = { width: 1180, height: 800 };
const MIN_SIZE = { minWidth: 860, minHeight: 560 };
/** How long a window that has stopped answering may hold up its own closing. */
const SAVE_PATIENCE_MS = 3000;

/** The app's one window. It exists only while it is open, so the app in the tray holds no renderer. */
export class AppWindow {
  current: BrowserWindow | undefined;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly distDir: string,
    private readonly log: Logger,
  ) {}

  show(destination?: Destination): void {
    if (this.closing) {
      void this.closing.then(() => this.show(destination));
      return;
    }
    const window = this.current;
    if (!window) {
      this.load(this.create(), destination);
      return;
    }
    if (destination && window.webContents.isLoading()) {
      window.webContents.once('did-finish-load', () => this.send('show', destination));
    } else if (destination) {
      this.send('show', destination);
    }
    if (window.isMinimized()) window.restore();
    window.show();
    app.focus({ steal: true });
  }

  send<K extends keyof BridgeEvents>(event: K, payload: BridgeEvents[K]): void {
    this.current?.webContents.send(CHANNELS.event, event, payload);
  }

  /** Lets the window save what is being typed, then destroys it. */
  close(): Promise<void> {
    const window = this.current;
    if (!window) return Promise.resolve();
    this.closing ??= this.saved(window).then(() => {
      this.closing = undefined;
      this.current = undefined;
      if (!window.isDestroyed()) window.destroy();
    });
    return this.closing;
  }

  /** Lets the window save what is being typed, then loads it afresh. */
  async reload(destination: Destination): Promise<void> {
    const window = this.current;
    if (!window) return;
    await this.saved(window);
    if (!window.isDestroyed()) this.load(window, destination);
  }

  private saved(window: BrowserWindow): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, SAVE_PATIENCE_MS);
      window.webContents.ipc.once(CHANNELS.closing, () => {
        clearTimeout(timer);
        resolve();
      });
      window.webContents.send(CHANNELS.closing);
    });
  }

  private create(): BrowserWindow {
    const room = screen.getPrimaryDisplay().workAreaSize;
    const window = new BrowserWindow({
      width: Math.min(SIZE.width, room.width),
      height: Math.min(SIZE.height, room.height),
      ...MIN_SIZE,
      title: 'ShowOnce',
      icon: path.join(this.distDir, 'icons', 'icon.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#111113' : '#ffffff',
      autoHideMenuBar: true,
      webPreferences: {
        preload: path.join(this.distDir, 'electron', 'preload.js'),
        contextIsolation: true,
        sandbox: true,
        nodeIntegration: false,
        spellcheck: false,
      },
    });
    this.current = window;
    window.on('close', (event) => {
      event.preventDefault();
      void this.close();
    });
    window.on('closed', () => {
      if (this.current === window) this.current = undefined;
    });
    window.webContents.on('render-process-gone', (_event, { reason }) => {
      this.log.error({ reason }, 'the window’s process ended');
      if (reason === 'crashed' || reason === 'oom') this.load(window);
    });
    return window;
  }

  private load(window: BrowserWindow, destination?: Destination): void {
    const query = destination ? `?${new URLSearchParams(destination)}` : '';
    window.loadURL(APP_URL + query).catch((err: unknown) => this.log.warn({ err }, 'the window did not load'));
  }
}

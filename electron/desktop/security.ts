import { app, session } from 'electron';
import { APP_URL } from './protocol';

/** Web pages never load inside Electron: no navigation, no new windows, no embedded views. */
export function confineWebContents(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

/** The window gets no permissions and no network. */
export function confineSession(): void {
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.webRequest.onBeforeRequest(({ url, webContents }, answer) => {
    answer({ cancel: webContents !== undefined && !url.startsWith(APP_URL) && !url.startsWith('devtools:') });
  });
}

import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import type { Destination } from '../../renderer/bridge';

/** The application menu. On macOS, copy and paste work only through it. */
export function setupMenu(show: (destination: Destination) => void, developing: boolean): void {
  const mac = process.platform === 'darwin';
  const when = (wanted: boolean, ...items: MenuItemConstructorOptions[]): MenuItemConstructorOptions[] =>
    wanted ? items : [];
  const template: MenuItemConstructorOptions[] = [
    ...when(mac, { role: 'appMenu' }),
    {
      label: '&File',
      submenu: [
        { label: 'Record…', accelerator: 'CmdOrCtrl+N', click: () => show({ screen: 'record' }) },
        { label: 'Library', accelerator: 'CmdOrCtrl+L', click: () => show({ screen: 'library' }) },
        { label: 'Settings', accelerator: 'CmdOrCtrl+,', click: () => show({ screen: 'settings' }) },
        { type: 'separator' },
        { role: 'close', label: 'Close Window' },
        ...when(!mac, { role: 'quit', label: 'Quit ShowOnce', accelerator: 'Ctrl+Q' }),
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        { role: 'togglefullscreen' },
        ...when(developing, { type: 'separator' }, { role: 'reload' }, { role: 'toggleDevTools' }),
      ],
    },
    ...when(mac, { role: 'windowMenu' }),
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));

  app.on('browser-window-created', (_event, window) => {
    window.webContents.on('context-menu', (_click, { isEditable, selectionText }) => {
      if (!isEditable && !selectionText) return;
      Menu.buildFromTemplate([
        ...when(isEditable, { role: 'cut' }),
        { role: 'copy' },
        ...when(isEditable, { role: 'paste' }, { role: 'selectAll' }),
      ]).popup({ window });
    });
  });
}

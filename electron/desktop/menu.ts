import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import type { Destination } from '../../renderer/bridge';

const when = (wanted: boolean, ...items: MenuItemConstructorOptions[]): MenuItemConstructorOptions[] =>
  wanted ? items : [];

/** Electron's own labels are always English. */
const clipboardItems = (isEditable: boolean): MenuItemConstructorOptions[] => [
  ...when(isEditable, { role: 'cut', label: 'Cut' }),
  { role: 'copy', label: 'Copy' },
  ...when(isEditable, { role: 'paste', label: 'Paste' }, { role: 'selectAll', label: 'Select All' }),
];

/** The application menu. On macOS, copy and paste work only through it. */
export function setupMenu(show: (destination: Destination) => void, developing: boolean): void {
  const mac = process.platform === 'darwin';
  const template: MenuItemConstructorOptions[] = [
    ...when(mac, {
      role: 'appMenu',
      submenu: [
        { role: 'about', label: 'About ShowOnce' },
        { role: 'services', label: 'Services' },
        { type: 'separator' },
        { role: 'hide', label: 'Hide ShowOnce' },
        { role: 'hideOthers', label: 'Hide Others' },
        { role: 'unhide', label: 'Show All' },
        { type: 'separator' },
        { role: 'quit', label: 'Quit ShowOnce' },
      ],
    }),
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
    {
      label: '&Edit',
      submenu: [
        { role: 'undo', label: 'Undo' },
        { role: 'redo', label: 'Redo' },
        { type: 'separator' },
        ...clipboardItems(true),
      ],
    },
    {
      label: '&View',
      submenu: [
        { role: 'zoomIn', label: 'Zoom In' },
        { role: 'zoomOut', label: 'Zoom Out' },
        { role: 'resetZoom', label: 'Actual Size' },
        { role: 'togglefullscreen', label: 'Toggle Full Screen' },
        ...when(developing, { type: 'separator' }, { role: 'reload' }, { role: 'toggleDevTools' }),
      ],
    },
    ...when(mac, {
      role: 'windowMenu',
      label: 'Window',
      submenu: [
        { role: 'minimize', label: 'Minimize' },
        { role: 'zoom', label: 'Zoom' },
        { role: 'front', label: 'Bring All to Front' },
      ],
    }),
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}

export function setupContextMenu(): void {
  app.on('browser-window-created', (_event, window) => {
    window.webContents.on('context-menu', (_click, { isEditable, selectionText }) => {
      if (!isEditable && !selectionText) return;
      Menu.buildFromTemplate(clipboardItems(isEditable)).popup({ window });
    });
  });
}

import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type BrowserWindow, clipboard, dialog, shell } from 'electron';
import type { Handlers, hostOperations } from '../../shared/contract';
import type { desktopOperations } from '../../shared/operations/desktop';
import { AppError, messageOf } from '../../shared/problem';
import { readChosenFile } from './chosen-file';
import type { AppWindow } from './window';

const FLOW_FILES = { name: 'ShowOnce flows', extensions: ['json'] };

export function desktopHandlers(
  host: Handlers<typeof hostOperations>,
  window: AppWindow,
  home: string,
): Handlers<typeof desktopOperations> {
  const parent = (): BrowserWindow => {
    if (!window.current) throw new AppError('stopped', 'The window was closed.');
    return window.current;
  };
  return {
    async copyText({ text }) {
      await clipboard.writeText(text);
    },
    async importFlowFile() {
      const { filePaths } = await dialog.showOpenDialog(parent(), {
        title: 'Import a flow',
        properties: ['openFile'],
        filters: [FLOW_FILES, { name: 'All files', extensions: ['*'] }],
      });
      const [file] = filePaths;
      return file ? host.importFlow({ base64: (await readChosenFile(file)).toString('base64') }) : null;
    },
    async exportFlowFile({ id }) {
      const { name } = await host.getFlow({ id });
      const { canceled, filePath } = await dialog.showSaveDialog(parent(), {
        title: 'Export a flow',
        defaultPath: `${name}.flow.json`,
        filters: [FLOW_FILES],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      if (canceled || !filePath) return null;
      await writeFile(filePath, await host.exportFlow({ id })).catch((error: unknown) => {
        throw new AppError('usage', `“${path.basename(filePath)}” could not be saved there.`, {
          advice: 'Choose another folder.',
          details: messageOf(error),
        });
      });
      return filePath;
    },
    async showDataFolder() {
      const details = await shell.openPath(home);
      if (details) throw new AppError('internal', 'No program on this computer could open the folder.', { details });
    },
  };
}

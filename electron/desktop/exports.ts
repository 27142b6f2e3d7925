import { join } from 'node:path';
import { type BrowserWindow, dialog, type FileFilter } from 'electron';
import type { Handlers, hostOperations } from '../../shared/contract';
import type { windowExportOperations } from '../../shared/operations/exports';
import { serverName } from '../formats/mcp-server/folder';
import { toolNamesIn } from '../standalone/manifest';

type SaveAs = (title: string, name: string, kind: FileFilter, content: () => Promise<string>) => Promise<string | null>;

export function windowExportHandlers(
  host: Handlers<typeof hostOperations>,
  parent: () => BrowserWindow,
  saveAs: SaveAs,
): Handlers<typeof windowExportOperations> {
  return {
    async exportTestFile({ id }) {
      const { fileName, text } = await host.exportTest({ id });
      return saveAs('Save the test', fileName, { name: 'Playwright tests', extensions: ['ts'] }, async () => text);
    },
    async exportServerFolder({ ids }) {
      const { filePaths } = await dialog.showOpenDialog(parent(), {
        title: 'Choose where the server’s folder goes',
        properties: ['openDirectory', 'createDirectory'],
      });
      const [place] = filePaths;
      if (!place) return null;
      const flows = await Promise.all(ids.map((id) => host.getFlow({ id })));
      // Someone who picks an earlier export means to replace it.
      return host.exportServer({ ids, folder: toolNamesIn(place) ? place : join(place, serverName(flows)) });
    },
  };
}

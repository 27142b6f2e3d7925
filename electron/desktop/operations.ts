import { readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { app, type BrowserWindow, clipboard, dialog, type FileFilter, shell } from 'electron';
import type { Handlers, hostOperations } from '../../shared/contract';
import { FLOW_EXTENSION } from '../../shared/flow-type';
import type { clientOperations } from '../../shared/operations/clients';
import type { desktopOperations } from '../../shared/operations/desktop';
import type { windowExportOperations } from '../../shared/operations/exports';
import type { windowStorageOperations } from '../../shared/operations/storage';
import { AppError, messageOf } from '../../shared/problem';
import { filesOf, type RunFile, shownResults } from '../../shared/shown-results';
import { writeCsv } from '../formats/csv';
import { sheetOf } from '../formats/sheet';
import { writeXlsx } from '../formats/xlsx';
import { backupHandlers } from './backups';
import { readChosenFile } from './chosen-file';
import { clientHandlers } from './clients';
import { windowExportHandlers } from './exports';
import type { AppWindow } from './window';

const FLOW_FILES = { name: 'ShowOnce flows', extensions: [FLOW_EXTENSION, 'json'] };
const SHEET_FILES = { csv: 'CSV files', xlsx: 'Excel workbooks' };

export function desktopHandlers(
  host: Handlers<typeof hostOperations>,
  window: AppWindow,
  home: string,
): Handlers<
  typeof desktopOperations & typeof clientOperations & typeof windowStorageOperations & typeof windowExportOperations
> {
  const parent = (): BrowserWindow => {
    if (!window.current) throw new AppError('stopped', 'The window was closed.');
    return window.current;
  };
  const saveAs = async (
    title: string,
    defaultPath: string,
    filter: FileFilter,
    content: () => Promise<string | Buffer>,
  ): Promise<string | null> => {
    const { canceled, filePath } = await dialog.showSaveDialog(parent(), {
      title,
      defaultPath,
      filters: [filter],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (canceled || !filePath) return null;
    await writeFile(filePath, await content()).catch((error: unknown) => {
      throw new AppError('usage', `“${path.basename(filePath)}” could not be saved there.`, {
        advice: 'Close it if it is open in another program, or choose another folder.',
        details: messageOf(error),
      });
    });
    return filePath;
  };
  const runFile = async (wanted: { runId: string; result: string; row: number }): Promise<RunFile> => {
    const files = filesOf(await host.getRun({ id: wanted.runId }));
    const file = files.find(({ result, row }) => result === wanted.result && row === wanted.row);
    if (!file) throw new AppError('not_found', 'The run has no such file.');
    await stat(file.path).catch(() => {
      throw new AppError('not_found', `“${file.name}” has been moved or deleted since the run.`);
    });
    return file;
  };
  return {
    ...backupHandlers(host, parent, home),
    ...clientHandlers(host, saveAs, home),
    ...windowExportHandlers(host, parent, saveAs),
    async copyText({ text }) {
      await clipboard.writeText(text);
    },
    async chooseImportFile() {
      const { filePaths } = await dialog.showOpenDialog(parent(), {
        title: 'Import a flow',
        properties: ['openFile'],
        filters: [
          { name: 'Flows and Chrome recordings', extensions: ['showflow', 'json'] },
          { name: 'All files', extensions: ['*'] },
        ],
      });
      const [file] = filePaths;
      return file ? { name: path.basename(file), base64: (await readChosenFile(file)).toString('base64') } : null;
    },
    async exportFlowFile({ id }) {
      const { name } = await host.getFlow({ id });
      return saveAs('Export a flow', `${name}.${FLOW_EXTENSION}`, FLOW_FILES, async () => host.exportFlow({ id }));
    },
    async saveResult({ runId, result, format }) {
      const shown = shownResults(await host.getRun({ id: runId })).find(({ name }) => name === result);
      if (!shown) throw new AppError('not_found', 'The run has no such result.');
      const filter = { name: SHEET_FILES[format], extensions: [format] };
      return saveAs('Save the result', `${result}.${format}`, filter, async () =>
        format === 'csv' ? writeCsv(sheetOf(shown), app.getSystemLocale()) : writeXlsx(sheetOf(shown)),
      );
    },
    async saveBatch({ id, format, name }) {
      const filter = { name: SHEET_FILES[format], extensions: [format] };
      return saveAs(
        'Save the rows with their results',
        `${path.parse(name).name} results.${format}`,
        filter,
        async () => Buffer.from(await host.exportBatch({ id, format, locale: app.getSystemLocale() }), 'base64'),
      );
    },
    async showRunFile(wanted) {
      shell.showItemInFolder((await runFile(wanted)).path);
    },
    async getRunPicture(wanted) {
      const { path: file, isPicture } = await runFile(wanted);
      if (!isPicture) throw new AppError('not_found', 'The run has no such picture.');
      return readFile(file, 'base64');
    },
    async showDataFolder() {
      const details = await shell.openPath(home);
      if (details) throw new AppError('internal', 'No program on this computer could open the folder.', { details });
    },
  };
}

/** The system's dialogs for backups. */
import path from 'node:path';
import { app, type BrowserWindow, dialog, type FileFilter, type OpenDialogOptions } from 'electron';
import type { Handlers } from '../../shared/contract';
import { dateLocale, translate } from '../../shared/language/translate';
import type { storageOperations, windowStorageOperations } from '../../shared/operations/storage';
import type { Problem } from '../../shared/problem';
import { copiesFolder, listCopies } from '../library/copies';

const backups = (): FileFilter => ({ name: 'ShowOnce backups', extensions: ['showonce', 'sqlite'] });
const choosing = (): OpenDialogOptions => ({
  title: 'Restore a backup',
  buttonLabel: 'Restore',
  properties: ['openFile'],
  filters: [backups(), { name: 'All files', extensions: ['*'] }],
});

export function backupHandlers(
  host: Handlers<typeof storageOperations>,
  parent: () => BrowserWindow,
  home: string,
): Handlers<typeof windowStorageOperations> {
  return {
    async backUp() {
      const { canceled, filePath } = await dialog.showSaveDialog(parent(), {
        title: 'Back up ShowOnce',
        defaultPath: path.join(app.getPath('documents'), `ShowOnce ${new Date().toLocaleDateString('sv')}.showonce`),
        filters: [backups()],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled || !filePath ? null : host.backUp({ path: filePath });
    },
    async restoreBackup({ automatic }) {
      const defaultPath = automatic ? copiesFolder(home) : app.getPath('documents');
      const [file] = (await dialog.showOpenDialog(parent(), { ...choosing(), defaultPath })).filePaths;
      return file ? host.restoreBackup({ path: file }) : null;
    },
  };
}

/** For a library that is damaged: the backup that the person wants in its place, if any. */
export async function offerBackup(problem: Problem, home: string): Promise<string | undefined> {
  const [latest] = listCopies(home);
  const when = new Date(latest?.madeAt ?? 0).toLocaleString(dateLocale(), { dateStyle: 'medium', timeStyle: 'short' });
  const holds =
    latest?.kind === 'daily' ? 'flows, sign-ins and settings, but not the history' : 'library as it was then';
  const offer = latest
    ? `The latest automatic backup is from ${when}. It has your ${holds}.`
    : 'There is no automatic backup.';
  const buttons = [...(latest ? ['Restore that backup'] : []), 'Choose a backup…', 'Quit'];
  const { response } = await dialog.showMessageBox({
    type: 'error',
    title: 'ShowOnce cannot start',
    message: translate(problem.message),
    detail: `${offer} If you restore a backup, the damaged library is kept too.`,
    buttons,
    defaultId: 0,
    cancelId: buttons.length - 1,
  });
  if (response === buttons.length - 1) return undefined;
  if (latest && response === 0) return latest.path;
  const [file] = (await dialog.showOpenDialog({ ...choosing(), defaultPath: copiesFolder(home) })).filePaths;
  return file ?? offerBackup(problem, home);
}

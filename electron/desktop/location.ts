import { app, dialog } from 'electron';
import type { Logger } from 'pino';
import { locationWarning } from '../install/launch-command';

/** macOS runs a downloaded app from a random folder until it is moved. After a move, the app starts again. */
export async function offerMoveToApplications(log: Logger): Promise<void> {
  if (!app.isPackaged || !locationWarning()) return;
  const { response } = await dialog.showMessageBox({
    type: 'question',
    message: 'Move ShowOnce to Applications?',
    detail: 'It is running from a temporary place, where AI apps cannot connect to it.',
    buttons: ['Move to Applications', 'Not now'],
    defaultId: 0,
    cancelId: 1,
  });
  try {
    if (response === 0) app.moveToApplicationsFolder();
  } catch (err) {
    log.error({ err }, 'could not move to Applications');
    dialog.showErrorBox('ShowOnce could not be moved.', 'Quit it, and drag it to Applications in Finder.');
  }
}

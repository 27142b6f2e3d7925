/** The desktop's part in schedules: their folders, and a notification when one goes wrong. */
import { dialog, Notification, shell } from 'electron';
import type { Handlers, hostOperations } from '../../shared/contract';
import { translate } from '../../shared/language/translate';
import type { windowScheduleOperations } from '../../shared/operations/schedules';
import { AppError } from '../../shared/problem';
import { requireFolder } from '../host/schedules/saving';
import type { Core } from '../host/types';
import type { AppWindow } from './window';

export function windowScheduleHandlers(
  host: Handlers<typeof hostOperations>,
  window: AppWindow,
): Handlers<typeof windowScheduleOperations> {
  return {
    async chooseScheduleFolder() {
      if (!window.current) return null;
      const { filePaths } = await dialog.showOpenDialog(window.current, {
        title: 'Choose a folder for the results',
        properties: ['openDirectory', 'createDirectory'],
      });
      return filePaths[0] ?? null;
    },
    async showScheduleFolder({ id }) {
      const folder = (await host.listSchedules({})).find((schedule) => schedule.id === id)?.folder ?? '';
      requireFolder(folder);
      const details = await shell.openPath(folder);
      if (details) throw new AppError('internal', 'No program on this computer could open the folder.', { details });
    },
  };
}

export function notifyOfSchedules({ events }: Core, showFlow: (flowId: string) => void): void {
  // Held, because one that is collected no longer answers a click.
  const shown = new Map<string, Notification>();
  events.on('schedules', ({ flowId, trouble }) => {
    if (!trouble || !Notification.isSupported()) return;
    const notification = new Notification({
      title: `The schedule of “${trouble.title}” needs a look`,
      body: translate(trouble.problem.message),
    });
    notification.on('click', () => showFlow(flowId));
    shown.get(flowId)?.close();
    shown.set(flowId, notification);
    notification.show();
  });
}

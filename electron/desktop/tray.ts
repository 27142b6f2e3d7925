import path from 'node:path';
import { app, Menu, Tray } from 'electron';
import type { Destination } from '../../renderer/bridge';
import { wordsOf } from '../../shared/asks';
import { translate } from '../../shared/language/translate';
import type { Core } from '../host/types';
import { brokenToolItems } from './broken-tools';

const LISTED_ASKS = 5;

interface TrayActions {
  show(destination?: Destination): void;
  setPaused(paused: boolean): void;
}

function statusOf(core: Core): string {
  const waiting = core.asks.list().length;
  if (waiting > 0) return waiting === 1 ? 'A run is waiting for you' : `${waiting} runs are waiting for you`;
  if (core.settings().paused) return 'Serving is paused';
  const count = core.publishedFlows().length;
  return count === 0 ? 'No tools published' : `Serving ${count} ${count === 1 ? 'tool' : 'tools'}`;
}

/** Returns the function that removes the icon. */
export function setupTray(core: Core, distDir: string, actions: TrayActions): () => void {
  const mac = process.platform === 'darwin';
  const tray = new Tray(path.join(distDir, 'icons', mac ? 'trayTemplate.png' : 'tray.png'));
  // Linux shows a change only when the whole menu is set again.
  const refresh = (): void => {
    const broken = brokenToolItems(core, actions.show);
    const status = statusOf(core) + (broken.count > 0 ? `, ${broken.count} broken` : '');
    const { paused } = core.settings();
    tray.setToolTip(`ShowOnce: ${status}`);
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: status, enabled: false },
        ...broken.items,
        ...core.asks
          .list()
          .slice(0, LISTED_ASKS)
          .map((ask) => ({
            label: translate(wordsOf(ask).heading).replaceAll('&', '&&'),
            click: () => actions.show(),
          })),
        { type: 'separator' },
        { label: 'Open', click: () => actions.show() },
        { label: 'Record', click: () => actions.show({ screen: 'record' }) },
        { label: 'Pause serving', type: 'checkbox', checked: paused, click: () => actions.setPaused(!paused) },
        { type: 'separator' },
        { label: 'Quit', click: () => app.quit() },
      ]),
    );
  };
  refresh();
  core.events.on('flowsChanged', refresh).on('settings', refresh).on('health', refresh).on('asks', refresh);
  if (!mac) tray.on('click', () => actions.show());
  return () => {
    core.events.off('flowsChanged', refresh).off('settings', refresh).off('health', refresh).off('asks', refresh);
    tray.destroy();
  };
}

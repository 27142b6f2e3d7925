/** Tells of broken tools while the window is closed: in the tray, and once by a notification. */
import { type MenuItemConstructorOptions, Notification } from 'electron';
import type { Destination } from '../../renderer/bridge';
import { TROUBLE_WORDS } from '../../shared/health';
import { labelled, translate } from '../../shared/language/translate';
import type { Core } from '../host/types';

const MOST_IN_TRAY = 5;
const TITLE_CHARS = 40;

type Show = (destination: Destination) => void;

export function brokenToolItems(core: Core, show: Show): { count: number; items: MenuItemConstructorOptions[] } {
  const broken = core.health
    .listFlows()
    .flatMap(({ id, title, health }) =>
      health?.trouble?.broken ? { flowId: id, title, trouble: health.trouble } : [],
    );
  const items: MenuItemConstructorOptions[] = broken.slice(0, MOST_IN_TRAY).map(({ flowId, title, trouble }) => {
    const name = title.length > TITLE_CHARS ? `${title.slice(0, TITLE_CHARS)}…` : title;
    // A single ampersand marks a menu's access key.
    const label = labelled(`⚠ ${name.replaceAll('&', '&&')}`, translate(TROUBLE_WORDS[trouble.cause]));
    return { label, click: () => show({ screen: 'flow', flowId }) };
  });
  if (broken.length > items.length)
    items.push({ label: `…and ${broken.length - items.length} more`, click: () => show({ screen: 'library' }) });
  return { count: broken.length, items };
}

export function notifyOfBreaks(core: Core, show: Show): void {
  // Held, because one that is collected no longer answers a click.
  const shown = new Map<string, Notification>();
  core.events.on('health', ({ flowId, broke }) => {
    if (!broke || !Notification.isSupported()) return;
    const notification = new Notification({
      title: `“${broke.title}” has stopped working`,
      body: `${TROUBLE_WORDS[broke.trouble.cause]}. Open ShowOnce to see what to do.`,
    });
    notification.on('click', () => show({ screen: 'flow', flowId }));
    shown.get(flowId)?.close();
    shown.set(flowId, notification);
    notification.show();
  });
}

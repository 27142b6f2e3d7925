import { Notification } from 'electron';
import { wordsOf } from '../../shared/asks';
import { translate } from '../../shared/language/translate';
import type { HostEmitter } from '../host/types';
import type { AppWindow } from './window';

/** Tells the person of each new ask while they are elsewhere. A notice only opens the window, and never answers. */
export function noticeAsks(events: HostEmitter, window: AppWindow, show: () => void): void {
  const seen = new Map<string, Notification | undefined>();
  events.on('asks', (asks) => {
    for (const [id, notice] of seen) {
      if (asks.some((ask) => ask.id === id)) continue;
      notice?.close();
      seen.delete(id);
    }
    if (asks.length === 0) window.current?.flashFrame(false);
    for (const ask of asks.filter(({ id }) => !seen.has(id))) {
      seen.set(ask.id, undefined);
      if (window.current?.isFocused()) continue;
      window.current?.flashFrame(true);
      if (!Notification.isSupported()) {
        if (!window.current?.isVisible()) show();
        continue;
      }
      const { heading, text } = wordsOf(ask);
      const notice = new Notification({ title: translate(heading), body: translate(text), timeoutType: 'never' }).on(
        'click',
        show,
      );
      seen.set(ask.id, notice);
      notice.show();
    }
  });
}

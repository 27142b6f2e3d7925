import { onTrusted } from './reporter';

/**
 * Keeps keys from the page and from the rest of capture. They still type, unless `onDown` prevents it.
 * A key stays ours until it is let go, even if it has closed whatever it was pressed in.
 */
export function takeKeys(isOurs: (event: KeyboardEvent) => boolean, onDown: (event: KeyboardEvent) => void): void {
  const held = new Set<string>();
  for (const type of ['keydown', 'keypress', 'keyup'] as const) {
    onTrusted(type, (event) => {
      const isOursNow = isOurs(event);
      if (type === 'keydown' && !event.repeat) held[isOursNow ? 'add' : 'delete'](event.code);
      if (!isOursNow && !held.has(event.code)) return;
      if (type === 'keyup') held.delete(event.code);
      event.stopImmediatePropagation();
      if (!isOursNow) event.preventDefault();
      else if (type === 'keydown') onDown(event);
    });
  }
}

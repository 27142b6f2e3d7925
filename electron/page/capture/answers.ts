/** Reports what the page shows before a gesture and what it says after it, in case the gesture changes something. */
import { LineWatcher } from '../lines';
import { onTrusted, type Reporter } from './reporter';

const LISTEN_MS = 15_000;

/** Returns a function that reports at once what is still being gathered. */
export function captureAnswers(reporter: Reporter): () => void {
  const watcher = new LineWatcher((lines) => reporter.send({ type: 'lines', lines, origin, when: 'after' }));
  let timer: ReturnType<typeof setTimeout> | undefined;
  const listen = (when: 'before' | 'loaded'): void => {
    reporter.send({ type: 'lines', lines: watcher.start(), origin, when });
    clearTimeout(timer);
    timer = setTimeout(() => watcher.stop(), LISTEN_MS);
  };
  onTrusted('pointerdown', ({ altKey }) => altKey || listen('before'));
  onTrusted('keydown', ({ key }) => key === 'Enter' && listen('before'));
  addEventListener('DOMContentLoaded', () => listen('loaded'), { once: true, capture: true });
  addEventListener('pagehide', () => watcher.flush());
  return () => watcher.flush();
}

/** What the page says in answer to a change. */
import { queryAll } from '../dom';
import { type Line, LineWatcher, pageLines } from '../lines';

export interface Heard {
  origin: string;
  lines: Line[];
}

let passing: Line[] = [];
const watcher = new LineWatcher((lines) => passing.push(...lines));

/** Call before the action. Gives what shows now. */
export function listen(): Heard {
  const lines = watcher.start();
  passing = [];
  return { origin, lines };
}

/** What shows now, and what has come and gone since `listen`. */
export function heard(): Heard {
  watcher.flush();
  return { origin, lines: [...pageLines(), ...passing] };
}

export function stopListening(): void {
  watcher.stop();
}

/** All of the page's text, whether or not it shows. */
export function pageText(): string {
  return [
    document.title,
    ...queryAll('*').flatMap(({ shadowRoot }) => shadowRoot?.textContent ?? []),
    document.body?.textContent,
  ]
    .join(' ')
    .slice(0, 2_000_000);
}

/** Flow files that the system, or a person at a terminal, asks the app to open. */
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FLOW_EXTENSION } from '../../shared/flow-type';

/** JSON too, for "Open with" on an older flow file or a Chrome recording. */
const ENDING = new RegExp(`\\.(${FLOW_EXTENSION}|json)$`, 'i');

function pathOf(word: string): string {
  try {
    // An AppImage's desktop entry passes addresses.
    return word.startsWith('file://') ? fileURLToPath(word) : resolve(word);
  } catch {
    // An address on another computer is then reported like any file that cannot be read.
    return word;
  }
}

/** As absolute paths, since they may go to an app that was started in another folder. */
export function flowFilesIn(words: string[]): string[] {
  return words.filter((word) => !word.startsWith('-') && ENDING.test(word)).map(pathOf);
}

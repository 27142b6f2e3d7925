import { basename } from 'node:path';
import type { Handlers } from '../../shared/contract';
import type { openedFileOperations } from '../../shared/operations/opened-files';
import { toResult } from '../../shared/problem';
import { readChosenFile } from './chosen-file';

/** Files wait here until the window asks, so none is lost while it loads. The window never names a path. */
export function openedFiles(): { add(files: string[]): void; handlers: Handlers<typeof openedFileOperations> } {
  const waiting: string[] = [];
  const read = (file: string) =>
    toResult(async () => ({ name: basename(file), base64: (await readChosenFile(file)).toString('base64') }));
  return {
    add: (files) => waiting.push(...files),
    handlers: { takeOpenedFiles: () => Promise.all([...new Set(waiting.splice(0))].map(read)) },
  };
}

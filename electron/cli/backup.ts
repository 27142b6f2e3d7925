import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { restoredText } from '../../shared/operations/storage';
import { AppError } from '../../shared/problem';
import { homeOf } from '../host/process/home';
import { reachHost, withHost } from './connect';
import { tell } from './terminal';

/** The host has another working folder. A link is followed, so that it is not replaced by a file. */
function wholePath(file: string): string {
  if (file === '') throw new AppError('usage', 'The file’s name is empty.');
  try {
    return realpathSync(file);
  } catch {
    return resolve(file);
  }
}

export async function backup(file: string): Promise<void> {
  const path = wholePath(file);
  await withHost((host) => host.call('backUp', { path }));
  tell(`Wrote ${path}.`);
}

export async function restore(file: string): Promise<void> {
  const path = wholePath(file);
  let isRescue = false;
  const host = await reachHost('command', process.env).catch((error: unknown) => {
    if (!(error instanceof AppError) || !['damaged', 'newer'].includes(error.problem.code)) throw error;
    isRescue = true;
    return reachHost('command', process.env, path);
  });
  try {
    const restored = await (isRescue ? host.call('getContents', undefined) : host.call('restoreBackup', { path }));
    tell(restoredText(restored));
    tell(`The library that it replaced is kept in ${restored.keptAt ?? resolve(homeOf(process.env), 'backups')}.`);
  } finally {
    host.channel.end();
  }
}

/** The files that commands read and write. */
import { createReadStream, existsSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { AppError } from '../../shared/problem';
import { errorCode, fileFault, writeWhole } from '../host/process/home';

export async function readUpTo(path: string, mostBytes: number, tooLarge: string): Promise<Buffer> {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new AppError('not_found', `${path} is a folder, not a file.`);
    // A pipe has no size to check beforehand.
    const bytes = stats.size > mostBytes ? undefined : await buffer(createReadStream(path, { end: mostBytes }));
    if (!bytes || bytes.length > mostBytes) throw new AppError('damaged', tooLarge);
    return bytes;
  } catch (error) {
    if (error instanceof AppError) throw error;
    if (errorCode(error) === 'ENOENT') throw new AppError('not_found', `The file ${path} does not exist.`);
    throw new AppError('not_found', `${path} cannot be read: ${fileFault(error)}.`);
  }
}

export function writeOut(path: string, data: string | Buffer): void {
  try {
    if (!existsSync(path)) writeWhole(path, data, 0o666);
    else if (statSync(path).isFile()) writeWhole(realpathSync(path), data, statSync(path).mode);
    // A device or a pipe must be written to, never replaced.
    else writeFileSync(path, data);
  } catch (error) {
    throw new AppError('not_found', `${path} cannot be written: ${fileFault(error)}.`);
  }
}

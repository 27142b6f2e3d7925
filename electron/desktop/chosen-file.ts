import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { LIMITS } from '../../shared/limits';
import { AppError, messageOf } from '../../shared/problem';

/** The bytes of the file that was chosen for import. One that is too large is refused unread. */
export async function readChosenFile(file: string): Promise<Buffer> {
  const name = path.basename(file);
  const unreadable = (error: unknown): never => {
    throw new AppError('usage', `“${name}” could not be read.`, {
      advice: 'Check that it is still there and that you may open it.',
      details: messageOf(error),
    });
  };
  const facts = await stat(file).catch(unreadable);
  if (!facts.isFile()) throw new AppError('usage', `“${name}” is not a file.`);
  if (facts.size > LIMITS.flowFileBytes) {
    throw new AppError('usage', `“${name}” is larger than ${LIMITS.flowFileBytes / 1e6} MB, the most a flow can be.`);
  }
  return readFile(file).catch(unreadable);
}

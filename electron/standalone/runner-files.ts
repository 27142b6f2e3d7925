/** What an exported server needs beside its own file, and a copy of its folder may lack. @english-only */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { AppError } from '../../shared/problem';

/** All but the recorder's. */
export const PAGE_SCRIPTS = ['agent', 'engine', 'timers'].map((name) => `page/${name}.js`);

export function requireRunnerFiles(folder: string): void {
  const lost = PAGE_SCRIPTS.map((script) => join(folder, script)).find((file) => !existsSync(file));
  if (lost) throw new AppError('damaged', `${lost} is missing.`, { advice: 'Export the server again.' });
  try {
    createRequire(join(folder, 'package.json')).resolve('playwright-core');
  } catch {
    throw new AppError('damaged', 'This server’s package playwright-core is missing.', {
      advice: `Run “npm install” in ${folder}, and restart the server.`,
    });
  }
}

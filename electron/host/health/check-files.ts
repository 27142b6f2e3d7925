import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Run } from '../../../shared/run';

/** Nobody asked for what a check downloads, and it would come again with every check. Each file has a folder of its own. */
export function removeCheckFiles({ result = {}, resultFacts }: Run, home: string): void {
  for (const { name, kind } of resultFacts?.specs ?? []) {
    const files = kind === 'files' || kind === 'pictures' ? result[name] : undefined;
    for (const { path } of Array.isArray(files) ? files : []) {
      const folder = dirname(String(path));
      if (dirname(folder) === join(home, 'downloads')) rmSync(folder, { recursive: true, force: true });
    }
  }
}

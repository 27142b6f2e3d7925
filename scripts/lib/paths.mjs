import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout. */
export const root = join(fileURLToPath(import.meta.url), '..', '..', '..');
export const distDir = join(root, 'dist');
/** What set-up remembers between runs. */
export const runtimeDir = join(root, '.runtime');

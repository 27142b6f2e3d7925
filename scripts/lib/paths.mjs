import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout, or the package that npm installed. */
export const root = join(fileURLToPath(import.meta.url), '..', '..', '..');
export const distDir = join(root, 'dist');
/** npm never packs the lock file. */
export const isCheckout = existsSync(join(root, 'package-lock.json'));
/** What set-up remembers between runs. An update replaces an installed package's folder, and root may own it. */
export const runtimeDir = isCheckout ? join(root, '.runtime') : join(homedir(), '.showonce-runtime');

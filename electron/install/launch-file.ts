/** What the scripts that start ShowOnce for a client rely on. @english-only */
import { join } from 'node:path';

/** Where each host notes the command that starts its relay. Installed bundles read it, so its name and form are fixed. */
export const launchFile = (home: string): string => join(home, 'launch.json');

export const GONE = 'ShowOnce was moved or removed. Install it if need be and open it once, then restart this app.';

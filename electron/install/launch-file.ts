import { join } from 'node:path';

/** Where each host notes the command that starts its relay. Installed bundles read it, so its name and form are fixed. */
export const launchFile = (home: string): string => join(home, 'launch.json');

/** Imported first. Electron meets an error in a loading module with a dialog, and a headless host would wait on it for ever. */
import { writeSync } from 'node:fs';
import { messageOf } from '../../../shared/problem';
import { fromArguments, problemLine } from './start-options';

function report(error: unknown): void {
  const message = 'ShowOnce could not load its own files.';
  const advice = 'Install it again, or run “npm run build” in a checkout.';
  writeSync(2, problemLine({ code: 'internal', message, advice, details: messageOf(error) }));
  process.exit(1);
}

if (fromArguments(process.argv).mode !== 'desktop') process.on('uncaughtException', report);

export function finishedLoading(): void {
  process.off('uncaughtException', report);
}

import { join } from 'node:path';
import { type Logger, pino } from 'pino';
import { createStream } from 'rotating-file-stream';

export interface HostLog {
  log: Logger;
  close(): Promise<void>;
}

/** JSON lines in logs/showonce.log, with five older files of 5 MB. Only the holder of the lock may open it. */
export function openLog(home: string): HostLog {
  const file = createStream('showonce.log', { path: join(home, 'logs'), size: '5M', rotate: 5, mode: 0o600 });
  // A log that cannot be written, as on a full disk, must not end the app.
  file.on('error', () => {});
  const write = (line: string): void => {
    if (file.writable) file.write(line);
  };
  return {
    log: pino({ base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime }, { write }),
    close: () => new Promise((resolve) => (file.writable ? file.end(resolve) : resolve())),
  };
}

import { join } from 'node:path';
import { type Logger, pino } from 'pino';
import { createStream, type RotatingFileStream } from 'rotating-file-stream';

const REOPEN_MS = 1000;

export interface HostLog {
  log: Logger;
  close(): Promise<void>;
}

/** JSON lines in logs/showonce.log, with five older files of 5 MB. Only the holder of the lock may open it. */
export function openLog(home: string): HostLog {
  let file: RotatingFileStream | undefined;
  let reopenAt = 0;
  const open = (): RotatingFileStream => {
    const stream = createStream('showonce.log', { path: join(home, 'logs'), size: '5M', rotate: 5, mode: 0o600 });
    // A log that cannot be written, as on a full disk, must not end the app. A later line tries again.
    stream.on('error', () => {
      if (file !== stream) return;
      file = undefined;
      reopenAt = performance.now() + REOPEN_MS;
      stream.destroy();
    });
    return stream;
  };
  const write = (line: string): void => {
    if (performance.now() < reopenAt) return;
    file ??= open();
    if (file.writable) file.write(line);
  };
  const close = (): Promise<void> =>
    new Promise((resolve) => {
      reopenAt = Infinity;
      if (file?.writable) file.once('error', () => resolve()).end(resolve);
      else resolve();
    });
  return { log: pino({ base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime }, { write }), close };
}

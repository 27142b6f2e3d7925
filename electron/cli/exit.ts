import { errorCode, fileFault } from '../host/process/home';
import { tell } from './terminal';

export const EXIT = { done: 0, failed: 1, usage: 2 };

/** Writes to a pipe are asynchronous, and exiting drops the ones that wait. */
function flushed(stream: NodeJS.WriteStream): Promise<void> {
  return new Promise((resolve) => stream.write('', (error) => (error ? setImmediate(resolve) : resolve())));
}

/** Ends the process with the command's exit code, once its output is written. */
export function exitAfter(command: Promise<number>): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error) => {
    // A reader such as `head` may leave early.
    if (errorCode(error) === 'EPIPE') return;
    tell(`The output could not be written: ${fileFault(error)}.`);
    process.exit(EXIT.failed);
  });
  void command.then(async (code) => {
    await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
    process.exit(code);
  });
}

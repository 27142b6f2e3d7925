import { z } from 'zod';

export const ProblemCode = z.enum([
  /** The request itself is wrong: arguments, names, addresses, settings. The command line exits with 2. */
  'usage',
  'not_found',
  'duplicate',
  'damaged',
  'newer',
  'disk_full',
  'busy',
  'no_browser',
  'no_display',
  'browser',
  'locked',
  'site_down',
  'site_error',
  'off_site',
  'sign_in',
  'target_missing',
  'target_ambiguous',
  'value_refused',
  'no_effect',
  /** A dialog that ShowOnce must not answer is in the way. */
  'covered',
  /** A check that the user added. */
  'check',
  /** A stop that the user added. The message is theirs. */
  'stop_step',
  'timeout',
  'stopped',
  'internal',
]);
export type ProblemCode = z.infer<typeof ProblemCode>;

/** A failure as plain data, so that it survives IPC, sockets and the library. */
export interface Problem {
  code: ProblemCode;
  /** One or two plain sentences that name the cause. */
  message: string;
  /** What to do next. */
  advice?: string;
  /** Technical text, shown only under "Details". */
  details?: string;
  stepId?: string;
  /** The site that the run was stopped from going to, which the user can allow. */
  site?: string;
  /** Set if the cause may pass by itself: how long the site asks to be left alone, or 0. */
  retryAfterMs?: number;
  /** The HTTP status that the site answered with. */
  status?: number;
  /** Where the code leaves it open: the step's element, the values that were given, or this computer. */
  blames?: 'element' | 'values' | 'computer';
}

export type Result<T> = { ok: true; value: T } | { ok: false; problem: Problem };

export class AppError extends Error {
  readonly problem: Problem;

  constructor(code: ProblemCode, message: string, rest: Omit<Problem, 'code' | 'message'> = {}) {
    super(message);
    this.problem = { ...rest, code, message };
  }

  static from({ code, message, ...rest }: Problem): AppError {
    return new AppError(code, message, rest);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isDiskFull(error: unknown): boolean {
  if (error instanceof AppError) return error.problem.code === 'disk_full';
  // SQLite has a code of its own for a full disk when it first opens a file.
  if (error instanceof Error && 'code' in error && error.code === 'SQLITE_IOERR_SHMSIZE') return true;
  return /ENOSPC|EDQUOT|disk is full|No space left on device/.test(messageOf(error));
}

export function diskFull(details?: string): AppError {
  return new AppError('disk_full', 'The disk is full.', { advice: 'Free some space and try again.', details });
}

export function toProblem(error: unknown): Problem {
  if (error instanceof AppError) return error.problem;
  const details = messageOf(error);
  if (isDiskFull(error)) return diskFull(details).problem;
  if (details.includes('database disk image is malformed')) {
    const advice = 'Restore a backup in Settings, or with “showonce restore FILE”.';
    return { code: 'damaged', message: 'The library is damaged.', advice, details };
  }
  if (details.includes('attempt to write a readonly database')) {
    const message = 'The library cannot be changed now: a backup is being restored, or its disk is read-only.';
    return { code: 'busy', message, advice: 'Try again in a moment.', details };
  }
  return {
    code: 'internal',
    message: 'Something went wrong inside ShowOnce.',
    advice: 'Try again. If it keeps happening, the log in the data folder says more.',
    details,
  };
}

/** The problem as one paragraph, for a terminal or a model. */
export function problemText({ message, advice }: Problem): string {
  if (advice && message.endsWith('。')) return message + advice;
  // A user's own message may lack its full stop.
  return advice ? `${message}${/[\p{L}\d]$/u.test(message) ? '.' : ''} ${advice}` : message;
}

export async function toResult<T>(work: () => T | Promise<T>): Promise<Result<T>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, problem: toProblem(error) };
  }
}

export function unwrap<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  throw AppError.from(result.problem);
}

/** What a command tells the Electron process that it starts, and how that process reports a failed start. */
import { z } from 'zod';
import { type Problem, ProblemCode } from '../../../shared/problem';
import { flowFilesIn } from '../../install/opened-files';

export const HostMode = z.enum(['desktop', 'serve', 'on-demand']);
export type HostMode = z.infer<typeof HostMode>;

export interface StartOptions {
  mode: HostMode;
  /** Start in the tray, with no window. */
  hidden?: boolean;
  /** In place of the `port` setting. */
  port?: number;
  /** In place of 127.0.0.1. */
  host?: string;
  allowedHosts?: string[];
  /** Lets a command tell the host that it started from any other. */
  startId?: string;
  /** A backup to put in the place of a library that cannot be opened. */
  restore?: string;
  /** Flow files to show in the import preview, as absolute paths. */
  files?: string[];
}

/**
 * Saves memory on Linux, and is read before any of our code runs. GTK would load a graphics driver for the tray icon and
 * file dialogs, and a process would stand by only to start the graphics process.
 */
export const SPARING = { variables: { GDK_GL: 'disable' }, switches: ['--no-unsandboxed-zygote'] };

export function toArguments({
  mode,
  hidden,
  port,
  host,
  allowedHosts,
  startId,
  restore,
  files = [],
}: StartOptions): string[] {
  return [
    `--host-mode=${mode}`,
    ...(hidden ? ['--hidden'] : []),
    ...(port === undefined ? [] : [`--host-port=${port}`]),
    ...(host ? [`--listen-on=${host}`] : []),
    ...(allowedHosts ? [`--own-names=${allowedHosts.join(',')}`] : []),
    ...(startId ? [`--start-id=${startId}`] : []),
    ...(restore ? [`--restore-from=${restore}`] : []),
    ...files,
  ];
}

/** Skips what it does not know: Chromium's switches arrive in the same list. */
export function fromArguments(argv: string[]): StartOptions {
  const value = (name: string): string | undefined =>
    argv.find((argument) => argument.startsWith(`--${name}=`))?.slice(name.length + 3);
  const port = value('host-port');
  return {
    mode: HostMode.catch('desktop').parse(value('host-mode')),
    hidden: argv.includes('--hidden'),
    port: port === undefined ? undefined : Number(port),
    host: value('listen-on'),
    allowedHosts: value('own-names')?.split(','),
    startId: value('start-id'),
    restore: value('restore-from'),
    files: flowFilesIn(argv.slice(1)),
  };
}

const PROBLEM_MARK = 'showonce-problem ';
const ReportedProblem = z.object({
  code: ProblemCode,
  message: z.string(),
  advice: z.string().optional(),
  details: z.string().optional(),
});

/** A line for stderr that can be found among Chromium's own. */
export function problemLine(problem: Problem): string {
  return `\n${PROBLEM_MARK}${JSON.stringify(problem)}\n`;
}

export function problemIn(stderr: string): Problem | undefined {
  const line = stderr.split('\n').find((text) => text.startsWith(PROBLEM_MARK));
  try {
    return line ? ReportedProblem.parse(JSON.parse(line.slice(PROBLEM_MARK.length))) : undefined;
  } catch {
    return undefined;
  }
}

/** A report to send to somebody else. It is made of chosen facts only, so there is nothing secret to miss. @english-only */
import { readFileSync } from 'node:fs';
import { homedir, release } from 'node:os';
import { join, resolve, sep } from 'node:path';
import { z } from 'zod';
import { version } from '../../package.json';
import type { Finding } from '../../shared/operations/clients';
import { isPrivate } from '../host/process/environment';
import { redactorFor } from '../redact';

const LOG_LINES = 20;
const WARNING_LEVEL = 40;
const MARKS: Record<Finding['state'], string> = { ok: 'ok', note: '-', warning: 'warning', failed: 'FAILED' };

/** Of an error, only its kind: its message and stack can quote a page or a value. */
const LogLine = z.object({
  level: z.number().min(WARNING_LEVEL),
  time: z.iso.datetime(),
  msg: z.string(),
  err: z
    .object({ type: z.string().regex(/^\w{1,40}$/), message: z.string() })
    .optional()
    .catch(undefined),
});

function recentTrouble(home: string): string[] {
  let lines: string[] = [];
  try {
    lines = readFileSync(join(home, 'logs', 'showonce.log'), 'utf8').split('\n');
  } catch {
    // ShowOnce has never started here.
  }
  const described = lines.flatMap((line) => {
    try {
      const { time, msg, err } = LogLine.parse(/^\{"level":[4-6]0/.test(line) ? JSON.parse(line) : undefined);
      // A line that was logged with no words of its own takes the error's.
      return [`${time}  ${msg === err?.message ? 'error' : msg}${err ? ` (${err.type})` : ''}`];
    } catch {
      return [];
    }
  });
  return described.slice(-LOG_LINES);
}

export function findingLines(findings: Finding[], say = (text: string): string => text): string[] {
  return findings.map(({ state, title, text, advice }) =>
    `${MARKS[state].padEnd(8)} ${say(title)}: ${say(text)} ${say(advice ?? '')}`.trimEnd(),
  );
}

export function reportOf(findings: Finding[], home: string, env = process.env): string {
  const set = Object.keys(env).filter((name) => env[name] && (isPrivate(name) || /^(https?|all)_proxy$/i.test(name)));
  const trouble = recentTrouble(home);
  const { electron, node } = process.versions;
  const lines = [
    `ShowOnce ${version}, ${new Date().toISOString()}`,
    `${process.platform} ${release()} ${process.arch}, ${electron ? `Electron ${electron}` : `Node ${node}`}`,
    `Installed in ${resolve(__dirname, '..', '..')}`,
    `Variables that are set: ${[...new Set(set.map((name) => name.replace(/(?<=^SHOWONCE_SECRET_).*/s, '*')))].join(', ') || 'none'}`,
    '',
    ...findingLines(findings),
    '',
    'Latest warnings and errors in the log:',
    ...(trouble.length > 0 ? trouble : ['none']),
  ];
  const redact = redactorFor(set.filter((name) => name !== 'SHOWONCE_BROWSER').map((name) => env[name] ?? ''));
  // The user's folder holds their name.
  return `${redact(lines)
    .join('\n')
    .replaceAll(homedir() + sep, `~${sep}`)}\n`;
}

/**
 * The server in the Claude Desktop bundle, and for Gemini CLI. It runs on the client's own Node, and starts the relay of
 * whichever ShowOnce last used the data folder, so it outlasts updates. @english-only
 */
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { homeOf } from '../host/process/home';
import type { LaunchCommand } from '../install/launch-command';
import { GONE, launchFile } from '../install/launch-file';

function giveUp(): void {
  process.stderr.write(`${GONE}\n`, () => process.exit(1));
}

try {
  const { command, args, env } = JSON.parse(readFileSync(launchFile(homeOf(process.env)), 'utf8')) as LaunchCommand;
  // Piped, because a client's built-in Node may have streams that are not the process's own.
  const relay = spawn(command, args, { env: { ...process.env, ...env }, windowsHide: true });
  relay.on('error', giveUp);
  relay.stdin.on('error', () => {});
  process.stdin.pipe(relay.stdin);
  relay.stdout.pipe(process.stdout);
  relay.stderr.pipe(process.stderr);
  relay.once('spawn', () => relay.on('close', (code) => process.stdout.write('', () => process.exit(code ?? 1))));
} catch {
  giveUp();
}

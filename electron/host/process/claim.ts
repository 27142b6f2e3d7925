import { setTimeout as delay } from 'node:timers/promises';
import { AppError } from '../../../shared/problem';
import { connectToHost, type HostLink } from './link';
import { type HostLock, tryLock } from './lock';
import type { StartOptions } from './start-options';

/** How long a process may hold the lock without answering, as it does while it starts or closes. */
const SILENCE_MS = 30_000;
const RETRY_MS = 40;

async function alreadyRunning(link: HostLink): Promise<AppError> {
  const serving = await link.call('getServing', undefined).catch(() => undefined);
  const where = serving?.httpUrl ? ` It serves ${serving.httpUrl}.` : '';
  return link.address.mode === 'serve'
    ? new AppError('busy', `“showonce serve” is already running with this data folder.${where}`, {
        advice: `Stop it first (process ${link.address.pid}).`,
      })
    : new AppError('busy', `The ShowOnce app is already running with this data folder.${where}`, {
        advice: 'Use that one, or quit it first.',
      });
}

/** Takes the data folder's lock. Undefined if the host that has it does this process's job already. */
export async function claimHome(home: string, { mode, hidden, files }: StartOptions): Promise<HostLock | undefined> {
  let deadline = Date.now() + SILENCE_MS;
  while (Date.now() < deadline) {
    const lock = tryLock(home);
    if (lock) return lock;
    const link = await connectToHost(home, mode === 'on-demand' ? 'command' : 'rival');
    if (!link) {
      // Uneven, because two processes that try at the same moment can both be refused.
      await delay(RETRY_MS * (1 + Math.random()));
      continue;
    }
    try {
      if (mode === 'on-demand') return undefined;
      if (link.address.mode !== 'on-demand') {
        if (mode === 'serve' || link.address.mode === 'serve') throw await alreadyRunning(link);
        if (!hidden || files?.length) link.channel.send({ type: 'show', files });
        return undefined;
      }
      // An on-demand host that sees a rival leaves as soon as its work is done.
      await link.channel.closed;
      deadline = Date.now() + SILENCE_MS;
    } finally {
      link.channel.end();
      await link.channel.closed;
    }
  }
  throw new AppError('busy', `Another ShowOnce process holds the data folder ${home} and does not answer.`, {
    advice: 'End that process and try again.',
  });
}

import { setTimeout as delay } from 'node:timers/promises';
import { AppError } from '../../shared/problem';
import type { FlowDetail } from '../../shared/views';
import { callerVariables, saveEnvironment, sharedHostEnvironment } from '../host/process/environment';
import { homeOf, prepareHome } from '../host/process/home';
import { connectToHost, type HostLink } from '../host/process/link';
import { type StartedHost, startElectron } from './electron';

const START_MS = 45_000;
export const POLL_MS = 25;

/** Connects to the data folder's host, and starts a headless one if there is none. `restore` is for that start, however long it takes. */
export async function reachHost(
  role: 'command' | 'relay',
  env: NodeJS.ProcessEnv,
  restore?: string,
): Promise<HostLink> {
  const home = homeOf(env);
  const deadline = Date.now() + (restore ? Infinity : START_MS);
  let started: StartedHost | undefined;
  while (Date.now() < deadline) {
    const link = await connectToHost(home, role, callerVariables(env));
    if (link) return link;
    // One that ends without a failure met another host, which may have left since.
    if (!started || started.hasEnded()) {
      const failure = await started?.ended;
      if (failure) throw failure;
      prepareHome(home);
      if (role === 'command') saveEnvironment(home, env);
      started = startElectron(home, { mode: 'on-demand', restore }, sharedHostEnvironment(home, env));
    }
    await delay(POLL_MS);
  }
  throw new AppError('timeout', `ShowOnce did not start within ${START_MS / 1000} seconds.`, {
    advice: `If the system is asking to unlock its keychain, answer that first. The log is in ${home}.`,
  });
}

/** Lets go of the host before the caller prints, so that a slow reader of the output holds nothing up. */
export async function withHost<T>(work: (host: HostLink) => Promise<T>): Promise<T> {
  const host = await reachHost('command', process.env);
  try {
    return await work(host);
  } finally {
    host.channel.end();
  }
}

/** A name that does not exist is a wrong argument. */
export async function findTool(host: HostLink, name: string): Promise<FlowDetail> {
  try {
    return await host.call('findFlow', { name });
  } catch (error) {
    if (!(error instanceof AppError) || error.problem.code !== 'not_found') throw error;
    throw new AppError('usage', error.message, { advice: '“showonce list” shows the names.' });
  }
}

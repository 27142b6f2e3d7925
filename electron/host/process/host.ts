/** Puts a host together around its core, and decides when a headless one leaves. */
import { randomUUID } from 'node:crypto';
import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';
import { AppError } from '../../../shared/problem';
import { noteLaunchCommand } from '../../install/launch-command';
import { Serving } from '../../mcp/serving';
import { createCore } from '../core';
import type { Core, Platform, RunningHost } from '../types';
import type { Role } from './channel';
import { serveCommand } from './command-session';
import type { CallerVariables } from './environment';
import { listenLocally, type Peer } from './listener';
import type { HostLock } from './lock';
import { type HostLog, openLog } from './log';
import type { StartOptions } from './start-options';

/** How long an on-demand host outstays its last client, so that a script's next command finds a warm browser. */
const LINGER_MS = 5000;
/** How long `serve` waits for the command that started it. */
const OWNER_WAIT_MS = 30_000;
/** How long `serve` lets runs go on after SIGTERM. */
const FINISH_MS = 60_000;
const CHECK_MS = 100;
/** How long a peer gets to read its last messages. */
const DRAIN_MS = 2000;

export interface HostOptions extends StartOptions {
  platform: Platform;
  lock: HostLock;
  /** This process's own variables. They apply to its HTTP clients. */
  variables: CallerVariables;
  /** SHOWONCE_TOKEN. */
  token?: string;
  /** How long a tool call waits before it answers with its run id. */
  replyWithinMs?: number;
  /** A second launch asks for the window, and for these flow files to be opened. */
  onShow(files: string[]): void;
  /** A headless host has nothing left to do. */
  onDone(reason: 'quit' | 'leave'): void;
}

export async function startHost(options: HostOptions): Promise<RunningHost> {
  const hostLog = openLog(options.platform.home);
  const { log } = hostLog;
  logStrayErrors(log);
  try {
    noteLaunchCommand(options.platform);
  } catch (err) {
    log.warn({ err }, 'could not point the clients’ command at this copy');
  }
  let core: Core | undefined;
  try {
    core = await createCore(options.platform, log);
    return await serve(core, hostLog, options);
  } catch (error) {
    log.error({ err: error }, 'could not start');
    await core?.close();
    await hostLog.close();
    options.lock.release();
    throw error;
  }
}

/** Without a handler Electron opens a dialog, which blocks a process that has no screen. */
function logStrayErrors(log: Logger): void {
  process.on('uncaughtException', (err) => log.error({ err }, 'uncaught exception'));
  process.on('unhandledRejection', (err) => log.error({ err }, 'unhandled rejection'));
}

async function serve(core: Core, hostLog: HostLog, options: HostOptions): Promise<RunningHost> {
  const { platform, mode } = options;
  // Every connected command and every waiting call listens.
  core.events.setMaxListeners(0);
  const serving = new Serving(core, options);
  if (mode !== 'on-demand') await serving.openHttp(options.port ?? core.settings().port);
  const { httpProblem } = serving.state();
  if (mode === 'serve' && httpProblem) throw AppError.from(httpProblem);

  const operations: RunningHost['operations'] = (caller) => ({
    ...core.operations(caller),
    ...serving.operations(caller),
  });
  const peers = new Set<Peer>();
  const stopListening = await listenLocally(platform.home, options, (peer) => {
    const { channel, role, variables } = peer;
    peers.add(peer);
    lifetime.touch();
    if (role === 'rival' && mode === 'on-demand') core.log.info('asked to yield');
    channel.once('close', () => {
      peers.delete(peer);
      if (role === 'owner' && mode === 'serve') options.onDone('quit');
    });
    channel.on('message', (message) => message.type === 'show' && options.onShow(message.files ?? []));
    // By its first message, the command is listening.
    if (role === 'owner')
      channel.once('message', () =>
        core.readiness.follow(options.variables, (text) => channel.send({ type: 'news', text })),
      );
    if (role === 'relay') serving.acceptRelay(channel, variables);
    else
      serveCommand(
        channel,
        core,
        operations({ kind: 'cli', name: 'Command line', connection: randomUUID(), ...variables }),
      );
  });
  const lifetime = watchLifetime(core, peers, options);
  if (mode !== 'on-demand') {
    core.health.startSchedule(options.variables);
    core.scheduler.start(options.variables);
  }
  core.log.info({ mode, version: platform.version }, 'started');

  const shutDown = async (reason: 'quit' | 'leave'): Promise<void> => {
    lifetime.stop();
    stopListening();
    serving.refuseCalls();
    const channels = [...peers].map((peer) => peer.channel);
    for (const channel of channels) channel.send({ type: 'bye', reason });
    await core.close().catch((err: unknown) => core.log.error({ err }, 'could not close cleanly'));
    // The callers of the runs that were just stopped get their answers first.
    await nextTurn();
    await serving.close();
    for (const channel of channels) channel.end();
    await Promise.race([Promise.all(channels.map((channel) => channel.closed)), delay(DRAIN_MS)]);
    core.log.info({ reason }, 'closed');
    await hostLog.close();
    options.lock.release();
  };
  let closing: Promise<void> | undefined;
  const finishRuns = async (): Promise<void> => {
    serving.drain();
    core.health.close();
    void core.batches.pauseAll();
    core.log.info('letting the runs under way end');
    const until = performance.now() + FINISH_MS;
    while (!closing && (core.isBusy() || serving.isAnswering) && performance.now() < until) await delay(CHECK_MS);
  };
  return { core, platform, operations, finishRuns, close: (reason) => (closing ??= shutDown(reason)) };
}

function watchLifetime(core: Core, peers: Set<Peer>, { mode, onDone }: HostOptions): { touch(): void; stop(): void } {
  let neededAt = performance.now();
  const touch = (): void => {
    neededAt = performance.now();
  };
  const has = (role: Role): boolean => [...peers].some((peer) => peer.role === role);
  const check = (): void => {
    if (mode === 'serve') {
      if (has('owner')) clearInterval(timer);
      else if (performance.now() - neededAt > OWNER_WAIT_MS) onDone('quit');
    } else if (core.isBusy() || has('command')) touch();
    else if (has('rival')) onDone('leave');
    else if (has('relay')) touch();
    else if (performance.now() - neededAt > LINGER_MS) onDone('leave');
  };
  const timer = mode === 'desktop' ? undefined : setInterval(check, CHECK_MS);
  return { touch, stop: () => clearInterval(timer) };
}

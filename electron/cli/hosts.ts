/** The commands that run a host in the foreground. */
import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { quoteList } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import { SETTING_RULES, Settings } from '../../shared/settings';
import { readAddress } from '../host/process/address';
import { homeOf, prepareHome } from '../host/process/home';
import { connectToHost, type HostLink } from '../host/process/link';
import { POLL_MS } from './connect';
import { startElectron } from './electron';
import { interruption, print, tell } from './terminal';

const RECENT_RUNS = 50;

/** Says why nothing happens while a headless host finishes its work. */
async function explainWait(home: string): Promise<void> {
  const link = readAddress(home)?.mode === 'on-demand' ? await connectToHost(home, 'command') : undefined;
  const runs = await link?.call('listRuns', { limit: RECENT_RUNS }).catch(() => []);
  const recording = await link?.call('getRecording', undefined).catch(() => null);
  link?.channel.end();
  if (recording) tell('Waiting for the recording that is under way to end.');
  else if (runs?.some((run) => run.status === 'running')) tell('Waiting for the runs that are under way to end.');
}

export async function openApp(options: { hidden?: boolean }): Promise<void> {
  const { env } = process;
  const home = homeOf(env);
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) {
    throw new AppError('no_display', 'There is no display to open the app on.', {
      advice: '“showonce serve” runs without one, and “showonce --help” lists the other commands.',
    });
  }
  prepareHome(home);
  await explainWait(home);
  const host = startElectron(home, { mode: 'desktop', hidden: options.hidden, startId: randomUUID() }, env);
  let interrupted = false;
  void interruption().then(() => {
    interrupted = true;
    host.child.kill();
  });
  const failure = await host.ended;
  if (failure && !interrupted) throw failure;
}

function parsePort(text: string): number {
  const port = Settings.shape.port.safeParse(/^\d+$/.test(text) ? Number(text) : text);
  if (port.success) return port.data;
  throw new AppError('usage', `The port must be ${SETTING_RULES.port}, not ${quoteList([text])}.`);
}

export async function serve(options: { port?: string }): Promise<void> {
  const port = options.port === undefined ? undefined : parsePort(options.port);
  const home = homeOf(process.env);
  const startId = randomUUID();
  prepareHome(home);
  await explainWait(home);
  const host = startElectron(home, { mode: 'serve', port, startId }, process.env);
  let link: HostLink | undefined;
  let interrupted = false;
  void interruption().then(() => {
    interrupted = true;
    // The host closes in good order when its owner hangs up. Windows has no signal for that.
    if (link) link.channel.end();
    else host.child.kill();
  });
  while (!link && !host.hasEnded()) {
    await delay(POLL_MS);
    if (readAddress(home)?.startId === startId) link = await connectToHost(home, 'owner');
  }
  const serving = await link?.call('getServing', undefined).catch(() => undefined);
  if (serving?.httpUrl) {
    print(serving.httpUrl);
    const source = process.env.SHOWONCE_TOKEN?.trim() ? 'in SHOWONCE_TOKEN' : 'from “showonce config get token”';
    tell(`Serving MCP until Ctrl+C. Clients need the bearer token ${source}.`);
  }
  const failure = await host.ended;
  if (failure && !interrupted) throw failure;
}

/** The commands that run a host in the foreground. */
import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { quoteList } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import { SETTING_RULES, Settings } from '../../shared/settings';
import { checkAddresses, entriesIn, isAddress } from '../browser/remote/addresses';
import { readAddress } from '../host/process/address';
import { homeOf, prepareHome } from '../host/process/home';
import { connectToHost, type HostLink } from '../host/process/link';
import { checkExposure, isBeyondLoopback } from '../mcp/exposure';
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

export async function openApp(options: { hidden?: boolean; files?: string[] }): Promise<void> {
  const { env } = process;
  const home = homeOf(env);
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) {
    throw new AppError('no_display', 'There is no display to open the app on.', {
      advice: '“showonce serve” runs without one, and “showonce --help” lists the other commands.',
    });
  }
  prepareHome(home);
  await explainWait(home);
  const host = startElectron(home, { mode: 'desktop', ...options, startId: randomUUID() }, env);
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

interface ServeOptions {
  port?: string;
  host?: string;
  allowHost?: string[];
  browser?: string[];
}

/** The host's SHOWONCE_BROWSER: one path, or a list of addresses. */
function chosenBrowser(flags: string[] | undefined): string | undefined {
  const entries = (flags ?? [process.env.SHOWONCE_BROWSER ?? '']).flatMap(entriesIn);
  if (flags && entries.length === 0) throw new AppError('usage', '--browser needs an address or a path.');
  if (entries.some((entry) => isAddress(entry) || entry.includes('://')) || (flags && flags.length > 1))
    return checkAddresses(entries, flags && '--browser').join(',');
  return flags?.[0] ?? process.env.SHOWONCE_BROWSER;
}

export async function serve(options: ServeOptions): Promise<void> {
  const exposure = { host: options.host, allowedHosts: options.allowHost };
  checkExposure(exposure, process.env.SHOWONCE_TOKEN?.trim());
  const env = { ...process.env, SHOWONCE_BROWSER: chosenBrowser(options.browser) };
  const port = options.port === undefined ? undefined : parsePort(options.port);
  const home = homeOf(process.env);
  const startId = randomUUID();
  prepareHome(home);
  await explainWait(home);
  const host = startElectron(home, { mode: 'serve', port, startId, ...exposure }, env);
  let link: HostLink | undefined;
  let interrupted = false;
  const stop = (): void => {
    // The host closes in good order when its owner hangs up. Windows has no signal for that.
    if (link) link.channel.end();
    else host.child.kill();
  };
  let mayFinish = false;
  process.once('SIGTERM', () => {
    mayFinish = true;
  });
  void interruption().then(() => {
    interrupted = true;
    if (!mayFinish) return stop();
    tell('Ending once the runs under way have ended.');
    host.child.kill('SIGTERM');
  });
  while (!link && !host.hasEnded()) {
    await delay(POLL_MS);
    if (readAddress(home)?.startId === startId) link = await connectToHost(home, 'owner');
  }
  link?.channel.on('message', (message) => message.type === 'news' && tell(message.text));
  const serving = await link?.call('getServing', undefined).catch(() => undefined);
  if (serving?.httpUrl) {
    print(serving.httpUrl);
    const source = process.env.SHOWONCE_TOKEN?.trim() ? 'in SHOWONCE_TOKEN' : 'from “showonce config get token”';
    tell(`Serving MCP until Ctrl+C. Clients need the bearer token ${source}.`);
    if (isBeyondLoopback(exposure))
      tell('Other computers can reach this port, and it is not encrypted: put a proxy with TLS in front of it.');
  }
  const failure = await host.ended;
  if (failure && !interrupted) throw failure;
}

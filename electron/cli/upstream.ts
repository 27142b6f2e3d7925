/** The relay's connection to whichever host owns the data folder at the moment. */

import type { Fields } from '../../shared/fields';
import { AppError } from '../../shared/problem';
import { callerVariables, restoreEnvironment } from '../host/process/environment';
import { homeOf } from '../host/process/home';
import { connectToHost } from '../host/process/link';
import { reachHost } from './connect';
import { HostSession } from './host-session';
import type { Sent } from './rpc';

const WATCH_MS = 300;
/** A host that is silent for this long is given up. */
const ANSWER_MS = 60_000;

export interface Downstream {
  /** The parameters of `initialize`. */
  handshake(): Fields;
  onSent(message: Sent, host: HostSession): void;
  onLost(host: HostSession): void;
  /** Its tools may differ from those that the client was told of. */
  onNewHost(): void;
}

/** Whether the host answered in time. */
async function answers(host: HostSession, method: string, params?: Fields): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, ANSWER_MS, undefined);
  });
  const answer = await Promise.race([host.request(method, params), silence]);
  clearTimeout(timer);
  return answer !== undefined && 'result' in answer;
}

export class Upstream {
  private readonly home = homeOf(process.env);
  private current?: HostSession;
  private connecting?: Promise<HostSession | undefined>;
  /** Runs while the client's tools are from an earlier host, or from none. */
  private watch?: NodeJS.Timeout;

  constructor(private readonly downstream: Downstream) {}

  /** The user ended the last host on purpose. */
  get wasQuit(): boolean {
    return this.current?.link.farewell === 'quit';
  }

  /** Undefined only if `start` is false and no host runs. */
  async connect(start: boolean): Promise<HostSession | undefined> {
    while (this.connecting) {
      const host = await this.connecting;
      if (host) return host;
    }
    if (this.current?.isUsable) return this.current;
    this.connecting = this.open(start).finally(() => {
      this.connecting = undefined;
    });
    return this.connecting;
  }

  /** A killed host's socket stays open for a moment. A call sent there would be of unknown outcome, though it never ran. */
  async connectForCall(): Promise<HostSession | undefined> {
    const host = await this.connect(true);
    if (host) await answers(host, 'ping');
    return this.connect(true);
  }

  /** Asks for `onNewHost` as soon as there is one. It finds the app when the user opens it again, and never starts it. */
  markListStale(): void {
    this.watch ??= setInterval(() => {
      if (!this.connecting) this.connect(false).catch(() => {});
    }, WATCH_MS).unref();
  }

  private async open(start: boolean): Promise<HostSession | undefined> {
    const env = restoreEnvironment(this.home, process.env);
    const link = start ? await reachHost('relay', env) : await connectToHost(this.home, 'relay', callerVariables(env));
    if (!link) return undefined;
    const host = new HostSession(link, this.downstream.onSent);
    // Each host gets the handshake again, under the real client's name.
    if (!(await answers(host, 'initialize', this.downstream.handshake()))) {
      link.channel.destroy();
      throw new AppError('stopped', 'ShowOnce did not answer.', { advice: 'Try again.' });
    }
    host.send({ method: 'notifications/initialized' });
    const isReconnection = this.current !== undefined || this.watch !== undefined;
    this.current = host;
    clearInterval(this.watch);
    this.watch = undefined;
    void link.channel.closed.then(() => {
      this.downstream.onLost(host);
      if (this.current === host) this.markListStale();
    });
    if (isReconnection) this.downstream.onNewHost();
    return host;
  }
}

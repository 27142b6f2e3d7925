/** The relay's connection to whichever host owns the data folder at the moment. */
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import {
  type ElicitRequest,
  ElicitRequestSchema,
  type ElicitResult,
  type Implementation,
  type ProgressNotification,
  ProgressNotificationSchema,
  ToolListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { callerVariables, restoreEnvironment } from '../host/process/environment';
import { homeOf } from '../host/process/home';
import { connectToHost, type HostLink } from '../host/process/link';
import { ChannelTransport } from '../mcp/channel-transport';
import { reachHost } from './connect';

const WATCH_MS = 300;

export interface Downstream {
  clientInfo(): Implementation;
  canElicit(): boolean;
  elicit(request: ElicitRequest, signal: AbortSignal): Promise<ElicitResult>;
  /** The host says that its list changed, or a new host has taken over. */
  onToolsChanged(): void;
  onProgress(notification: ProgressNotification): void;
}

export class Upstream {
  private readonly home = homeOf(process.env);
  private current?: { link: HostLink; client: Client };
  private connecting?: Promise<Client | undefined>;
  /** The client was told of tools while no host was connected, or by an earlier host. */
  private listMayBeStale = false;

  constructor(private readonly downstream: Downstream) {
    // Finds the app when the user opens it again, without ever starting it.
    setInterval(() => {
      if (this.listMayBeStale && !this.connecting) this.connect(false).catch(() => {});
    }, WATCH_MS).unref();
  }

  /** The user ended the last host on purpose. */
  get wasQuit(): boolean {
    return this.current?.link.farewell === 'quit';
  }

  /** Undefined only if `start` is false and no host runs. */
  async connect(start: boolean): Promise<Client | undefined> {
    while (this.connecting) {
      const client = await this.connecting;
      if (client) return client;
    }
    if (this.current?.link.channel.isOpen && !this.current.link.farewell) return this.current.client;
    this.connecting = this.open(start).finally(() => {
      this.connecting = undefined;
    });
    return this.connecting;
  }

  /** A killed host's socket stays open for a moment. A call sent there would be of unknown outcome, though it never ran. */
  async connectForCall(): Promise<Client | undefined> {
    const client = await this.connect(true);
    await client?.ping().catch(() => undefined);
    return this.connect(true);
  }

  /** Asks for `onToolsChanged` as soon as there is a host. */
  markListStale(): void {
    this.listMayBeStale = true;
  }

  private async open(start: boolean): Promise<Client | undefined> {
    const env = restoreEnvironment(this.home, process.env);
    const link = start ? await reachHost('relay', env) : await connectToHost(this.home, 'relay', callerVariables(env));
    if (!link) return undefined;
    // Each host gets the handshake again, under the real client's name.
    const client = new Client(this.downstream.clientInfo());
    if (this.downstream.canElicit()) {
      client.registerCapabilities({ elicitation: { form: {} } });
      client.setRequestHandler(ElicitRequestSchema, (request, { signal }) => this.downstream.elicit(request, signal));
    }
    client.setNotificationHandler(ToolListChangedNotificationSchema, () => this.downstream.onToolsChanged());
    client.setNotificationHandler(ProgressNotificationSchema, (progress) => this.downstream.onProgress(progress));
    await client.connect(new ChannelTransport(link.channel));
    const isReconnection = this.current !== undefined || this.listMayBeStale;
    this.current = { link, client };
    this.listMayBeStale = false;
    void link.channel.closed.then(() => {
      if (this.current?.link === link) this.markListStale();
    });
    if (isReconnection) this.downstream.onToolsChanged();
    return client;
  }
}

/** The host's MCP server: a session for each client, over either transport. */
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { Prompt, Tool } from '@modelcontextprotocol/sdk/types.js';
import type { Ask } from '../../shared/asks';
import type { Handlers, servingOperations } from '../../shared/contract';
import type { Flow } from '../../shared/flow';
import { type Problem, toProblem } from '../../shared/problem';
import type { Settings } from '../../shared/settings';
import type { ConnectedClient, Serving as ServingState } from '../../shared/views';
import { makeBundle } from '../clients/bundle';
import type { Channel } from '../host/process/channel';
import type { CallerVariables } from '../host/process/environment';
import type { Caller, Core, Platform } from '../host/types';
import { browserToolsBeside, ClientBrowser } from './browser-tools';
import { type Call, callTool, REPLY_WITHIN_MS, readResource } from './calls';
import { ChannelTransport } from './channel-transport';
import { checkConnection, clientConfig } from './client-config';
import type { Exposure } from './exposure';
import { FIXED_TOOLS } from './fixed-tools';
import type { ServerHealth } from './health-route';
import { type HttpEndpoint, openHttp } from './http';
import { PROMPTS, promptText } from './prompts';
import { RecentRuns } from './recent-runs';
import { errorReply } from './replies';
import { type CallContext, createServer } from './server';
import { toolOf } from './tools';

const NAME_CHARS = 100;
/** Loading Playwright holds the host up, so the client gets its tool list first. */
const WAKE_AFTER_MS = 300;

export interface ServingOptions extends Exposure {
  platform: Platform;
  /** For HTTP clients, which bring none of their own. */
  variables: CallerVariables;
  token?: string;
  replyWithinMs?: number;
}

interface Session {
  server: Server;
  browser: ClientBrowser;
  /** Known after the handshake. */
  client?: ConnectedClient;
  present: boolean;
}

export class Serving {
  private readonly sessions = new Set<Session>();
  private readonly recent = new RecentRuns();
  private readonly replyWithinMs: number;
  private readonly definitions = new WeakMap<Flow, Tool>();
  private tools: Tool[];
  private prompts: Prompt[];
  private http?: HttpEndpoint;
  private httpProblem?: Problem;
  private rebinding: Promise<void> = Promise.resolve();
  private closing = false;
  private draining = false;
  private calls = 0;

  constructor(
    private readonly core: Core,
    private readonly options: ServingOptions,
  ) {
    this.replyWithinMs = options.replyWithinMs ?? REPLY_WITHIN_MS;
    this.tools = this.currentTools();
    this.prompts = core.settings().browserTools ? PROMPTS : [];
    core.events.on('flowsChanged', () => this.refreshTools());
    core.events.on('settings', (settings) => this.follow(settings));
  }

  /** Serves HTTP from now on, and follows the `port` setting. A failure shows in `state()`. */
  async openHttp(port: number): Promise<void> {
    let setting = this.core.settings().port;
    this.core.events.on('settings', (settings) => {
      if (settings.port === setting && this.http) return;
      setting = settings.port;
      this.rebinding = this.rebinding.then(() => this.bind(settings.port));
    });
    this.rebinding = this.bind(port);
    await this.rebinding;
  }

  acceptRelay(channel: Channel, variables: CallerVariables): void {
    void this.accept(new ChannelTransport(channel), 'stdio', variables);
  }

  state(): ServingState {
    let token: string | null = null;
    try {
      token = this.token();
    } catch {
      // A key that cannot be unlocked is reported as `httpProblem`.
    }
    return {
      httpUrl: this.http?.url ?? null,
      ...(this.httpProblem && { httpProblem: this.httpProblem }),
      token,
      clients: [...this.sessions].flatMap(({ client, present }) => (client && present ? [client] : [])),
    };
  }

  operations(caller: Caller): Handlers<typeof servingOperations> {
    return {
      getServing: () => this.rebinding.then(() => this.state()),
      getClientConfig: () => clientConfig(this.options.platform),
      checkConnection: () => checkConnection(this.options.platform),
      checkBrowser: () => this.core.readiness.of(caller),
      getBundle: () => makeBundle(this.options.platform).toString('base64'),
    };
  }

  get isAnswering(): boolean {
    return this.calls > 0;
  }

  /** Starts no more runs. Callers can still fetch the ones under way. */
  drain(): void {
    this.draining = true;
  }

  /** The core is about to close. */
  refuseCalls(): void {
    this.closing = true;
  }

  async close(): Promise<void> {
    await this.rebinding;
    await this.http?.close();
  }

  private async health(): Promise<ServerHealth> {
    const { platform, variables } = this.options;
    const isLeaving = (): boolean => this.closing || this.draining;
    const browsers = isLeaving() ? undefined : await this.core.readiness.of(variables);
    const status = isLeaving() ? 'closing' : browsers?.some(({ state }) => state === 'up') ? 'ok' : 'no_browser';
    return { status, version: platform.version, calls: this.calls, browsers };
  }

  private token(): string {
    return this.options.token ?? this.core.httpToken();
  }

  private announce(): void {
    if (!this.closing) this.core.events.emit('serving', this.state());
  }

  private async bind(port: number): Promise<void> {
    const old = this.http;
    if (this.closing || old?.url.includes(`:${port}/`)) return;
    old?.retire();
    // By then every call on the old port has its answer.
    if (old) setTimeout(() => void old.close(), this.replyWithinMs + 1000).unref();
    try {
      this.http = await openHttp({
        port,
        host: this.options.host,
        allowedHosts: this.options.allowedHosts,
        token: this.token(),
        health: () => this.health(),
        log: this.core.log,
        accept: (transport) => this.accept(transport, 'http', this.options.variables),
      });
      this.httpProblem = undefined;
      this.core.log.info({ url: this.http.url }, 'serving HTTP');
    } catch (error) {
      this.http = undefined;
      this.httpProblem = toProblem(error);
      this.core.log.warn({ problem: this.httpProblem }, 'not serving HTTP');
    }
    this.announce();
  }

  private currentTools(): Tool[] {
    const tools = this.core.publishedFlows().map(({ flow }) => {
      const tool = this.definitions.get(flow) ?? toolOf(flow);
      this.definitions.set(flow, tool);
      return tool;
    });
    return [...tools, ...FIXED_TOOLS, ...browserToolsBeside(tools, this.core.settings())];
  }

  private follow(settings: Settings): void {
    const isNews = settings.browserTools !== this.prompts.length > 0;
    this.prompts = settings.browserTools ? PROMPTS : [];
    this.refreshTools();
    for (const { server, client, browser } of this.sessions) {
      browser.follow(settings);
      if (client && isNews) server.sendPromptListChanged().catch(() => {});
    }
  }

  private refreshTools(): void {
    if (this.closing) return;
    const tools = this.currentTools();
    if (isDeepStrictEqual(tools, this.tools)) return;
    this.tools = tools;
    for (const { server, client } of this.sessions) {
      if (client) server.sendToolListChanged().catch(() => {});
    }
  }

  private async accept(
    transport: Transport,
    kind: ConnectedClient['transport'],
    variables: CallerVariables,
  ): Promise<(present: boolean) => void> {
    const { core, replyWithinMs, recent } = this;
    const { cropPicture } = this.options.platform;
    const clientName = (): string => server.getClientVersion()?.name.slice(0, NAME_CHARS) || 'MCP client';
    const asked = new WeakSet<Ask>();
    const connection = randomUUID();
    const browser = new ClientBrowser(core);
    const callerOf = (): Caller => ({ kind: 'mcp', name: clientName(), connection, ...variables });
    const callOf = (context: CallContext): Call => {
      const elicited = server.getClientCapabilities()?.elicitation?.form && asked;
      return { core, caller: callerOf(), context, replyWithinMs, recent, cropPicture, elicited };
    };
    const server: Server = createServer({
      list: () => this.tools,
      call: async (params, context) => {
        if (this.closing || (this.draining && params.name !== 'get_run'))
          return errorReply('ShowOnce is closing, so nothing was run. Call again in a moment.');
        this.calls++;
        const reply = browser.offers(params.name)
          ? browser.call(callerOf(), params, context.signal)
          : callTool(callOf(context), params);
        return reply.finally(() => this.calls--);
      },
      read: (uri, context) => readResource(callOf(context), uri),
      prompts: { list: () => this.prompts, get: (name, given) => promptText(this.prompts, name, given) },
    });
    const session: Session = { server, browser, present: true };
    this.sessions.add(session);
    server.oninitialized = () => {
      const version = server.getClientVersion()?.version.slice(0, NAME_CHARS) ?? '';
      session.client = { id: connection, name: clientName(), version, transport: kind, connectedAt: Date.now() };
      core.log.info({ client: session.client }, 'client connected');
      setTimeout(
        () => this.closing || !this.sessions.has(session) || core.expectCalls(callerOf()),
        WAKE_AFTER_MS,
      ).unref();
      this.announce();
    };
    server.onclose = () => {
      this.sessions.delete(session);
      void browser.close();
      if (session.client) this.announce();
    };
    await server.connect(transport);
    return (present) => {
      if (session.present === present) return;
      session.present = present;
      this.announce();
    };
  }
}

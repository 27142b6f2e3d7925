/** Streamable HTTP. It keeps sessions, because `list_changed` needs them. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  CancelledNotificationSchema,
  ErrorCode,
  isInitializeRequest,
  isJSONRPCRequest,
  type RequestId,
} from '@modelcontextprotocol/sdk/types.js';
import type { Logger } from 'pino';
import { AppError, messageOf } from '../../shared/problem';
import { errorCode } from '../host/process/home';
import { checkExposure, type Exposure, inUrl, listenAddress, ownPorts } from './exposure';
import { answerHealth, isHealthRoute, type ServerHealth } from './health-route';
import { refusalOf } from './http-guards';

const BODY_BYTES = 4 * 1024 * 1024;
const SESSION_LIMITS = { most: 200, idleMs: 30 * 60_000 };
/** JSON-RPC's code for errors that a server defines itself. */
const REFUSED = -32_000;
const SESSION_METHODS = ['initialize', 'ping', 'tools/list', 'tools/call'];

export interface HttpOptions extends Exposure {
  port: number;
  token: string;
  log: Logger;
  /** Gives a new session its server. The function returned is told whether the client still seems to be there. */
  accept(transport: Transport): Promise<(present: boolean) => void>;
  health(): Promise<ServerHealth>;
  limits?: typeof SESSION_LIMITS;
}

export interface HttpEndpoint {
  url: string;
  /** Takes no new connections. Calls under way still get their answers. */
  retire(): void;
  close(): Promise<void>;
}

interface Session {
  transport: StreamableHTTPServerTransport;
  setPresent(present: boolean): void;
  openRequests: number;
  expiry?: NodeJS.Timeout;
}

function refuse(response: ServerResponse, status: number, message: string, code = REFUSED, id?: RequestId): void {
  response.writeHead(status, {
    'Content-Type': 'application/json',
    ...(status === 401 && { 'WWW-Authenticate': 'Bearer realm="ShowOnce"' }),
  });
  response.end(JSON.stringify({ jsonrpc: '2.0', id: id ?? null, error: { code, message } }));
}

/** Undefined if it is too long. The rest is read and dropped, so that the client gets to see the refusal. */
async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes <= BODY_BYTES) chunks.push(chunk);
  }
  return bytes > BODY_BYTES ? undefined : Buffer.concat(chunks).toString('utf8');
}

class Sessions {
  /** The one used longest ago comes first. */
  private readonly byId = new Map<string, Session>();

  constructor(private readonly options: HttpOptions) {}

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const id = request.headers['mcp-session-id'];
    if (typeof id !== 'string') return this.begin(request, response);
    const session = this.byId.get(id);
    // 404 makes a client initialize again.
    if (!session) return refuse(response, 404, 'That session has ended. Send initialize to start a new one.');
    this.byId.delete(id);
    this.byId.set(id, session);
    return this.pass(session, request, response);
  }

  async close(): Promise<void> {
    await Promise.all([...this.byId.values()].map(({ transport }) => transport.close()));
  }

  private async begin(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const needsSession = 'The request has no Mcp-Session-Id header. Send initialize first.';
    if (request.method !== 'POST') return refuse(response, 400, needsSession);
    const text = await readBody(request);
    if (text === undefined) return refuse(response, 413, 'The request is larger than 4 MiB.');
    let body: unknown;
    try {
      body = JSON.parse(text);
    } catch {
      return refuse(response, 400, 'The request is not JSON.', ErrorCode.ParseError);
    }
    // Newer clients probe with a method of their own, and fall back to initialize on this error.
    if (isJSONRPCRequest(body) && !SESSION_METHODS.includes(body.method)) {
      return refuse(response, 400, 'Method not found', ErrorCode.MethodNotFound, body.id);
    }
    if (!isInitializeRequest(body)) return refuse(response, 400, needsSession);
    if (!this.makeRoom()) return refuse(response, 503, 'Too many clients are connected to ShowOnce.');
    const session = await this.create();
    await this.pass(session, request, response, body);
    if (!session.transport.sessionId) await session.transport.close();
  }

  private makeRoom(): boolean {
    if (this.byId.size < (this.options.limits ?? SESSION_LIMITS).most) return true;
    const idle = [...this.byId.values()].find((session) => session.openRequests === 0);
    void idle?.transport.close();
    return idle !== undefined;
  }

  private async create(): Promise<Session> {
    const id = randomUUID();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    const session: Session = { transport, setPresent: () => {}, openRequests: 0 };
    this.byId.set(id, session);
    transport.onclose = () => {
      clearTimeout(session.expiry);
      this.byId.delete(id);
    };
    transport.onmessage = (message) => {
      // A cancelled call gets no answer, so nothing else would end its stream.
      const requestId = CancelledNotificationSchema.safeParse(message).data?.params.requestId;
      if (requestId !== undefined) transport.closeSSEStream(requestId);
    };
    session.setPresent = await this.options.accept(transport);
    return session;
  }

  private pass(session: Session, request: IncomingMessage, response: ServerResponse, body?: unknown): Promise<void> {
    clearTimeout(session.expiry);
    session.openRequests++;
    session.setPresent(true);
    response.once('close', () => {
      session.openRequests--;
      // Most clients leave without ending their session. Their dropped event stream is the only sign.
      if (request.method === 'GET' && response.statusCode === 200) session.setPresent(false);
      if (session.openRequests > 0 || !this.byId.has(session.transport.sessionId ?? '')) return;
      const { idleMs } = this.options.limits ?? SESSION_LIMITS;
      session.expiry = setTimeout(() => void session.transport.close(), idleMs).unref();
    });
    return session.transport.handleRequest(request, response, body);
  }
}

function listenProblem(host: string, port: number, error: unknown): AppError {
  if (/^(EADDRNOTAVAIL|EAFNOSUPPORT|EINVAL|ENOTFOUND|EAI_AGAIN)$/.test(errorCode(error))) {
    return new AppError('usage', `${host} is not an address of this computer.`, {
      advice: 'Give --host one of its addresses, or 0.0.0.0 for all of them.',
    });
  }
  const faults: Record<string, string> = {
    EADDRINUSE: `Port ${port} is in use by another program.`,
    EACCES: `The system does not let ShowOnce use port ${port}.`,
  };
  return new AppError('busy', faults[errorCode(error)] ?? `Port ${port} could not be opened.`, {
    advice: 'Choose another port.',
    details: messageOf(error),
  });
}

export async function openHttp(options: HttpOptions): Promise<HttpEndpoint> {
  checkExposure(options, options.token);
  const host = listenAddress(options);
  const sessions = new Sessions(options);
  const server = createServer((request, response) => {
    const fail = (err: unknown): void => {
      options.log.warn({ err }, 'HTTP request failed');
      response.destroy();
    };
    const refusal = refusalOf(request.headers, options.token, options);
    if (isHealthRoute(request.url) && refusal?.status !== 403)
      return void answerHealth(request, response, options.health, !refusal).catch(fail);
    if (refusal) return refuse(response, refusal.status, refusal.message);
    if (!/^\/mcp\/?(\?|$)/.test(request.url ?? '')) return refuse(response, 404, 'The MCP server is at /mcp.');
    // A connection from before the port changed.
    if (!server.listening) return refuse(response, 503, 'ShowOnce now serves on another port.');
    sessions.handle(request, response).catch(fail);
  });
  try {
    await once(server.listen(options.port, host), 'listening');
  } catch (error) {
    throw listenProblem(host, options.port, error);
  }
  const { port } = server.address() as AddressInfo;
  ownPorts.add(port);
  server.once('close', () => ownPorts.delete(port));
  return {
    url: `http://${inUrl(host)}:${port}/mcp`,
    retire: () => void server.close(),
    async close() {
      server.close();
      await sessions.close();
      await new Promise((resolve) => setImmediate(resolve));
      server.closeAllConnections();
    },
  };
}

/** `showonce mcp`: answers the handshake itself and passes tools to the host, so that it outlives any one host. */
import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  type CallToolRequest,
  type CallToolResult,
  CallToolResultSchema,
  ElicitResultSchema,
  ErrorCode,
  ListToolsResultSchema,
  McpError,
  type ReadResourceResult,
  ReadResourceResultSchema,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { problemText, toProblem, toResult } from '../../shared/problem';
import { errorReply, UNKNOWN_OUTCOME } from '../mcp/replies';
import { type CallContext, createServer, ProtocolError } from '../mcp/server';
import { FIXED_TOOLS } from '../mcp/tools';
import { interruption, tell } from './terminal';
import { Upstream } from './upstream';

/** The host answers within a minute by itself. This only keeps the SDK's default from ending a call first. */
const CALL_MS = 60 * 60_000;
/** Some clients allow ten seconds for the first list. A slower host follows up with `list_changed`. */
const LIST_MS = 8000;
/** How long requests that are under way when stdin ends may still take. */
const LAST_ANSWERS_MS = 5000;

function passedOn(error: McpError): ProtocolError {
  return new ProtocolError(error.code, error.message.replace(/^MCP error -?\d+: /, ''));
}

class Relay {
  private lastTools: Tool[] = FIXED_TOOLS;
  private readonly underWay = new Set<Promise<unknown>>();
  readonly server = createServer({
    list: () => this.track(this.list()),
    call: (params, context) => this.track(this.call(params, context)),
    read: (uri, context) => this.track(this.read(uri, context)),
  });
  private readonly upstream: Upstream = new Upstream({
    clientInfo: () => this.server.getClientVersion() ?? { name: 'MCP client', version: '' },
    canElicit: () => this.server.getClientCapabilities()?.elicitation?.form !== undefined,
    elicit: (request, signal) => this.server.request(request, ElicitResultSchema, { signal, timeout: CALL_MS }),
    onToolsChanged: () => void this.server.sendToolListChanged().catch(() => {}),
    onProgress: (notification) => void this.server.notification(notification).catch(() => {}),
  });

  constructor() {
    this.server.oninitialized = () => {
      this.upstream.connect(true).catch((error: unknown) => tell(problemText(toProblem(error))));
    };
  }

  async finish(): Promise<void> {
    await nextTurn();
    await Promise.race([Promise.allSettled(this.underWay), delay(LAST_ANSWERS_MS)]);
    await nextTurn();
  }

  private track<T>(work: Promise<T>): Promise<T> {
    this.underWay.add(work);
    return work.finally(() => this.underWay.delete(work));
  }

  /** With no host, the last list stands, so that a call can bring the host back or say what is wrong. */
  private async list(): Promise<Tool[]> {
    const ask = async (): Promise<Tool[] | undefined> => {
      const client = await this.upstream.connect(!this.upstream.wasQuit);
      return (await client?.request({ method: 'tools/list' }, ListToolsResultSchema))?.tools;
    };
    const tools = await Promise.race([ask().catch(() => undefined), delay(LIST_MS, undefined, { ref: false })]);
    if (tools) this.lastTools = tools;
    else this.upstream.markListStale();
    return this.lastTools;
  }

  private async read(uri: string, { signal }: CallContext): Promise<ReadResourceResult> {
    const client = await this.upstream.connect(!this.upstream.wasQuit);
    if (!client) throw new ProtocolError(ErrorCode.InternalError, 'ShowOnce is not running. Ask the user to open it.');
    return client
      .request({ method: 'resources/read', params: { uri } }, ReadResourceResultSchema, { signal })
      .catch((error: unknown) => Promise.reject(error instanceof McpError ? passedOn(error) : error));
  }

  private async call(params: CallToolRequest['params'], { signal }: CallContext): Promise<CallToolResult> {
    const reached = await toResult(() => this.upstream.connectForCall());
    if (!reached.ok) return errorReply(`Nothing was run. ${problemText(reached.problem)}`);
    if (!reached.value) return errorReply('Nothing was run, because ShowOnce is not running.');
    try {
      const options = { signal, timeout: CALL_MS };
      return await reached.value.request({ method: 'tools/call', params }, CallToolResultSchema, options);
    } catch (error) {
      const lost = [ErrorCode.ConnectionClosed, ErrorCode.RequestTimeout];
      if (error instanceof McpError && !lost.includes(error.code)) throw passedOn(error);
      // Never sent again: the host may have acted on it.
      const onlyReads = this.lastTools.find(({ name }) => name === params.name)?.annotations?.readOnlyHint;
      const outcome = onlyReads ? 'The outcome is unknown, but the tool only reads: call it again.' : UNKNOWN_OUTCOME;
      return errorReply(`ShowOnce closed during this call. ${outcome}`);
    }
  }
}

export async function relay(): Promise<void> {
  const session = new Relay();
  const transport = new StdioServerTransport();
  transport.onerror = (error) => {
    const [code, message] =
      error instanceof SyntaxError
        ? [ErrorCode.ParseError, 'That line is not JSON.']
        : [ErrorCode.InvalidRequest, 'That line is not a JSON-RPC message of at most 10 MiB.'];
    process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id: null, error: { code, message } })}\n`);
  };
  // The SDK's transport does not watch for the end of stdin.
  const inputEnded = new Promise<void>((resolve) => {
    process.stdin.once('end', resolve).once('error', resolve);
    transport.onclose = resolve;
  });
  await session.server.connect(transport);
  await Promise.race([inputEnded.then(() => session.finish()), interruption()]);
}

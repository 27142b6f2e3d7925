/** The protocol's side of the host's tool server. */
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  type CallToolRequest,
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  type GetPromptResult,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  type Prompt,
  ReadResourceRequestSchema,
  type ReadResourceResult,
  type ServerNotification,
  type ServerRequest,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { CAPABILITIES, INSTRUCTIONS, SERVER_INFO } from './identity';

export type CallContext = RequestHandlerExtra<ServerRequest, ServerNotification>;

export interface ToolSource {
  list(): Tool[] | Promise<Tool[]>;
  call(params: CallToolRequest['params'], context: CallContext): Promise<CallToolResult>;
  /** A file that a reply linked to. */
  read(uri: string, context: CallContext): Promise<ReadResourceResult>;
  prompts?: { list(): Prompt[]; get(name: unknown, given: unknown): GetPromptResult };
}

/** A JSON-RPC error. The SDK's own class puts the code into the message again at every hop. */
export class ProtocolError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

/** With the full schema here, the SDK would call a malformed request an internal error. It checks the rest itself. */
const AnyToolCall = z.looseObject({ method: z.literal('tools/call') });
const AnyRead = z.looseObject({ method: z.literal('resources/read') });
const AnyPrompt = z.looseObject({ method: z.literal('prompts/get'), params: z.looseObject({}).optional() });

/** Clients of an older protocol refuse a whole reply that holds a link. */
const LINKS_SINCE = '2025-06-18';

/** The low-level server, because `McpServer` stamps schemas with a `$schema` that Claude Desktop refuses. */
class ToolServer extends Server {
  takesLinks = true;

  /** The SDK does not tell which protocol it agreed on, but lets a listener that is already there see each message. */
  override connect(transport: Transport): Promise<void> {
    const earlier = transport.onmessage;
    transport.onmessage = (message, extra) => {
      if ('method' in message && message.method === 'initialize') {
        this.takesLinks = String(message.params?.protocolVersion) >= LINKS_SINCE;
      }
      earlier?.(message, extra);
    };
    return super.connect(transport);
  }
}

export function createServer(source: ToolSource): Server {
  const server = new ToolServer(SERVER_INFO, { capabilities: CAPABILITIES, instructions: INSTRUCTIONS });
  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: await source.list() }));
  server.setRequestHandler(AnyToolCall, async (request, context) => {
    const reply = await source.call(CallToolRequestSchema.parse(request).params, context);
    return { ...reply, content: reply.content.filter(({ type }) => server.takesLinks || type !== 'resource_link') };
  });
  // A file is reached only through the link in its run's reply.
  server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: [] }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));
  server.setRequestHandler(AnyRead, (request, context) => {
    const uri = ReadResourceRequestSchema.safeParse(request).data?.params.uri;
    if (uri === undefined) throw new ProtocolError(ErrorCode.InvalidParams, '“uri” must be the uri of a link.');
    return source.read(uri, context);
  });
  const { prompts } = source;
  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: prompts?.list() ?? [] }));
  if (prompts) server.setRequestHandler(AnyPrompt, ({ params }) => prompts.get(params?.name, params?.arguments));
  return server;
}

/** `showonce mcp`: answers the handshake itself and passes tools to the host, so that it outlives any one host. */
import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { type Fields, isFields } from '../../shared/fields';
import { problemText, toProblem, toResult } from '../../shared/problem';
import { FIXED_TOOLS } from '../mcp/fixed-tools';
import { CAPABILITIES, INSTRUCTIONS, PROTOCOL_VERSIONS, SERVER_INFO, UNKNOWN_OUTCOME } from '../mcp/identity';
import type { HostSession } from './host-session';
import { type Answer, CODES, type Id, type RpcMessage, readLines, type Sent, toMessage } from './rpc';
import { interruption, tell } from './terminal';
import { Upstream } from './upstream';

/** Some clients allow ten seconds for the first list. A slower host follows up with `list_changed`. */
const LIST_MS = 8000;
/** How long requests that are under way when stdin ends may still take. */
const LAST_ANSWERS_MS = 5000;
const CANCELLED = 'notifications/cancelled';
const INVALID = { code: CODES.invalid, message: 'That line is not a JSON-RPC message of at most 10 MiB.' };

const refusal = (text: string): Answer => ({ result: { isError: true, content: [{ type: 'text', text }] } });

function send(message: RpcMessage): void {
  process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
}

/** What each host is told of the client. */
function handshakeOf({ protocolVersion, capabilities, clientInfo }: Fields = {}): Fields {
  const { elicitation } = isFields(capabilities) ? capabilities : ({} as Fields);
  // Before there were modes, an empty object meant forms.
  const takesForms = isFields(elicitation) && (isFields(elicitation.form) || Object.keys(elicitation).length === 0);
  const { name = 'MCP client', version = '' } = isFields(clientInfo) ? clientInfo : ({} as Fields);
  return {
    protocolVersion: PROTOCOL_VERSIONS.find((known) => known === protocolVersion) ?? PROTOCOL_VERSIONS[0],
    capabilities: takesForms ? { elicitation: { form: {} } } : {},
    clientInfo: { name: String(name), version: String(version) },
  };
}

class Relay {
  private handshake = handshakeOf();
  private lastTools: Tool[] = FIXED_TOOLS;
  private readonly underWay = new Set<Promise<void>>();
  private readonly cancellers = new Map<Id, AbortController>();
  /** What hosts have asked the client, under ids of the relay's, so that no answer reaches a later host's question. */
  private readonly questions = new Map<Id, { host: HostSession; id: Id }>();
  private lastQuestion = 0;
  private readonly upstream = new Upstream({
    handshake: () => this.handshake,
    onSent: (message, host) => this.fromHost(message, host),
    onLost: (host) => this.withdraw((question) => question.host === host),
    onNewHost: () => send({ method: 'notifications/tools/list_changed' }),
  });

  receive(line: string): void {
    let message: RpcMessage | undefined;
    try {
      message = toMessage(JSON.parse(line));
    } catch {
      send({ id: null, error: { code: CODES.notJson, message: 'That line is not JSON.' } });
      return;
    }
    if (!message) send({ id: null, error: INVALID });
    else if (!('method' in message)) this.passAnswer(message.id ?? '', message);
    else if (message.id !== undefined) this.serve(message.id, message);
    else if (message.method === CANCELLED) this.cancellers.get(message.params?.requestId as Id)?.abort();
    else if (message.method === 'notifications/initialized') {
      this.upstream.connect(true).catch((error: unknown) => tell(problemText(toProblem(error))));
    }
  }

  async finish(): Promise<void> {
    await Promise.race([Promise.all(this.underWay), delay(LAST_ANSWERS_MS)]);
    await nextTurn();
  }

  private serve(id: Id, request: Sent): void {
    const canceller = new AbortController();
    this.cancellers.set(id, canceller);
    const served = this.answer(request, canceller.signal)
      .catch((error: unknown) => ({ error: { code: CODES.internal, message: problemText(toProblem(error)) } }))
      .then((answer) => {
        this.underWay.delete(served);
        this.cancellers.delete(id);
        if (!canceller.signal.aborted) send({ id, ...answer });
      });
    this.underWay.add(served);
  }

  private async answer({ method, params }: Sent, signal: AbortSignal): Promise<Answer> {
    switch (method) {
      case 'initialize': {
        this.handshake = handshakeOf(params);
        const { protocolVersion } = this.handshake;
        return {
          result: { protocolVersion, capabilities: CAPABILITIES, serverInfo: SERVER_INFO, instructions: INSTRUCTIONS },
        };
      }
      case 'ping':
        return { result: {} };
      case 'tools/list':
        return { result: { tools: await this.list() } };
      case 'tools/call':
        return this.call(params, signal);
      case 'resources/list':
        return { result: { resources: [] } };
      case 'resources/templates/list':
        return { result: { resourceTemplates: [] } };
      case 'resources/read':
      case 'prompts/get':
        return this.pass(method, params, signal);
      case 'prompts/list': {
        const answer = await this.askInTime(method);
        return answer && 'result' in answer ? answer : { result: { prompts: [] } };
      }
      default:
        return { error: { code: CODES.noMethod, message: 'Method not found' } };
    }
  }

  private fromHost(message: Sent, host: HostSession): void {
    if (message.id !== undefined) {
      const id = ++this.lastQuestion;
      this.questions.set(id, { host, id: message.id });
      send({ ...message, id });
    } else if (message.method === CANCELLED) {
      this.withdraw((question) => question.host === host && question.id === message.params?.requestId);
    } else send(message);
  }

  private passAnswer(id: Id, answer: Answer): void {
    const question = this.questions.get(id);
    this.questions.delete(id);
    question?.host.send({ ...answer, id: question.id });
  }

  private withdraw(matches: (question: { host: HostSession; id: Id }) => boolean): void {
    for (const [requestId, question] of this.questions) {
      if (!matches(question)) continue;
      this.questions.delete(requestId);
      send({ method: CANCELLED, params: { requestId } });
    }
  }

  private askInTime(method: string): Promise<Answer | undefined> {
    const ask = async (): Promise<Answer | undefined> =>
      (await this.upstream.connect(!this.upstream.wasQuit))?.request(method);
    return Promise.race([ask().catch(() => undefined), delay(LIST_MS, undefined, { ref: false })]);
  }

  /** With no host, the last list stands, so that a call can bring the host back or say what is wrong. */
  private async list(): Promise<Tool[]> {
    const answer = await this.askInTime('tools/list');
    if (answer && 'result' in answer) this.lastTools = answer.result.tools as Tool[];
    else this.upstream.markListStale();
    return this.lastTools;
  }

  private async pass(method: string, params: Fields | undefined, signal: AbortSignal): Promise<Answer> {
    const host = await this.upstream.connect(!this.upstream.wasQuit);
    const message = 'ShowOnce is not running. Ask the user to open it.';
    return (await host?.request(method, params, signal)) ?? { error: { code: CODES.internal, message } };
  }

  private async call(params: Fields | undefined, signal: AbortSignal): Promise<Answer> {
    const reached = await toResult(() => this.upstream.connectForCall());
    if (!reached.ok) return refusal(`Nothing was run. ${problemText(reached.problem)}`);
    if (!reached.value) return refusal('Nothing was run, because ShowOnce is not running.');
    const answer = await reached.value.request('tools/call', params, signal);
    if (answer) return answer;
    // Never sent again: the host may have acted on it.
    const onlyReads = this.lastTools.find(({ name }) => name === params?.name)?.annotations?.readOnlyHint;
    const outcome = onlyReads ? 'The outcome is unknown, but the tool only reads: call it again.' : UNKNOWN_OUTCOME;
    return refusal(`ShowOnce closed during this call. ${outcome}`);
  }
}

export async function relay(): Promise<void> {
  const session = new Relay();
  const served = readLines(process.stdin, (line) => session.receive(line)).then((end) => {
    if (end === 'too long') send({ id: null, error: INVALID });
    return session.finish();
  });
  await Promise.race([served, interruption()]);
}

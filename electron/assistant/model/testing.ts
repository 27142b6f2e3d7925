/** A server that speaks the chat completions protocol from a script. It stands in for a model in tests. */
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Heard {
  path: string;
  authorization?: string;
  raw: string;
  body: { model?: string; temperature?: number; tools?: { function: { name: string } }[] };
  rules: string;
  /** The user message, without its picture. */
  prompt: string;
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  /** Text is sent as it is. */
  body: unknown;
}

/** One that returns nothing answers by itself, or never. */
export type Line = Answer | ((heard: Heard, response: ServerResponse) => Answer | undefined);

export function completion(message: object, finish_reason = 'stop'): Answer {
  const choice = { index: 0, message: { role: 'assistant', content: null, ...message }, finish_reason };
  return { body: { id: 'chatcmpl-1', object: 'chat.completion', created: 0, model: 'scripted', choices: [choice] } };
}

export const says = (content: string, finish?: string): Answer => completion({ content }, finish);

export function calls(name: string, args: object = {}): Answer {
  const call = { id: 'call_1', type: 'function', function: { name, arguments: JSON.stringify(args) } };
  return completion({ tool_calls: [call] }, 'tool_calls');
}

export function refuses(status: number, message: string, headers?: Record<string, string>): Answer {
  return { status, headers, body: { error: { message, type: 'invalid_request_error' } } };
}

export class ScriptedModel {
  readonly heard: Heard[] = [];
  readonly script: Line[] = [];
  url = '';
  private readonly server = createServer(async (request, response) => {
    const raw = await text(request).catch(() => '');
    const body = JSON.parse(raw || '{}');
    const [rules = '', prompt = ''] = (body.messages ?? []).map(
      ({ content }: { content: string | { text: string }[] }) =>
        typeof content === 'string' ? content : content[0]?.text,
    );
    const heard = { path: request.url ?? '', authorization: request.headers.authorization, raw, body, rules, prompt };
    this.heard.push(heard);
    const models: Answer = { body: { object: 'list', data: [{ id: 'scripted', object: 'model' }] } };
    const line = heard.path === '/v1/models' ? models : (this.script.shift() ?? refuses(400, 'The script has ended.'));
    const answer = typeof line === 'function' ? line(heard, response) : line;
    if (!answer) return;
    response.writeHead(answer.status ?? 200, { 'content-type': 'application/json', ...answer.headers });
    response.end(typeof answer.body === 'string' ? answer.body : JSON.stringify(answer.body));
  });

  async start(): Promise<this> {
    await new Promise<void>((done) => this.server.listen(0, '127.0.0.1', done));
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
    return this;
  }

  async stop(): Promise<void> {
    this.server.closeAllConnections();
    await new Promise((done) => this.server.close(done));
  }
}

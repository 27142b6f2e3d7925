import type { Fields } from '../../shared/fields';
import type { HostLink } from '../host/process/link';
import { type Answer, type Id, type RpcMessage, type Sent, toMessage } from './rpc';

/** The relay's MCP session with one host. */
export class HostSession {
  private lastId = 0;
  private readonly waiting = new Map<Id, (answer?: Answer) => void>();

  constructor(
    readonly link: HostLink,
    onSent: (message: Sent, from: HostSession) => void,
  ) {
    link.channel.on('message', (incoming) => {
      const message = incoming.type === 'mcp' ? toMessage(incoming.message) : undefined;
      if (!message) return;
      if ('method' in message) return onSent(message, this);
      this.settle(message.id ?? '', 'result' in message ? { result: message.result } : { error: message.error });
    });
    void link.channel.closed.then(() => {
      for (const id of [...this.waiting.keys()]) this.settle(id);
    });
  }

  get isUsable(): boolean {
    return this.link.channel.isOpen && !this.link.farewell;
  }

  send(message: RpcMessage): void {
    this.link.channel.send({ type: 'mcp', message: { jsonrpc: '2.0', ...message } });
  }

  /** Undefined if the host is lost, or the request is cancelled, before it answers. */
  request(method: string, params?: Fields, signal?: AbortSignal): Promise<Answer | undefined> {
    if (signal?.aborted || !this.link.channel.isOpen) return Promise.resolve(undefined);
    const id = ++this.lastId;
    signal?.addEventListener('abort', () => {
      this.send({ method: 'notifications/cancelled', params: { requestId: id } });
      this.settle(id);
    });
    return new Promise((resolve) => {
      this.waiting.set(id, resolve);
      this.send({ id, method, params });
    });
  }

  private settle(id: Id, answer?: Answer): void {
    this.waiting.get(id)?.(answer);
    this.waiting.delete(id);
  }
}

import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import type { Channel } from '../host/process/channel';

/** MCP over the local socket, between a relay and its host. */
export class ChannelTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;

  constructor(private readonly channel: Channel) {}

  async start(): Promise<void> {
    this.channel.on('message', (incoming) => {
      if (incoming.type === 'mcp') this.onmessage?.(incoming.message as JSONRPCMessage);
    });
    void this.channel.closed.then(() => this.onclose?.());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.channel.send({ type: 'mcp', message });
  }

  async close(): Promise<void> {
    this.channel.end();
  }
}

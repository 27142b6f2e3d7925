import { expect } from '@playwright/test';
import { type McpClient, textOf } from './cli';

/** Calls browser tools as a model would, and expects them to work. */
export function explorerOf(client: McpClient) {
  return async (tool: string, args: Record<string, unknown> = {}): Promise<string> => {
    const reply = await client.call(tool, { intent: `To try ${tool}`, ...args });
    const text = reply.content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
    expect(reply.isError, `${tool}: ${textOf(reply)}`).toBeFalsy();
    return text;
  };
}

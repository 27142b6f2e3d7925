/** What tool definitions are made of. The schemas are plain, inline and without `$schema`, the only kind that every client takes. */
import type { Tool } from '@modelcontextprotocol/sdk/types.js';

export type Schema = Record<string, unknown>;

export const TEXT = { type: 'string' };
const REPLY_PROPERTIES = {
  status: { type: 'string', enum: ['done', 'running', 'needs_person'] },
  run_id: TEXT,
  more: TEXT,
};

/** What a change does to a site cannot be known, so a flow that writes counts as destructive. */
export const WRITES = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true };

export function argumentsSchema(properties: Record<string, Schema>, required: string[]): Tool['inputSchema'] {
  return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
}

/** Only `status` is required, because clients check early and partial replies against the schema too. */
export function replySchema(results: Record<string, Schema> = {}, description?: string): Tool['outputSchema'] {
  return {
    type: 'object',
    ...(description && { description }),
    properties: { ...results, ...REPLY_PROPERTIES },
    required: ['status'],
  };
}

import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { argumentsSchema, replySchema, TEXT, WRITES } from './schemas';

const OFFSET = { type: 'integer', minimum: 0, description: 'Only if "more" in an earlier reply names one' };

/** For clients that never refresh their list, or give up on a call after a minute. */
export const FIXED_TOOLS: Tool[] = [
  {
    name: 'list_flows',
    description:
      'Lists the browser tasks published in ShowOnce now, with their inputs. It may be newer than your tools.',
    inputSchema: argumentsSchema({ offset: OFFSET }, []),
    annotations: { readOnlyHint: true, openWorldHint: false },
  },
  {
    name: 'run_flow',
    description: 'Runs a task from list_flows. Prefer the task’s own tool if you have it.',
    inputSchema: argumentsSchema(
      {
        name: { ...TEXT, description: 'The name from list_flows' },
        inputs: { type: 'object', description: 'Values by input name', additionalProperties: true },
      },
      ['name'],
    ),
    outputSchema: replySchema(),
    // Always, since a client may keep this definition while flows that write are published.
    annotations: WRITES,
  },
  {
    name: 'get_run',
    description:
      'Waits for a run whose status was "running" or "needs_person", or gets the next part of a long result.',
    inputSchema: argumentsSchema(
      {
        run_id: { ...TEXT, description: 'From the earlier reply' },
        offset: OFFSET,
      },
      ['run_id'],
    ),
    outputSchema: replySchema(),
    annotations: { readOnlyHint: true, openWorldHint: false },
  },
];

/** Tool definitions. The schemas are plain, inline and without `$schema`, the only kind that every client takes. */
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { callerInputs, type Flow, isReadOnly } from '../../shared/flow';
import { type Input, isRequired } from '../../shared/inputs';
import { LIMITS } from '../../shared/limits';
import { toName } from '../../shared/names';
import { type Field, type ResultColumn, type ResultSpec, resultsOf } from '../../shared/results';
import { DEFAULT_ROW_LIMIT, ROW_LIMIT_ARGUMENT, takesRowLimit } from '../../shared/row-limit';

type Schema = Record<string, unknown>;

const TEXT = { type: 'string' };
const OFFSET = { type: 'integer', minimum: 0, description: 'Only if "more" in an earlier reply names one' };
const ROW_LIMIT = {
  type: 'integer',
  description: 'Most rows to return',
  minimum: 1,
  maximum: LIMITS.rows,
  default: DEFAULT_ROW_LIMIT,
};
const REPLY_PROPERTIES = {
  status: { type: 'string', enum: ['done', 'running', 'needs_person'] },
  run_id: TEXT,
  more: TEXT,
};

const oneOf = (choices: string[] | undefined): Schema => ({ ...TEXT, ...(choices && { enum: choices }) });

const INPUT_TYPES: Record<Input['type'], (input: Input) => Schema> = {
  text: ({ choices }) => oneOf(choices),
  number: () => ({ type: 'number' }),
  boolean: () => ({ type: 'boolean' }),
  // Not `format: date`, which some model providers refuse.
  date: () => TEXT,
  file: () => TEXT,
  list: ({ choices }) => ({ type: 'array', items: oneOf(choices) }),
};

function inputProperty(input: Input): Schema {
  const words = input.description || input.label || input.name;
  const isRelative = input.type === 'date' && /[a-z]/i.test(String(input.default ?? ''));
  return {
    ...INPUT_TYPES[input.type](input),
    description:
      (input.type === 'date' && !words.includes('YYYY-MM-DD') ? `${words} (YYYY-MM-DD)` : words) +
      (isRelative ? ` Left out: ${input.default}.` : ''),
    examples: [input.example],
    ...(input.default !== undefined && !isRelative && { default: input.default }),
  };
}

function argumentsSchema(properties: Record<string, Schema>, required: string[]): Tool['inputSchema'] {
  return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
}

export function inputSchemaOf(flow: Flow): Tool['inputSchema'] {
  const inputs = callerInputs(flow);
  return argumentsSchema(
    {
      ...Object.fromEntries(inputs.map((input) => [input.name, inputProperty(input)])),
      ...(takesRowLimit(flow) && { [ROW_LIMIT_ARGUMENT]: ROW_LIMIT }),
    },
    inputs.filter(isRequired).map((input) => input.name),
  );
}

type Property = [name: string, schema: Schema];

/** A value and its companions. None is required, so a value that does not fit is left out and breaks nothing. */
function fieldProperties({ name, type, textName, currencyName }: Field, label = ''): Property[] {
  const nameSaysIt = /^[ -~]*$/.test(label) && toName(label, 'column') === name;
  const description = [!nameSaysIt && label, type?.is === 'date' && 'YYYY-MM-DD'].filter(Boolean).join(', ');
  const companions = [currencyName, textName].flatMap((each): Property[] => (each ? [[each, TEXT]] : []));
  return [
    [name, { type: type && type.is !== 'date' ? 'number' : 'string', ...(description && { description }) }],
    ...companions,
  ];
}

function rowSchema(columns: ResultColumn[]): Schema {
  const properties = Object.fromEntries(columns.flatMap((column) => fieldProperties(column, column.label)));
  return { type: 'object', properties };
}

function resultProperties(result: ResultSpec): Property[] {
  if (!result.columns) return fieldProperties(result);
  const row = rowSchema(result.columns);
  return [[result.name, result.kind === 'panel' ? row : { type: 'array', items: row }]];
}

/** Only `status` is required, because clients check early and partial replies against the schema too. */
function replySchema(results: ResultSpec[]): Tool['outputSchema'] {
  const properties = Object.fromEntries(results.flatMap(resultProperties));
  const typed = results.some(({ type, columns }) => type || columns?.some((column) => column.type));
  return {
    type: 'object',
    ...(typed && { description: 'Where a value does not fit its type, NAME_text has the page’s words in its place.' }),
    properties: { ...properties, ...REPLY_PROPERTIES },
    required: ['status'],
  };
}

/** What a change does to a site cannot be known, so a flow that writes counts as destructive. */
const WRITES = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true };

export function toolOf(flow: Flow): Tool {
  return {
    name: flow.name,
    title: flow.title,
    description: flow.description || flow.title,
    inputSchema: inputSchemaOf(flow),
    outputSchema: replySchema(resultsOf(flow)),
    annotations: isReadOnly(flow) ? { readOnlyHint: true, openWorldHint: true } : WRITES,
  };
}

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
    outputSchema: replySchema([]),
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
    outputSchema: replySchema([]),
    annotations: { readOnlyHint: true, openWorldHint: false },
  },
];

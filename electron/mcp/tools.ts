/** A flow's tool definition. */
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { callerInputs, type Flow, isReadOnly } from '../../shared/flow';
import { type Input, isRequired } from '../../shared/inputs';
import { LIMITS } from '../../shared/limits';
import { toName } from '../../shared/names';
import { type Field, type ResultColumn, type ResultSpec, resultsOf } from '../../shared/results';
import { DEFAULT_ROW_LIMIT, ROW_LIMIT_ARGUMENT, takesRowLimit } from '../../shared/row-limit';
import { argumentsSchema, replySchema, type Schema, TEXT, WRITES } from './schemas';

const ROW_LIMIT = {
  type: 'integer',
  description: 'Most rows to return',
  minimum: 1,
  maximum: LIMITS.rows,
  default: DEFAULT_ROW_LIMIT,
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

function outputSchemaOf(results: ResultSpec[]): Tool['outputSchema'] {
  const typed = results.some(({ type, columns }) => type || columns?.some((column) => column.type));
  return replySchema(
    Object.fromEntries(results.flatMap(resultProperties)),
    typed ? 'Where a value does not fit its type, NAME_text has the page’s words in its place.' : undefined,
  );
}

export function toolOf(flow: Flow): Tool {
  return {
    name: flow.name,
    title: flow.title,
    description: flow.description || flow.title,
    inputSchema: inputSchemaOf(flow),
    outputSchema: outputSchemaOf(resultsOf(flow)),
    annotations: isReadOnly(flow) ? { readOnlyHint: true, openWorldHint: true } : WRITES,
  };
}

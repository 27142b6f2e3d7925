/** A tool's definition in words. It is drawn from the definition itself, so it cannot differ from what is served. */
import { Badge, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { quoteList, type Value, valueText } from '../../../shared/inputs';
import { translate } from '../../../shared/language/translate';
import { RESERVED_RESULT_NAMES } from '../../../shared/names';
import type { ToolPreview, ToolSchema } from '../../../shared/views';
import { Chip } from '../../parts/Sentence';

const TYPE_WORDS: Record<string, string> = {
  string: 'Text',
  number: 'A number',
  integer: 'A whole number',
  boolean: 'Yes or no',
  array: 'A list',
  object: 'Details',
};

function valueWords(value: Value): string {
  return typeof value === 'boolean' ? translate(value ? 'yes' : 'no') : valueText(value);
}

/** A typed value's stand-in, which a reply has only when the page's words do not fit the type. */
function withoutStandIns(properties: Record<string, ToolSchema> = {}): [string, ToolSchema][] {
  return Object.entries(properties).filter(([name, { description }]) => {
    const typed = name.endsWith('_text') && !description && properties[name.slice(0, -'_text'.length)];
    return !(typed && (typed.type === 'number' || typed.description?.endsWith('YYYY-MM-DD')));
  });
}

function inputFacts(schema: ToolSchema, isRequired: boolean): string {
  const choices = schema.enum ?? schema.items?.enum;
  const [example] = schema.examples ?? [];
  return [
    TYPE_WORDS[schema.type ?? ''],
    isRequired
      ? translate('required')
      : schema.default === undefined
        ? translate('optional')
        : `“${valueWords(schema.default)}” if left out`,
    choices && `only ${quoteList(choices, 8)}`,
    example !== undefined && `for example ${quoteList([valueWords(example)])}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function resultWords(schema: ToolSchema): string {
  const fields = withoutStandIns((schema.items ?? schema).properties);
  const names = fields.map(([name, { type }]) => (type === 'number' ? `${name} (a number)` : name));
  return `${TYPE_WORDS[schema.type ?? '']}${names.length > 0 ? ` with ${names.join(', ')}` : ''}`;
}

function Lines({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  return (
    <section aria-label={title} className="stack tight">
      <Text size="1" color="gray" weight="medium">
        {title}
      </Text>
      {children.length > 0 ? <ul className="tool-lines">{children}</ul> : 'Nothing'}
    </section>
  );
}

export function ToolCard({ tool }: Pick<ToolPreview, 'tool'>): ReactNode {
  const { properties: inputs = {}, required = [] } = tool.inputSchema;
  const results = withoutStandIns(tool.outputSchema?.properties);
  return (
    <div className="panel rows tool-card">
      <div className="stack tight">
        <div className="row">
          <span className="grow">
            <strong>{tool.title}</strong> <span className="mono quiet">{tool.name}</span>
          </span>
          {tool.annotations?.readOnlyHint ? (
            <Badge color="gray">Only looks</Badge>
          ) : (
            <Badge color="amber">Makes changes</Badge>
          )}
        </div>
        <p className="written">{tool.description}</p>
      </div>
      <Lines title="It takes">
        {Object.entries(inputs).map(([name, schema]) => (
          <li key={name}>
            <Chip kind="input">{name}</Chip>
            <div>
              {schema.description}
              <Text as="p" size="1" color="gray">
                {inputFacts(schema, required.includes(name))}
              </Text>
            </div>
          </li>
        ))}
      </Lines>
      <Lines title="It gives back">
        {results
          .filter(([name]) => !RESERVED_RESULT_NAMES.includes(name))
          .map(([name, schema]) => (
            <li key={name}>
              <Chip kind="result">{name}</Chip>
              <div>{resultWords(schema)}</div>
            </li>
          ))}
      </Lines>
    </div>
  );
}

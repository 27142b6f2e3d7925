/** Where a step's value comes from: fixed, an input, an earlier result, or text with those in it. */
import { Button, DropdownMenu, TextArea } from '@radix-ui/themes';
import { type ReactNode, useRef, useState } from 'react';
import { type Input, valueText } from '../../../shared/inputs';
import { inputsIn, literal, placeholder, soleInput } from '../../../shared/template';
import { ChoiceField, type Options } from '../../parts/Choice';
import { Field } from '../../parts/Field';
import { ValueControl } from '../../parts/ValueControl';
import { convertValue, someValueOf } from '../edits/input-types';
import { exampleOf, type InputSeed } from '../edits/inputs';
import { fromWording, toWording } from '../edits/wording';
import type { Scope } from './scope';

interface TemplateProps {
  label: string;
  scope: Scope;
  value: string;
  onChange(template: string): void;
}

interface SourceProps extends TemplateProps {
  /** For an input that is made from this value. */
  seed: Pick<InputSeed, 'label' | 'description'>;
  /** The only type that will do. */
  needs?: Input['type'];
}

function sourcesIn({ inputs, results }: Scope, needs?: Input['type']): Options<string> {
  const fitting = inputs.filter(({ type }) => (needs ? type === needs : type !== 'file'));
  return [
    ...fitting.map(({ name }) => [placeholder(name), `The input “${name}”`] as const),
    ...(needs && needs !== 'date' ? [] : results).map((name) => [placeholder(name), `The result “${name}”`] as const),
  ];
}

/** Text with a menu that puts a value in it. */
export function WordingField({ label, scope, value, onChange }: TemplateProps): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const names = [...scope.inputs.map(({ name }) => name), ...scope.results];
  const sources = sourcesIn(scope);

  function insert(template: string): void {
    const field = area.current;
    if (!field) return;
    field.setRangeText(toWording(template), field.selectionStart, field.selectionEnd, 'end');
    onChange(fromWording(field.value, names));
  }

  return (
    <div className="wording">
      <Field label={label}>
        {(control) => (
          <TextArea
            {...control}
            ref={area}
            rows={2}
            className="growing"
            value={toWording(value)}
            onChange={(event) => onChange(fromWording(event.target.value, names))}
          />
        )}
      </Field>
      {sources.length > 0 && (
        <DropdownMenu.Root>
          <DropdownMenu.Trigger>
            <Button type="button" size="1" variant="ghost">
              Put in a value
              <DropdownMenu.TriggerIcon />
            </Button>
          </DropdownMenu.Trigger>
          <DropdownMenu.Content
            variant="soft"
            align="end"
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              area.current?.focus();
            }}
          >
            {sources.map(([template, words]) => (
              <DropdownMenu.Item key={template} onSelect={() => insert(template)}>
                {words}
              </DropdownMenu.Item>
            ))}
          </DropdownMenu.Content>
        </DropdownMenu.Root>
      )}
    </div>
  );
}

/** The template that a choice from `sourceOptions` stands for. */
export function templateFrom(
  source: string,
  { scope, value, seed, needs = 'text' }: Omit<SourceProps, 'label' | 'onChange'>,
): string {
  const text = exampleOf(value, scope.inputs);
  if (source === 'fixed') return literal(text);
  if (source !== 'new') return source;
  const example = convertValue(text, needs) ?? someValueOf(needs);
  return placeholder(scope.add({ ...seed, type: needs, example }));
}

export function sourceOptions(fixedWords: string, scope: Scope, value: string, needs?: Input['type']): Options<string> {
  const sources = sourcesIn(scope, needs);
  const name = soleInput(value);
  const isListed = !name || sources.some(([template]) => template === value);
  return [
    ['fixed', fixedWords],
    ['new', 'A new input'],
    ...sources,
    ...(isListed ? [] : [[value, `“${name}”`] as const]),
  ];
}

export function TemplateField(props: SourceProps): ReactNode {
  const { label, scope, value, needs, onChange } = props;
  const name = soleInput(value);
  const [mixing, setMixing] = useState(!name && inputsIn(value).length > 0);
  const source = mixing ? 'mixed' : name ? value : 'fixed';
  const text = exampleOf(value, scope.inputs);
  const mixed: Options<string> = needs && !mixing ? [] : [['mixed', 'Text with values in it']];

  function choose(chosen: string): void {
    setMixing(chosen === 'mixed');
    if (chosen !== 'mixed') onChange(templateFrom(chosen, props));
  }

  const isNew = !mixing && scope.added.some((input) => input.name === name);
  return (
    <>
      <ChoiceField
        label={label}
        hint={isNew && 'AI apps will fill it in. You can rename and describe it under Inputs.'}
        options={[...sourceOptions('Always the same', scope, value, needs), ...mixed]}
        value={source}
        onChange={choose}
      />
      {source === 'mixed' && <WordingField {...props} label="Text" />}
      {source === 'fixed' && (
        <Field hideLabel label={`${label}: always`}>
          {(control) => (
            <ValueControl
              {...control}
              input={{ name: 'value', label, description: '', type: needs ?? 'text', example: text }}
              value={text}
              onChange={(typed) => onChange(literal(valueText(typed)))}
            />
          )}
        </Field>
      )}
    </>
  );
}

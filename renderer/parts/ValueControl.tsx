import { CheckboxGroup, Select, TextArea, TextField } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { type Input, type Value, valueText } from '../../shared/inputs';
import type { ControlProps } from './Field';

interface ValueControlProps extends ControlProps {
  input: Input;
  value: Value;
  /** Numbers and free lists arrive as typed, which the shared checks accept. */
  onChange(value: Value): void;
  onBlur?(): void;
}

/** The control that suits an input's type. */
export function ValueControl({ input, value, onChange, ...control }: ValueControlProps): ReactNode {
  const text = valueText(value);
  // Decided once: swapping the element in mid-word would drop the focus.
  const [multiline] = useState(text.includes('\n') || text.length > 120);
  const { type, choices } = input;

  if (type === 'list' && choices) {
    return (
      <CheckboxGroup.Root
        {...control}
        aria-label={input.label || input.name}
        value={Array.isArray(value) ? value : [text]}
        onValueChange={onChange}
      >
        {[...new Set(choices)].map((choice) => (
          <CheckboxGroup.Item key={choice} value={choice}>
            {choice}
          </CheckboxGroup.Item>
        ))}
      </CheckboxGroup.Root>
    );
  }

  const options: [Value, string][] | undefined =
    type === 'boolean'
      ? [
          [true, 'Yes'],
          [false, 'No'],
        ]
      : choices && [...new Set(choices)].map((choice) => [choice, choice || '(empty)']);
  if (options) {
    // By position, because Radix reserves the empty text, which a site's option may well be.
    const chosen = options.findIndex(([option]) => valueText(option) === text);
    return (
      <Select.Root
        value={chosen < 0 ? '' : String(chosen)}
        onValueChange={(at) => onChange(options[Number(at)]?.[0] ?? '')}
      >
        <Select.Trigger {...control} placeholder="Choose…" />
        <Select.Content position="popper">
          {options.map(([option, label], index) => (
            <Select.Item key={String(option)} value={String(index)}>
              {label}
            </Select.Item>
          ))}
        </Select.Content>
      </Select.Root>
    );
  }

  if (multiline)
    return <TextArea {...control} rows={3} value={text} onChange={(event) => onChange(event.target.value)} />;
  return (
    <TextField.Root
      {...control}
      type={type === 'date' ? 'date' : 'text'}
      inputMode={type === 'number' ? 'decimal' : undefined}
      placeholder={type === 'list' ? 'Several values, with commas between them' : undefined}
      value={text}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

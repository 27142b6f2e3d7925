import { Select, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Field, type FieldLook } from './Field';

/** Pairs of a value and its words. */
export type Options<T extends string> = readonly (readonly [T, string])[];

interface ChoiceProps<T extends string> {
  label: string;
  options: Options<T>;
  value: T;
  onChange(value: T): void;
}

function Choices<T extends string>(props: Omit<ChoiceProps<T>, 'label'> & { size: '1' | '2'; children: ReactNode }) {
  const { options, value, onChange, size, children } = props;
  // Inside a form, Radix reports an empty value when the chosen option has only just been added.
  const choose = (chosen: string): void => {
    const option = options.find(([each]) => each === chosen);
    if (option) onChange(option[0]);
  };
  return (
    <Select.Root size={size} value={value} onValueChange={choose}>
      {children}
      <Select.Content position="popper" variant="soft" className="choices">
        {options.map(([each, words]) => (
          <Select.Item key={each} value={each}>
            {words}
          </Select.Item>
        ))}
      </Select.Content>
    </Select.Root>
  );
}

/** A question in one line. */
export function Rule<T extends string>({
  label,
  hideLabel,
  ...choice
}: ChoiceProps<T> & { hideLabel?: boolean }): ReactNode {
  return (
    <Text as="label" size="2" className="rule">
      {!hideLabel && label}
      <Choices {...choice} size="1">
        <Select.Trigger aria-label={label} variant={hideLabel ? 'ghost' : undefined} color="gray" />
      </Choices>
    </Text>
  );
}

/** `brief` stands for the chosen option where its words would not fit. */
export function ChoiceField<T extends string>(props: ChoiceProps<T> & FieldLook & { brief?: string }): ReactNode {
  const { options, value, onChange, brief, ...look } = props;
  return (
    <Field {...look}>
      {(control) => (
        <Choices options={options} value={value} onChange={onChange} size="2">
          <Select.Trigger {...control}>{brief}</Select.Trigger>
        </Choices>
      )}
    </Field>
  );
}

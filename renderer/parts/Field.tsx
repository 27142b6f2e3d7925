import { Switch, Text } from '@radix-ui/themes';
import { type ReactNode, useId } from 'react';

/** Ties a control to its label and to the sentence under it. */
export interface ControlProps {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

export interface FieldLook {
  label: string;
  /** For a control whose place already says what it is. Screen readers still get the label. */
  hideLabel?: boolean;
  hint?: ReactNode;
  fault?: string;
}

export function Field(props: FieldLook & { children(control: ControlProps): ReactNode }): ReactNode {
  const { label, hideLabel, hint, fault, children } = props;
  const id = useId();
  return (
    <div className="field">
      <Text as="label" htmlFor={id} size="2" weight="medium" className={hideLabel ? 'unseen' : undefined}>
        {label}
      </Text>
      {children({ id, 'aria-describedby': `${id}-note`, 'aria-invalid': fault !== undefined })}
      {(fault || hint) && (
        <Text as="p" id={`${id}-note`} size="1" color={fault ? 'red' : 'gray'} role={fault ? 'alert' : undefined}>
          {fault ?? hint}
        </Text>
      )}
    </div>
  );
}

/** A line with its label and explanation on the left and a small control on the right. */
export function SettingRow(props: FieldLook & { children(control: ControlProps): ReactNode }): ReactNode {
  const { label, hint, fault, children } = props;
  const id = useId();
  return (
    <div className="row">
      <div className="grow">
        <Text as="label" htmlFor={id} size="2" weight="medium">
          {label}
        </Text>
        <Text as="p" id={`${id}-note`} size="2" color={fault ? 'red' : 'gray'} role={fault ? 'alert' : undefined}>
          {fault ?? hint}
        </Text>
      </div>
      {children({ id, 'aria-describedby': `${id}-note`, 'aria-invalid': fault !== undefined })}
    </div>
  );
}

export function SwitchRow(props: FieldLook & { checked: boolean; onChange(checked: boolean): void }): ReactNode {
  const { checked, onChange, ...look } = props;
  return (
    <SettingRow {...look}>
      {(control) => <Switch {...control} checked={checked} onCheckedChange={onChange} />}
    </SettingRow>
  );
}

/** Fields that save themselves through the flow's editor. */
import { Select, Text, TextArea, TextField } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { type Input, type Value, valueText } from '../../../shared/inputs';
import { Field, type FieldLook } from '../../parts/Field';
import { ValueControl } from '../../parts/ValueControl';
import { useEditor, useEditorState } from '../editor';
import type { Change } from '../edits';

interface Saving<T extends Value> {
  field: string;
  saved: T;
  change(typed: T): Change;
}

function useSaving<T extends Value>({ field, saved, change }: Saving<T>) {
  const editor = useEditor();
  const waiting = useEditorState((state) => state.edits[field]?.typed);
  const fault = useEditorState((state) => state.faults[field]);
  // Saving tidies a value ("1." becomes 1), which must not happen under the cursor.
  const [underCursor, setUnderCursor] = useState<T>();
  return {
    fault,
    value: underCursor ?? waiting ?? saved,
    onChange(typed: T): void {
      setUnderCursor(typed);
      editor.type(field, typed, change(typed));
    },
    onBlur(): void {
      setUnderCursor(undefined);
      if (waiting !== undefined) void editor.save();
    },
  };
}

interface SavedTextProps extends FieldLook, Saving<string> {
  /** `name`: typed capitals and spaces become what a name allows. */
  kind?: 'name' | 'paragraph' | 'seconds';
  maxLength?: number;
}

export function SavedText(props: SavedTextProps): ReactNode {
  const { kind, maxLength, label, hideLabel, hint } = props;
  const { fault, value, onChange, onBlur } = useSaving(props);
  const shared = {
    maxLength,
    onBlur,
    value: valueText(value),
    onChange({ target }: { target: HTMLInputElement | HTMLTextAreaElement }): void {
      if (kind === 'name' && /[A-Z -]/.test(target.value)) {
        // Rewritten in the element itself, which keeps the cursor in place.
        const { selectionStart, selectionEnd } = target;
        target.value = target.value.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replace(/[ -]/g, '_');
        target.setSelectionRange(selectionStart, selectionEnd);
      }
      onChange(target.value);
    },
  };
  return (
    <Field label={label} hideLabel={hideLabel} hint={hint} fault={fault}>
      {(control) =>
        kind === 'paragraph' ? (
          <TextArea {...control} {...shared} rows={2} className="growing" />
        ) : (
          <TextField.Root {...control} {...shared} className={kind === 'name' ? 'mono' : undefined}>
            {kind === 'seconds' && <TextField.Slot side="right">seconds</TextField.Slot>}
          </TextField.Root>
        )
      }
    </Field>
  );
}

export function SavedValue(props: FieldLook & Saving<Value> & { input: Input }): ReactNode {
  const { fault, ...saving } = useSaving(props);
  return (
    <Field label={props.label} hint={props.hint} fault={fault}>
      {(control) => <ValueControl {...control} {...saving} input={props.input} />}
    </Field>
  );
}

/** A question in one line, whose answers are pairs of a value and its words. */
export function Rule(props: {
  label: string;
  rules: string[][];
  value: string;
  onChange(value: string): void;
}): ReactNode {
  return (
    <Text as="label" size="2" className="row">
      {props.label}
      <Select.Root size="1" value={props.value} onValueChange={props.onChange}>
        <Select.Trigger />
        <Select.Content position="popper">
          {props.rules.map(([value = '', words]) => (
            <Select.Item key={value} value={value}>
              {words}
            </Select.Item>
          ))}
        </Select.Content>
      </Select.Root>
    </Text>
  );
}

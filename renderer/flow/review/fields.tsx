/** Fields that save themselves through the flow's editor. */
import { TextArea, TextField } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { type Input, type Value, valueText } from '../../../shared/inputs';
import { Field, type FieldLook } from '../../parts/Field';
import { ValueControl } from '../../parts/ValueControl';
import { useEditor, useEditorState } from '../editor';
import type { Change } from '../edits/change';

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
  const travels = useEditorState((state) => state.travels);
  const [underCursor, setUnderCursor] = useState<{ typed: T; travels: number }>();
  return {
    fault,
    value: (underCursor?.travels === travels ? underCursor.typed : undefined) ?? waiting ?? saved,
    onChange(typed: T): void {
      setUnderCursor({ typed, travels });
      editor.type(field, typed, change(typed));
    },
    onBlur(): void {
      setUnderCursor(undefined);
      editor.leaveField();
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
    <Field label={props.label} hideLabel={props.hideLabel} hint={props.hint} fault={fault}>
      {(control) => <ValueControl {...control} {...saving} input={props.input} />}
    </Field>
  );
}

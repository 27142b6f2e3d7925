import { TextField } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../shared/limits';
import type { FlowSummary } from '../../shared/views';
import { call } from '../host';
import { Field } from '../parts/Field';
import { FormDialog } from '../parts/FormDialog';

export function RenameDialog({ flow, onClose }: { flow: FlowSummary; onClose(): void }): ReactNode {
  const [title, setTitle] = useState(flow.title);
  const [fault, setFault] = useState<string>();

  async function rename(): Promise<void> {
    if (!title.trim()) return setFault('The title is empty.');
    const result = await call('renameFlow', { id: flow.id, title });
    if (result.ok) onClose();
    else setFault(result.problem.message);
  }

  return (
    <FormDialog title="Rename this flow" saveLabel="Rename" onSave={rename} onClose={onClose}>
      <Field label="Title" fault={fault} hint="To change the name that AI apps call it by, open the flow.">
        {(control) => (
          <TextField.Root
            {...control}
            maxLength={LIMITS.titleChars}
            value={title}
            onChange={(event) => setTitle(event.target.value)}
          />
        )}
      </Field>
    </FormDialog>
  );
}

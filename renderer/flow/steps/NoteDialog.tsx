import { TextArea } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../../shared/limits';
import { Field } from '../../parts/Field';
import { StepSentence } from '../../parts/StepList';
import { EditDialog } from '../EditDialog';
import { changeStep } from '../edits/steps';
import type { StepDialogProps } from './scope';

export function NoteDialog({ flow, step, onClose }: StepDialogProps): ReactNode {
  const [note, setNote] = useState(step.note ?? '');
  const noting = (text: string) => changeStep(step.id, (old) => ({ ...old, note: text.trim() || undefined }));
  return (
    <EditDialog
      title="A note on this step"
      lead={<StepSentence step={step} inputs={flow.inputs} />}
      change={noting(note)}
      remove={step.note ? { label: 'Remove the note', change: noting('') } : undefined}
      onClose={onClose}
    >
      <Field label="Note" hint="For you and anyone you share the flow with. AI apps do not see it.">
        {(control) => (
          <TextArea
            {...control}
            className="growing"
            maxLength={LIMITS.descriptionChars}
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
        )}
      </Field>
    </EditDialog>
  );
}

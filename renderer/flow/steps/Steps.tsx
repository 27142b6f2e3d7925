import { Button, DropdownMenu } from '@radix-ui/themes';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { sentenceText } from '../../../shared/sentences';
import type { FlowDetail } from '../../../shared/views';
import { Section } from '../../parts/Page';
import { useReorder } from '../../parts/reorder';
import { StepList } from '../../parts/StepList';
import { useEditor } from '../editor';
import { moveStep } from '../edits/steps';
import { recordMore } from './browser-edits';
import { ChangeDialog } from './ChangeDialog';
import { ConditionDialog, OnlyIfDialog } from './ConditionDialogs';
import { NoteDialog } from './NoteDialog';
import { RepeatDialog } from './RepeatDialog';
import { StepAdvice } from './StepAdvice';
import { AddItems, type DialogName, StepMenu } from './StepMenu';
import type { StepDialogProps } from './scope';

function StepDialog({ name, ...props }: StepDialogProps & { name: DialogName }): ReactNode {
  if (name === 'change')
    return 'condition' in props.step ? <ConditionDialog {...props} /> : <ChangeDialog {...props} />;
  if (name === 'onlyIf') return <OnlyIfDialog {...props} />;
  if (name === 'repeat') return <RepeatDialog {...props} />;
  if (name === 'note') return <NoteDialog {...props} />;
  return <ConditionDialog {...props} adds={name} />;
}

export function Steps({ detail: { flow, thumbnails } }: { detail: FlowDetail }): ReactNode {
  const editor = useEditor();
  const [open, setOpen] = useState<{ name: DialogName; stepId: string }>();
  const opened = flow.steps.find(({ id }) => id === open?.stepId);
  const last = flow.steps.at(-1);
  const reorder = useReorder(
    flow.steps.map(({ id }) => id),
    (id, move) => editor.change(moveStep(id, move)),
    1,
  );

  function close(): void {
    setOpen(undefined);
    requestAnimationFrame(() => document.querySelector<HTMLElement>(`[data-menu-of="${open?.stepId}"]`)?.focus());
  }

  const add = last && (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>
        <Button size="1" variant="soft" color="gray">
          <Plus />
          Add at the end
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content align="end" variant="soft">
        <DropdownMenu.Item onSelect={() => recordMore(editor, last.id)}>Steps that I record</DropdownMenu.Item>
        <AddItems flow={flow} step={last} onOpen={(name) => setOpen({ name, stepId: last.id })} />
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
  return (
    <Section title="Steps" lead="Every run does exactly this." actions={add}>
      <StepList
        steps={flow.steps}
        signInSteps={flow.signIn?.steps ?? []}
        inputs={flow.inputs}
        thumbnails={thumbnails}
        row={(step) => reorder.row(step.id)}
        grip={(step) => reorder.grip(step.id, `Move the step: ${sentenceText(step)}`)}
        action={(step) => <StepMenu flow={flow} step={step} onOpen={(name) => setOpen({ name, stepId: step.id })} />}
        below={(step) => <StepAdvice step={step} flow={flow} />}
      />
      {open && opened && <StepDialog name={open.name} flow={flow} step={opened} onClose={close} />}
    </Section>
  );
}

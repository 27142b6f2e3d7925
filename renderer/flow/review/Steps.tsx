import { IconButton, Tooltip } from '@radix-ui/themes';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { removeStep } from '../../../shared/flow';
import { sentenceText } from '../../../shared/sentences';
import type { Step } from '../../../shared/steps';
import type { FlowDetail } from '../../../shared/views';
import { Section } from '../../parts/Page';
import { StepList } from '../../parts/StepList';
import { toast } from '../../shell/toasts';
import { useEditor } from '../editor';
import { restoreStep } from '../edits';
import { StepAdvice } from './StepAdvice';

export function Steps({ detail: { flow, thumbnails } }: { detail: FlowDetail }): ReactNode {
  const editor = useEditor();

  async function remove(step: Step): Promise<void> {
    let before = flow;
    const removed = await editor.change((current) => {
      before = current;
      return removeStep(current, step.id);
    });
    if (!removed) return;
    editor.forget(`result.${step.id}.`);
    toast(`Deleted the step: ${sentenceText(step)}`, { undo: () => editor.change(restoreStep(before, step.id)) });
  }

  const deleteButton = (step: Step): ReactNode =>
    step !== flow.steps[0] && (
      <Tooltip content="Delete this step">
        <IconButton
          variant="ghost"
          color="gray"
          aria-label={`Delete the step: ${sentenceText(step)}`}
          onClick={() => remove(step)}
        >
          <Trash2 />
        </IconButton>
      </Tooltip>
    );

  return (
    <Section title="Steps" lead="Every run does exactly this.">
      <StepList
        steps={flow.steps}
        signInSteps={flow.signIn?.steps ?? []}
        inputs={flow.inputs}
        thumbnails={thumbnails}
        action={deleteButton}
        below={(step) => <StepAdvice step={step} flow={flow} />}
      />
    </Section>
  );
}

/** Changes what a step types, chooses, opens or answers, and which entry of a list it acts on. */
import { type ReactNode, useState } from 'react';
import { isCheck, type Step, targetOf } from '../../../shared/steps';
import { StepSentence } from '../../parts/StepList';
import { EditDialog } from '../EditDialog';
import { reviseStep } from '../edits/revision';
import { withInputs } from '../edits/steps';
import { isInList } from '../edits/targets';
import { AddressFields } from './AddressFields';
import { EntryFields } from './EntryFields';
import { type StepDialogProps, useScope } from './scope';
import { AnswerFields, ValueFields } from './ValueFields';

export function canChange(step: Step): boolean {
  const target = targetOf(step);
  const answers = step.effects?.dialogs?.some(({ type }) => type === 'confirm' || type === 'prompt');
  return step.kind === 'open' || 'value' in step || isCheck(step) || Boolean(answers || (target && isInList(target)));
}

export function ChangeDialog({ flow, step: stored, onClose }: StepDialogProps): ReactNode {
  const [step, setStep] = useState(stored);
  const scope = useScope(flow, flow.steps.indexOf(stored));
  const target = targetOf(step);
  return (
    <EditDialog
      title="Change this step"
      lead={<StepSentence step={step} inputs={scope.inputs} />}
      change={withInputs(scope.added, reviseStep(step))}
      onClose={onClose}
    >
      {step.kind === 'open' && (
        <AddressFields scope={scope} value={step.url} onChange={(url) => setStep({ ...step, url })} />
      )}
      {'value' in step && <ValueFields scope={scope} step={step} onChange={setStep} />}
      {'target' in step && target && isInList(target) && (
        <EntryFields scope={scope} target={target} onChange={(changed) => setStep({ ...step, target: changed })} />
      )}
      <AnswerFields scope={scope} step={step} onChange={setStep} />
    </EditDialog>
  );
}

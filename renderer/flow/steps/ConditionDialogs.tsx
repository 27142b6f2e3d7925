/** Checks, waits, stops and "only if". */
import { type ReactNode, useState } from 'react';
import { type Step, type StepOf, targetOf } from '../../../shared/steps';
import { ChoiceField } from '../../parts/Choice';
import { StepSentence } from '../../parts/StepList';
import { EditDialog } from '../EditDialog';
import { conditionOf, draftOf } from '../edits/conditions';
import { addStep, changeStep, newStepId, withInputs } from '../edits/steps';
import { toWording } from '../edits/wording';
import { CONDITION_OPTIONS, ConditionFields } from './ConditionFields';
import { type StepDialogProps, useScope } from './scope';
import { WordingField } from './TemplateField';

export type ConditionKind = 'expect' | 'until' | 'stop';

const WORDS: Record<ConditionKind, { noun: string; lead: string }> = {
  expect: { noun: 'check', lead: 'The run fails unless this is there.' },
  until: { noun: 'wait', lead: 'The run waits here, and then goes on.' },
  stop: { noun: 'stop', lead: 'If this appears, the run ends and the AI app gets your message.' },
};

/** With `adds`, makes a step of that kind after `step`. Otherwise changes `step` itself. */
export function ConditionDialog({ flow, step, adds, onClose }: StepDialogProps & { adds?: ConditionKind }): ReactNode {
  const old: StepOf<ConditionKind> | undefined = !adds && 'condition' in step ? step : undefined;
  const kind = old?.kind ?? adds ?? 'expect';
  const at = flow.steps.indexOf(step) + (old ? 0 : 1);
  const scope = useScope(flow, at, !old);
  const [draft, setDraft] = useState(draftOf(old?.condition));
  const [it, setIt] = useState(old?.kind === 'until' ? old.it : 'appears');
  const [message, setMessage] = useState(old?.kind === 'stop' ? old.message : '');

  function make(): Step {
    const base = { ...(old ?? { id: newStepId() }), condition: conditionOf(draft) };
    if (kind === 'until') return { ...base, kind, it };
    return kind === 'stop' ? { ...base, kind, message: message.trim() } : { ...base, kind };
  }

  const { noun, lead } = WORDS[kind];
  return (
    <EditDialog
      title={old ? `Change this ${noun}` : `Add a ${noun}`}
      lead={lead}
      change={withInputs(scope.added, old ? changeStep(step.id, make) : addStep(step.id, make))}
      onClose={onClose}
    >
      <ChoiceField
        label="Look for"
        options={CONDITION_OPTIONS}
        value={draft.is}
        onChange={(is) => setDraft({ is, text: '' })}
      />
      <ConditionFields flow={flow} at={at} scope={scope} draft={draft} onChange={setDraft} />
      {kind === 'until' && (
        <ChoiceField
          label="Wait until"
          hint={`After ${flow.timeLimits.stepSeconds} seconds it gives up, and the run fails.`}
          options={[
            ['appears', 'It appears'],
            ['goes', 'It goes'],
          ]}
          value={it}
          onChange={(chosen) => setIt(chosen)}
        />
      )}
      {kind === 'stop' && (
        <WordingField label="Message for the AI app" scope={scope} value={message} onChange={setMessage} />
      )}
    </EditDialog>
  );
}

export function OnlyIfDialog({ flow, step, onClose }: StepDialogProps): ReactNode {
  const at = flow.steps.indexOf(step);
  const scope = useScope(flow, at);
  const target = targetOf(step)?.background ? undefined : targetOf(step);
  const [draft, setDraft] = useState(draftOf(step.onlyIf));
  const [isOwn, setIsOwn] = useState(target !== undefined && !step.onlyIf);
  const always = (old: Step): Step => ({ ...old, optional: undefined, onlyIf: undefined });
  const change = changeStep(step.id, (old) =>
    isOwn ? { ...always(old), optional: true } : { ...always(old), onlyIf: conditionOf(draft) },
  );
  const own = target ? [['own', `“${toWording(target.label)}” itself`] as const] : [];
  return (
    <EditDialog
      title="Do this step only if something is there"
      lead={<StepSentence step={always(step)} inputs={flow.inputs} />}
      change={withInputs(scope.added, change)}
      remove={step.onlyIf || step.optional ? { label: 'Always do it', change: changeStep(step.id, always) } : undefined}
      onClose={onClose}
    >
      <ChoiceField
        label="Look for"
        hint="If it is not there, the run skips this step and goes on."
        options={[...own, ...CONDITION_OPTIONS]}
        value={isOwn ? 'own' : draft.is}
        onChange={(is) => {
          setIsOwn(is === 'own');
          if (is !== 'own') setDraft({ is, text: '' });
        }}
      />
      {!isOwn && <ConditionFields flow={flow} at={at} scope={scope} draft={draft} onChange={setDraft} />}
    </EditDialog>
  );
}

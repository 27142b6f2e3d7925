/** What a step types or chooses, and how it answers the page's questions. */
import { type ReactNode, useState } from 'react';
import { splitSeparators } from '../../../shared/additions';
import { quoteList } from '../../../shared/inputs';
import { topicOf } from '../../../shared/questions';
import { type Step, type StepOf, targetOf } from '../../../shared/steps';
import { fillTemplate } from '../../../shared/template';
import { ChoiceField, type Options } from '../../parts/Choice';
import { typeNeededBy } from '../edits/input-types';
import type { Scope } from './scope';
import { TemplateField } from './TemplateField';

interface FieldsProps<S extends Step> {
  scope: Scope;
  step: S;
  onChange(step: Step): void;
}

type ValueStep = Extract<Step, { value: string }>;

const VALUE_LABELS: Record<ValueStep['kind'], string> = {
  type: 'What to type',
  choose: 'What to choose',
  pick: 'What to choose',
  date: 'Which date',
  check: 'Whether to tick it',
  upload: 'Which file',
};

function SpotField({ step, onChange }: FieldsProps<StepOf<'type'>>): ReactNode {
  const [recorded] = useState(typeof step.spot === 'object' ? step.spot : undefined);
  const spots = { end: undefined, start: 'start', recorded } as const;
  const options: Options<keyof typeof spots> = [
    ['end', 'At the end'],
    ['start', 'At the start'],
    ...(recorded ? [['recorded', `After ${quoteList([recorded.after.trim()], 1, 40)}`] as const] : []),
  ];
  return (
    <ChoiceField
      label="Where to add it"
      options={options}
      value={typeof step.spot === 'object' ? 'recorded' : (step.spot ?? 'end')}
      onChange={(where) => onChange({ ...step, spot: spots[where] })}
    />
  );
}

export function ValueFields({ scope, step, onChange }: FieldsProps<ValueStep>): ReactNode {
  const adds = step.kind === 'type' && step.append;
  // The space or line break that parts an addition from the old text stays, whatever is added.
  const [[lead, , trail]] = useState(adds ? splitSeparators(step.value) : (['', '', ''] as const));
  const label = fillTemplate(targetOf(step)?.label ?? 'Date', () => '');
  return (
    <>
      <TemplateField
        label={adds ? 'What to add' : VALUE_LABELS[step.kind]}
        scope={scope}
        needs={typeNeededBy(step)}
        seed={{ label, description: `The value for “${label}”.` }}
        value={step.value.slice(lead.length, step.value.length - trail.length)}
        onChange={(value) => onChange({ ...step, value: lead + value + trail })}
      />
      {adds && <SpotField scope={scope} step={step} onChange={onChange} />}
    </>
  );
}

export function AnswerFields({ scope, step, onChange }: FieldsProps<Step>): ReactNode {
  const dialogs = step.effects?.dialogs ?? [];
  return dialogs.map((dialog, at) => {
    if (dialog.type !== 'confirm' && dialog.type !== 'prompt') return null;
    const answer = (change: Partial<typeof dialog>): void =>
      onChange({ ...step, effects: { ...step.effects, dialogs: dialogs.with(at, { ...dialog, ...change }) } });
    const topic = topicOf(dialog.message, []);
    return (
      <div key={at} className="stack">
        <ChoiceField
          label={`When the page asks ${quoteList([dialog.message], 1, 100)}`}
          options={[
            ['ok', 'Answer OK'],
            ['cancel', 'Answer Cancel'],
          ]}
          value={dialog.accept ? 'ok' : 'cancel'}
          onChange={(chosen) => answer(chosen === 'ok' ? { accept: true } : { accept: false, text: undefined })}
        />
        {dialog.type === 'prompt' && dialog.accept && (
          <TemplateField
            label="What to answer"
            scope={scope}
            seed={{ label: topic, description: `The answer to “${topic}”.` }}
            value={dialog.text ?? ''}
            onChange={(text) => answer({ text })}
          />
        )}
      </div>
    );
  });
}

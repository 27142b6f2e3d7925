import type { ReactNode } from 'react';
import type { Flow } from '../../../shared/flow';
import { stepWarnings } from '../../../shared/step-warnings';
import { type Step, targetOf } from '../../../shared/steps';
import type { Target } from '../../../shared/target';
import { placeholder } from '../../../shared/template';
import { Rule } from '../../parts/Choice';
import { Note } from '../../parts/Notes';
import { useEditor } from '../editor';
import { changeStep } from '../edits/steps';
import { type WhichEntry, withEntry } from '../edits/targets';
import { toWording } from '../edits/wording';
import { ENTRY_OPTIONS, HeldRule } from './EntryFields';

/** Under a step: its warnings, and the choice of entry if it acts in a list. */
export function StepAdvice({ step, flow }: { step: Step; flow: Flow }): ReactNode {
  const editor = useEditor();
  const target = step.off ? undefined : targetOf(step);
  const warnings = stepWarnings(flow).filter(({ stepId }) => stepId === step.id);
  if (warnings.length === 0 && !target?.entry) return null;

  const holdings = new Map(
    flow.inputs
      .filter(({ type, name }) => type === 'text' || type === 'number' || name === step.forEach)
      .map(({ name, label }) => [placeholder(name), label || name]),
  );
  const held = target?.holds?.text;
  if (held && !holdings.has(held)) holdings.set(held, toWording(held));

  function aim(change: (target: Target, flow: Flow) => Target): void {
    void editor.change(
      changeStep(step.id, (old, current) =>
        'target' in old && old.target ? { ...old, target: change(old.target, current) } : old,
      ),
    );
  }

  function choose(value: string): void {
    const which: WhichEntry = ENTRY_OPTIONS.find(([each]) => each === value)?.[0] ?? { holding: value.slice(1) };
    aim((old, { inputs }) => withEntry(old, which, inputs));
  }

  return (
    <div className="stack tight step-extra">
      {target?.entry && (
        <Rule
          label="Which one?"
          options={[
            ...ENTRY_OPTIONS,
            ...[...holdings].map(([template, words]) => [`=${template}`, `The one containing “${words}”`] as const),
          ]}
          value={target.place ?? (held ? `=${held}` : 'recorded')}
          onChange={choose}
        />
      )}
      {target && <HeldRule target={target} onChange={(changed) => aim(() => changed)} />}
      {warnings.map(({ text }) => (
        <Note key={text} tone="amber">
          {text}
        </Note>
      ))}
    </div>
  );
}

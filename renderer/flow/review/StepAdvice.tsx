import { Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import type { Flow } from '../../../shared/flow';
import { type Step, targetOf } from '../../../shared/steps';
import { placeholder, soleInput } from '../../../shared/template';
import { warningFor } from '../../../shared/warnings';
import { useEditor } from '../editor';
import { setWhichEntry } from '../edits';
import { Rule } from './fields';

/** Under a step: a warning if it ignores the inputs, and the choice of entry if it acts in a list. */
export function StepAdvice({ step, flow }: { step: Step; flow: Flow }): ReactNode {
  const editor = useEditor();
  const target = targetOf(step);
  const warning = warningFor(step, flow.steps, flow.inputs);
  const choices = [
    ['recorded', 'The one that I picked'],
    ['only', 'The only one'],
    ['first', 'The first one'],
    ...flow.inputs
      .filter(({ type }) => type === 'text' || type === 'number')
      .map(({ name, label }) => [placeholder(name), `The one containing “${label || name}”`]),
  ];
  const held = target?.holds && soleInput(target.holds.text) && target.holds.text;
  if (!warning && !target?.entry) return null;
  return (
    <div className="stack tight step-advice">
      {target?.entry && (
        <Rule
          label="Which one?"
          rules={choices}
          value={target.place ?? (held || 'recorded')}
          onChange={(which) => editor.change(setWhichEntry(step.id, which))}
        />
      )}
      {warning && (
        <Text as="p" size="2" color="amber">
          {warning}
        </Text>
      )}
    </div>
  );
}

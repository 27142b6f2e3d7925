import { Select, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import type { Flow } from '../../../shared/flow';
import { type Step, targetOf } from '../../../shared/steps';
import { soleInput } from '../../../shared/template';
import { warningFor } from '../../../shared/warnings';
import { useEditor } from '../editor';
import { setWhichEntry } from '../edits';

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
      .map(({ name, label }) => [`{{${name}}}`, `The one containing “${label || name}”`]),
  ];
  const held = target?.holds && soleInput(target.holds.text) && target.holds.text;
  if (!warning && !target?.entry) return null;
  return (
    <div className="stack tight step-advice">
      {target?.entry && (
        <Text as="label" size="2" className="row">
          Which one?
          <Select.Root
            size="1"
            value={target.place ?? (held || 'recorded')}
            onValueChange={(which) => editor.change(setWhichEntry(step.id, which))}
          >
            <Select.Trigger />
            <Select.Content position="popper">
              {choices.map(([value = '', label]) => (
                <Select.Item key={value} value={value}>
                  {label}
                </Select.Item>
              ))}
            </Select.Content>
          </Select.Root>
        </Text>
      )}
      {warning && (
        <Text as="p" size="2" color="amber">
          {warning}
        </Text>
      )}
    </div>
  );
}

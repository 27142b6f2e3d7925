import { SegmentedControl, Select, Text, TextField } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { translateStep } from '../../../shared/language/translate';
import { ROW_LIMIT_ARGUMENT, takesRowLimit } from '../../../shared/row-limit';
import { sentenceText } from '../../../shared/sentences';
import type { FlowDetail } from '../../../shared/views';
import { Field } from '../../parts/Field';
import { chooseOptions, lastStepOf, typeRows, useTest } from './store';

const PACES = [
  ['full', 'Full speed'],
  ['steps', 'Step by step'],
  ['slow', 'Slowly, in a window'],
] as const;
/** No step's id has a space. */
const THE_END = 'the end';

/** How fast a test goes, how far, and how many rows it reads. */
export function TestOptions({ detail: { id, flow } }: { detail: FlowDetail }): ReactNode {
  const { pace, upTo, rows, faults } = useTest(id);
  return (
    <div className="test-options">
      <div className="field">
        <Text size="2" weight="medium" aria-hidden>
          Pace
        </Text>
        <SegmentedControl.Root
          aria-label="Pace"
          value={pace ?? 'full'}
          onValueChange={(chosen) =>
            chooseOptions(id, { pace: chosen === 'steps' || chosen === 'slow' ? chosen : undefined })
          }
        >
          {PACES.map(([value, words]) => (
            <SegmentedControl.Item key={value} value={value}>
              {words}
            </SegmentedControl.Item>
          ))}
        </SegmentedControl.Root>
      </div>
      <Field label="Run as far as">
        {(control) => (
          <Select.Root
            value={lastStepOf(flow, upTo) ?? THE_END}
            // Inside a form, Radix reports an empty value while its options change.
            onValueChange={(chosen) => chosen && chooseOptions(id, { upTo: chosen })}
          >
            <Select.Trigger {...control} />
            <Select.Content position="popper" className="test-steps">
              <Select.Item value={THE_END}>The end</Select.Item>
              {flow.steps.map(
                (step, index) =>
                  !step.off && (
                    <Select.Item key={step.id} value={step.id}>
                      {`${index + 1}. ${translateStep(sentenceText(step))}`}
                    </Select.Item>
                  ),
              )}
            </Select.Content>
          </Select.Root>
        )}
      </Field>
      {takesRowLimit(flow) && (
        <Field label="Most rows" fault={faults?.[ROW_LIMIT_ARGUMENT]}>
          {(control) => (
            <TextField.Root
              {...control}
              inputMode="numeric"
              value={rows}
              onChange={({ target }) => typeRows(id, target.value)}
            />
          )}
        </Field>
      )}
    </div>
  );
}

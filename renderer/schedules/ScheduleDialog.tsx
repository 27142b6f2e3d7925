import { Button, Checkbox, Text, TextField } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { callerInputs } from '../../shared/flow';
import { hasRelativeDefault, type Input, isRequired, type Values } from '../../shared/inputs';
import { nameToWords } from '../../shared/names';
import type { Problem } from '../../shared/problem';
import type { Plan, ScheduleView } from '../../shared/schedule';
import type { FlowDetail } from '../../shared/views';
import { call } from '../host';
import { ChoiceField } from '../parts/Choice';
import { Field } from '../parts/Field';
import { FormDialog } from '../parts/FormDialog';
import { Note, ProblemNote } from '../parts/Notes';
import { ValueControl } from '../parts/ValueControl';
import { attempt } from '../shell/toasts';
import { draftOf, WhenFields, whenOf } from './WhenFields';

interface ScheduleDialogProps {
  detail: FlowDetail;
  schedule?: ScheduleView;
  onClose(): void;
}

/** A date is typed as text here, since on a schedule it is mostly a word such as “yesterday”. */
const asTyped = (input: Input): Input => (input.type === 'date' ? { ...input, type: 'text' } : input);

export function ScheduleDialog({ detail, schedule, onClose }: ScheduleDialogProps): ReactNode {
  const inputs = callerInputs(detail.flow);
  const [when, setWhen] = useState(draftOf(schedule?.when));
  const [values, setValues] = useState<Values>(() => {
    const kept = new Map(Object.entries(schedule?.inputs ?? {}));
    const usual = (input: Input) =>
      schedule && !isRequired(input) && !hasRelativeDefault(input)
        ? (input.default ?? '')
        : (input.default ?? input.example);
    return Object.fromEntries(inputs.map((input) => [input.name, kept.get(input.name) ?? usual(input)]));
  });
  const [folder, setFolder] = useState(schedule?.folder ?? '');
  const [format, setFormat] = useState<Plan['format']>(schedule?.format ?? 'xlsx');
  const [allowChanges, setAllowChanges] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const [isSaving, setSaving] = useState(false);

  async function save(): Promise<void> {
    if (isSaving) return;
    setSaving(true);
    const given = inputs
      .filter((input) => isRequired(input) || values[input.name] !== '')
      .map(({ name }) => [name, values[name]]);
    const plan = { when: whenOf(when), inputs: Object.fromEntries(given), folder: folder.trim(), format };
    const result = await call('saveSchedule', { id: schedule?.id, flowId: detail.id, plan, allowChanges });
    setSaving(false);
    if (result.ok) onClose();
    else setProblem(result.problem);
  }

  async function chooseFolder(): Promise<void> {
    const result = await attempt('chooseScheduleFolder');
    if (result.ok && result.value) setFolder(result.value);
  }

  const formats = [
    ['xlsx', 'Excel workbook'],
    ['csv', 'CSV file'],
  ] as const;
  return (
    <FormDialog
      title={schedule ? 'Change the schedule' : 'Add a schedule'}
      lead="It runs while ShowOnce is open or in the tray, and saves a new, dated file each time."
      onSave={save}
      onClose={onClose}
    >
      <WhenFields draft={when} onChange={setWhen} />
      {inputs.map((input) => (
        <Field
          key={input.name}
          label={input.label || nameToWords(input.name)}
          hint={
            input.type === 'date' && 'A date such as 2025-03-31, or “today”, “yesterday” or “first day of last month”.'
          }
        >
          {(control) => (
            <ValueControl
              {...control}
              input={asTyped(input)}
              value={values[input.name] ?? ''}
              onChange={(value) => setValues({ ...values, [input.name]: value })}
            />
          )}
        </Field>
      ))}
      <Field label="Folder for the results">
        {(control) => (
          <div className="row">
            <TextField.Root
              {...control}
              className="grow"
              value={folder}
              onChange={({ target }) => setFolder(target.value)}
            />
            <Button type="button" variant="soft" color="gray" onClick={chooseFolder}>
              Choose…
            </Button>
          </div>
        )}
      </Field>
      <ChoiceField label="Kind of file" options={formats} value={format} onChange={(chosen) => setFormat(chosen)} />
      {!detail.readOnly && (
        <Note tone="amber">
          This flow changes something on its site. A missed time is never made up for, and if a run’s outcome is
          unknown, the schedule switches itself off.
          <Text as="label" size="2" weight="medium" className="row" mt="2">
            <Checkbox checked={allowChanges} onCheckedChange={(checked) => setAllowChanges(checked === true)} />
            Make the change each time without asking me
          </Text>
        </Note>
      )}
      {problem && <ProblemNote problem={problem} />}
    </FormDialog>
  );
}

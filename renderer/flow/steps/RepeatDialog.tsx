import { type ReactNode, useState } from 'react';
import { callerInputs } from '../../../shared/flow';
import { translateStep } from '../../../shared/language/translate';
import { repeatStart, repeatStartWarning } from '../../../shared/repeat-range';
import { sentenceText } from '../../../shared/sentences';
import { namesUsed } from '../../../shared/steps';
import { ChoiceField } from '../../parts/Choice';
import { Note } from '../../parts/Notes';
import { EditDialog } from '../EditDialog';
import { endRepeat, repeatAround, setRepeat } from '../edits/steps';
import type { StepDialogProps } from './scope';

export function RepeatDialog({ flow, step, onClose }: StepDialogProps): ReactNode {
  const { steps } = flow;
  const old = repeatAround(flow, step.id);
  const inputs = callerInputs(flow).filter(({ type }) => type === 'list' || type === 'text');
  const later = steps.slice(steps.indexOf(step));
  const nearest = later.flatMap(namesUsed).find((name) => inputs.some((input) => input.name === name));
  const free = later.slice(0, later.some((each) => each.forEach) ? later.findIndex((each) => each.forEach) : undefined);

  const [list, setList] = useState(step.forEach ?? nearest ?? inputs[0]?.name);
  const end = old.at(-1) ?? free.at(-1) ?? step;
  const [firstId, setFirstId] = useState(
    () => (old[0] ?? steps[repeatStart(steps, steps.indexOf(step), steps.indexOf(end))] ?? step).id,
  );
  const [lastId, setLastId] = useState(end.id);

  const options = steps.map((each, at) => [each.id, `${at + 1}. ${translateStep(sentenceText(each))}`] as const);
  const [first = 0, last = 0] = [firstId, lastId].map((id) => steps.findIndex((each) => each.id === id));
  const uses = steps.flatMap((each, at) =>
    list && namesUsed({ ...each, forEach: undefined }).includes(list) ? at : [],
  );
  const outside = uses.find(
    (at) => (at < first || at > last) && (old.includes(steps[at] ?? step) || !steps[at]?.forEach),
  );
  const startWarning = repeatStartWarning(steps, first, last);
  const isText = inputs.find(({ name }) => name === list)?.type === 'text';
  return (
    <EditDialog
      title="Repeat steps for each item"
      lead="An AI app gives a list, and these steps run once for each of its items."
      change={list ? setRepeat(step.id, { list, firstId, lastId }) : undefined}
      remove={old.length > 0 ? { label: 'End the repeat', change: endRepeat(step.id) } : undefined}
      onClose={onClose}
    >
      {list ? (
        <>
          <ChoiceField
            label="For each item of"
            hint={isText && `“${list}” takes one text now. Saving turns it into a list.`}
            options={inputs.map(({ name }) => [name, `The input “${name}”`])}
            value={list}
            onChange={setList}
          />
          <ChoiceField label="First step" options={options} value={firstId} onChange={setFirstId} />
          <ChoiceField label="Last step" options={options} value={lastId} onChange={setLastId} />
          {startWarning && <Note tone="amber">{startWarning}</Note>}
          {outside !== undefined && (
            <Note tone="amber">
              Step {outside + 1} uses “{list}” too. Outside the repeat, it gets all the items at once.
            </Note>
          )}
        </>
      ) : (
        <Note tone="gray">
          This flow has no text input to make a list of. First change a step’s value into an input.
        </Note>
      )}
    </EditDialog>
  );
}

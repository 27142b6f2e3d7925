/** What becomes of something that the person pointed at. */
import { type Flow, isNameTaken } from '../../../shared/flow';
import { freeName, RESERVED_RESULT_NAMES, toName } from '../../../shared/names';
import type { Pointed } from '../../../shared/operations/recording';
import { type Column, givesRows, type Reading } from '../../../shared/reading';
import { type Step, type StepOf, targetOf } from '../../../shared/steps';
import { fillTemplate, soleInput } from '../../../shared/template';
import type { Change } from './change';
import { addStep, changeStep, newStepId, placeOf } from './steps';
import { withTarget } from './targets';

const TEXT: Reading = { as: 'text' };

/** Columns that are found again keep their names and types, so that callers notice nothing. */
function keepNames(old: Reading, fresh: Reading): Reading {
  if (old.as === 'text' && fresh.as === 'text') return { ...fresh, type: fresh.type ?? old.type };
  if (!('columns' in fresh) || !('columns' in old)) return fresh;
  const isLike = (one: Column, other: Column): boolean =>
    one.label === other.label && one.attribute === other.attribute;
  const found = [...fresh.columns];
  const kept = old.columns.flatMap((column) => {
    const at = found.findIndex((each) => isLike(each, column));
    return at < 0
      ? []
      : found.splice(at, 1).map((again): Column => ({ ...again, name: column.name, type: column.type }));
  });
  const wasLeftOut = (column: Column): boolean =>
    kept.length > 0 && (old.spare ?? []).some((each) => isLike(each, column));
  const spare = [...found.filter(wasLeftOut), ...(fresh.spare ?? [])];
  for (const column of found.filter((each) => !wasLeftOut(each))) {
    kept.push({ ...column, name: freeName(column.name, (name) => kept.some((each) => each.name === name)) });
  }
  return { ...fresh, columns: kept, spare };
}

function moreOf({ reading = TEXT, more }: Pointed): StepOf<'read'>['more'] {
  return givesRows(reading) ? (more ?? { by: 'auto' }) : undefined;
}

function readAgain(old: StepOf<'read'>, step: StepOf<'read'>, pointed: Pointed): Step {
  const reading = keepNames(old.reading, pointed.reading ?? TEXT);
  const isSameList = givesRows(reading) && old.target.fingerprint.shape === step.target.fingerprint.shape;
  const readsOnlyShown = givesRows(old.reading) && (old.more?.by ?? 'never') === 'never';
  const more = givesRows(reading) && readsOnlyShown ? old.more : moreOf(pointed);
  return { ...step, reading, more, each: isSameList ? old.each : undefined };
}

/** An input that fills only this field takes the new field's label. The old field's options no longer limit it. */
function followField(flow: Flow, old: Step, step: Step): Flow {
  const [before, after] = [old, step].map((each) => fillTemplate(targetOf(each)?.label ?? '', () => ''));
  const name = 'value' in step ? soleInput(step.value) : undefined;
  if (!after || before === after) return flow;
  const inputs = flow.inputs.map((input) =>
    input.name === name && input.label === before
      ? {
          ...input,
          label: after,
          description: input.description.replace(`“${before}”`, () => `“${after}”`),
          choices: step.kind === 'type' ? input.choices : undefined,
        }
      : input,
  );
  return { ...flow, inputs };
}

/** The step takes a new id, because the picture that is stored under the old one shows the old element. */
export function pointAgain(stepId: string, pointed: Pointed): Change {
  return (flow) => {
    const old = flow.steps[placeOf(flow, stepId)] as Step;
    const moved = { ...withTarget(old, pointed, flow.inputs), id: newStepId() };
    const step = old.kind === 'read' && moved.kind === 'read' ? readAgain(old, moved, pointed) : moved;
    return followField(changeStep(stepId, () => step)(flow), old, step);
  };
}

export function addResult(afterId: string, pointed: Pointed): Change {
  const { target, reading = TEXT } = pointed;
  return addStep(afterId, (flow) => {
    const name = freeName(
      toName(pointed.name ?? '', givesRows(reading) ? 'rows' : 'value'),
      (each) => RESERVED_RESULT_NAMES.includes(each) || isNameTaken(flow, each),
    );
    return { id: newStepId(), kind: 'read', target, name, reading, more: moreOf(pointed) };
  });
}

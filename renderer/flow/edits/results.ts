/** What a read step gives back: its columns, their types, further rows, and each row's own page. */
import { foldEach, unfoldEach } from '../../../shared/each-row';
import { removeUnusedInputs, renameResult, resultNameOf } from '../../../shared/flow';
import { freeName } from '../../../shared/names';
import { type Column, columnsOf } from '../../../shared/reading';
import { type EachRow, eachColumns, type MoreRows } from '../../../shared/rows';
import type { StepOf } from '../../../shared/steps';
import type { ValueType } from '../../../shared/value-types';
import { type Change, checkName, type Move, moved, refuse } from './change';
import { changeStep, placeOf } from './steps';

type Read = StepOf<'read'>;
type EachField = EachRow['fields'][number];

/** `key` tells a column by what it reads, which stays the same when it is renamed or moved. */
export type KeyedColumn = Column & { key: string };

/** Two headings may be alike, so repeats are counted. */
function keyed(columns: Column[], group: string): KeyedColumn[] {
  const sources = columns.map(({ source, attribute, label }) => JSON.stringify([group, source, attribute, label]));
  return columns.map((column, at) => {
    const repeats = sources.slice(0, at).filter((other) => other === sources[at]).length;
    return { ...column, key: `${sources[at]}${repeats}.` };
  });
}

export const ownColumns = ({ reading }: Read): KeyedColumn[] => keyed(columnsOf(reading), 'own');
export const rowColumns = ({ each }: Read): KeyedColumn[] => keyed(eachColumns(each), 'row');
export const spareColumns = ({ reading }: Read): KeyedColumn[] =>
  keyed(('spare' in reading && reading.spare) || [], 'spare');

function changeRead(stepId: string, change: (step: Read) => Read): Change {
  return changeStep(stepId, (step) => (step.kind === 'read' ? change(step) : step));
}

export function setResultName(stepId: string, name: string): Change {
  return (flow) => {
    const step = flow.steps[placeOf(flow, stepId)];
    return renameResult(flow, (step && resultNameOf(step)) ?? name, checkName(name));
  };
}

export function setValueType(stepId: string, type: ValueType | undefined): Change {
  return changeRead(stepId, (step) =>
    step.reading.as === 'text' ? { ...step, reading: { ...step.reading, type } } : step,
  );
}

export function setMoreRows(stepId: string, by: MoreRows['by']): Change {
  return changeRead(stepId, (step) => ({ ...step, more: { by } }));
}

/** A change to a column. Undefined leaves it out. */
type Patch = Pick<Column, 'name'> | Pick<Column, 'type'> | undefined;

function patchFields(fields: EachField[], at: number, patch: Patch): EachField[] {
  let first = 0;
  return fields.flatMap((field): EachField[] => {
    const { reading } = field;
    const own = at - first;
    const size = reading.as === 'panel' ? reading.columns.length : 1;
    first += size;
    if (own < 0 || own >= size) return [field];
    if (reading.as === 'panel') {
      const columns = patchColumns(reading.columns, own, patch);
      return columns.length > 0 ? [{ ...field, reading: { ...reading, columns } }] : [];
    }
    if (!patch) return [];
    if ('name' in patch) return [{ ...field, name: patch.name }];
    return [reading.as === 'text' ? { ...field, reading: { ...reading, type: patch.type } } : field];
  });
}

function patchColumns(columns: Column[], at: number, patch: Patch): Column[] {
  return columns.flatMap((column, index) => (index !== at ? column : patch ? { ...column, ...patch } : []));
}

/** A list's own column that is left out can be added again. */
export function changeColumn(stepId: string, key: string, patch: Patch): Change {
  return changeRead(stepId, (step) => {
    const { reading, each } = step;
    const own = ownColumns(step).findIndex((column) => column.key === key);
    if (own >= 0 && 'columns' in reading) {
      const spare = patch ? reading.spare : [...reading.columns.slice(own, own + 1), ...(reading.spare ?? [])];
      return { ...step, reading: { ...reading, columns: patchColumns(reading.columns, own, patch), spare } };
    }
    const at = rowColumns(step).findIndex((column) => column.key === key);
    if (!each || at < 0) refuse('That column is no longer in the result.');
    const fields = patchFields(each.fields, at, patch);
    return { ...step, each: fields.length > 0 ? { ...each, fields } : undefined };
  });
}

export function addColumn(stepId: string, key: string): Change {
  return changeRead(stepId, (step) => {
    const { reading } = step;
    const at = spareColumns(step).findIndex((column) => column.key === key);
    const column = 'spare' in reading ? reading.spare?.[at] : undefined;
    if (!column || !('columns' in reading)) return step;
    const taken = [...ownColumns(step), ...rowColumns(step)].map(({ name }) => name);
    const added = { ...column, name: freeName(column.name, (name) => taken.includes(name)) };
    const spare = reading.spare?.toSpliced(at, 1);
    return {
      ...step,
      reading: { ...reading, columns: [...reading.columns, added], spare: spare?.length ? spare : undefined },
    };
  });
}

export function moveColumn(stepId: string, key: string, move: Move): Change {
  return changeRead(stepId, (step) => {
    const { reading } = step;
    const from = ownColumns(step).findIndex((column) => column.key === key);
    return 'columns' in reading
      ? { ...step, reading: { ...reading, columns: moved(reading.columns, from, move) } }
      : step;
  });
}

/** Turns the steps that open one row and read it into "for each row", or back. */
export function openEachRow(stepId: string, on: boolean): Change {
  return (flow) => {
    const read = flow.steps[placeOf(flow, stepId)];
    if (read?.kind === 'read' && (read.each !== undefined) === on) return flow;
    const steps =
      (on ? foldEach(flow.steps, stepId) : unfoldEach(flow.steps, stepId)) ??
      refuse(
        'These steps cannot be done for each row. Click one row, press “Return this” on what you want from it, and go back to the list.',
      );
    return removeUnusedInputs({ ...flow, steps });
  };
}

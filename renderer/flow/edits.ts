/** Changes to a flow as functions, so that each is checked by itself and applied to whatever version is current. */
import { Flow, isReadOnly, removeStep, renameInput } from '../../shared/flow';
import { type Input, resolveValues, type Value } from '../../shared/inputs';
import { NAME_PATTERN, NAME_RULE } from '../../shared/names';
import { AppError, toProblem } from '../../shared/problem';
import type { Column } from '../../shared/reading';
import type { StepOf } from '../../shared/steps';

/** Throws an `AppError` to refuse. */
export type Change = (flow: Flow) => Flow;

/** Applies each change that leaves a valid flow. The others get a sentence each, and hold up nothing. */
export function applyChanges(start: Flow, changes: [string, Change][]): { flow: Flow; faults: Map<string, string> } {
  let flow = start;
  const faults = new Map<string, string>();
  for (const [key, change] of changes) {
    try {
      const parsed = Flow.safeParse(change(flow));
      if (parsed.success) flow = parsed.data;
      else faults.set(key, parsed.error.issues[0]?.message ?? 'That is not valid.');
    } catch (error) {
      faults.set(key, toProblem(error).message);
    }
  }
  return { flow, faults };
}

function changeInput(at: number, change: (input: Input) => Input): Change {
  return (flow) => ({ ...flow, inputs: flow.inputs.map((input, index) => (index === at ? change(input) : input)) });
}

export function setInputName(at: number, name: string): Change {
  return (flow) => {
    // Checked first, because renaming writes the name into steps, where a bad one would turn into plain text.
    if (!NAME_PATTERN.test(name)) throw new AppError('usage', NAME_RULE);
    return renameInput(flow, flow.inputs[at]?.name ?? name, name);
  };
}

export function setInputDescription(at: number, description: string): Change {
  return changeInput(at, (input) => ({ ...input, description }));
}

/** Stores what was typed in the input's own type: "12" becomes 12 for a number. */
export function setInputValue(at: number, field: 'example' | 'fixed', typed: Value): Change {
  return changeInput(at, (input) => {
    const value = resolveValues([{ ...input, fixed: undefined }], { [input.name]: typed })[input.name];
    return { ...input, [field]: value };
  });
}

/** `rule` is `required`, `skip`, `example`, or a relative date. */
export function setLeftOut(at: number, rule: string): Change {
  return changeInput(at, ({ default: _default, optional: _optional, ...input }) => {
    if (rule === 'required') return input;
    return rule === 'skip'
      ? { ...input, optional: true }
      : { ...input, default: rule === 'example' ? input.example : rule };
  });
}

export function offerInput(at: number, offered: boolean): Change {
  return changeInput(at, ({ fixed, ...input }) => (offered ? input : { ...input, fixed: fixed ?? input.example }));
}

/** `which` is `recorded`, `first`, `only`, or the template of what the entry must contain. */
export function setWhichEntry(stepId: string, which: string): Change {
  return (flow) => ({
    ...flow,
    steps: flow.steps.map((step) => {
      if (step.id !== stepId || !('target' in step) || !step.target) return step;
      const { holds: _holds, place: _place, ...target } = step.target;
      if (which === 'first' || which === 'only') return { ...step, target: { ...target, place: which } };
      return {
        ...step,
        target: which === 'recorded' ? target : { ...target, holds: { text: which, in: 'row' as const } },
      };
    }),
  });
}

function changeRead(stepId: string, change: (step: StepOf<'read'>) => StepOf<'read'>): Change {
  return (flow) => ({
    ...flow,
    steps: flow.steps.map((step) => (step.id === stepId && step.kind === 'read' ? change(step) : step)),
  });
}

export function setResultName(stepId: string, name: string): Change {
  return changeRead(stepId, (step) => ({ ...step, name }));
}

export function changeColumns(stepId: string, change: (columns: Column[]) => Column[]): Change {
  return changeRead(stepId, (step) =>
    !('columns' in step.reading)
      ? step
      : { ...step, reading: { ...step.reading, columns: change(step.reading.columns) } },
  );
}

export function setTimeLimit(limit: keyof Flow['timeLimits'], typed: string, mostSeconds: number): Change {
  return (flow) => {
    const seconds = /^\s*\d+\s*$/.test(typed) ? Number(typed) : 0;
    if (seconds < 1 || seconds > mostSeconds) {
      throw new AppError('usage', `Type a whole number of seconds from 1 to ${mostSeconds}.`);
    }
    return { ...flow, timeLimits: { ...flow.timeLimits, [limit]: seconds } };
  };
}

export function setReadOnly(readOnly: boolean): Change {
  return ({ readOnly: _earlier, ...flow }) => (isReadOnly(flow) === readOnly ? flow : { ...flow, readOnly });
}

/** Undoes the removal of a step from `before`, with the inputs that went with it, and keeps every edit made since. */
export function restoreStep(before: Flow, stepId: string): Change {
  const at = before.steps.findIndex((step) => step.id === stepId);
  const kept = removeStep(before, stepId).inputs;
  return (flow) => {
    const step = before.steps[at];
    if (!step || flow.steps.some(({ id }) => id === stepId)) return flow;
    const earlier = new Set(before.steps.slice(0, at).map(({ id }) => id));
    const inputs = [...flow.inputs];
    before.inputs.forEach((input, index) => {
      if (!kept.includes(input)) inputs.splice(index, 0, input);
    });
    const after = flow.steps.findLastIndex(({ id }) => earlier.has(id));
    return { ...flow, inputs, steps: flow.steps.toSpliced(after + 1, 0, step) };
  };
}

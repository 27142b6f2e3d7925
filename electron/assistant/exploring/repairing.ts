/** Putting a model's steps in the place of a flow's broken ones, so that its callers notice nothing. */
import { allSteps, type Flow, renameResult, resultNameOf } from '../../../shared/flow';
import { AppError } from '../../../shared/problem';
import { breakingChanges } from '../../../shared/publish-warnings';
import { columnsOf } from '../../../shared/reading';
import { namesUsed, type Step, targetOf } from '../../../shared/steps';
import { insertSteps, type Recorded } from '../../recorder/insertion';

/** A new step may stand for an old one this far beyond the last that was matched. */
const LOOK_AHEAD = 3;

function doesTheSame(old: Step, step: Step): boolean {
  if ('value' in old && 'value' in step && namesUsed(old).length > 0) return old.value === step.value;
  if (old.kind !== step.kind) return false;
  if (old.kind === 'read' || (old.download && step.download)) return true;
  if (old.kind === 'press' && step.kind === 'press') return old.key === step.key;
  return targetOf(old)?.label === targetOf(step)?.label;
}

/** The old step that each new one stands for. Where none is like the broken step, the last before any other match is. */
function counterparts(old: Step[], added: Step[]): Map<Step, Step> {
  const pairs = new Map<Step, Step>();
  let next = 0;
  for (const step of added) {
    const found = old.slice(next, next + LOOK_AHEAD).findIndex((each) => !each.off && doesTheSame(each, step));
    if (found < 0) continue;
    pairs.set(step, old[next + found] as Step);
    next += found + 1;
  }
  const [broken] = old;
  const firstMatch = added.findIndex((step) => pairs.has(step));
  const standIn = added.slice(0, firstMatch < 0 ? undefined : firstMatch).findLast(({ kind }) => kind === broken?.kind);
  if (broken && standIn && ![...pairs.values()].includes(broken)) pairs.set(standIn, broken);
  return pairs;
}

/** What the user set on the old step holds for the new one. */
function inheriting(step: Step, old: Step | undefined): Step {
  if (!old) return step;
  const { onlyIf, forEach, serves, note } = old;
  const heir = { ...step, onlyIf, forEach, serves: step.serves ?? serves, note, changes: step.changes ?? old.changes };
  if (heir.kind !== 'read' || old.kind !== 'read') return heir;
  const more = old.more?.by === 'never' ? old.more : heir.more;
  const [before, { reading }] = [columnsOf(old.reading), heir];
  if (reading.as === 'text' && old.reading.as === 'text')
    return { ...heir, reading: { ...reading, type: old.reading.type } };
  if (!('columns' in reading)) return heir;
  const found = [...reading.columns, ...(reading.spare ?? [])];
  const columns = before.flatMap(({ name, label, type }) => {
    const column = found.find((each) => each.name === name);
    return column ? { ...column, label, type } : [];
  });
  return columns.length > 0 ? { ...heir, more, reading: { ...reading, columns, spare: undefined } } : heir;
}

/** `place` is the broken step's index. Without `replaces`, the new steps replace the old ones that they do again, and at least one. */
export function mended(
  flow: Flow,
  place: number,
  recorded: Recorded,
  replaces?: number,
): { flow: Flow; replaced: number } {
  const old = flow.steps.slice(place);
  const pairs = counterparts(old.slice(0, replaces), recorded.steps);
  const matched = [...pairs.values()].map((step) => old.indexOf(step) + 1);
  const replaced = Math.min(old.length, replaces ?? Math.max(recorded.steps.length > 0 ? 1 : 0, ...matched));
  let own: Flow = { ...flow, ...recorded, steps: recorded.steps.map((step) => inheriting(step, pairs.get(step))) };
  for (const [step, was] of pairs) {
    const [from, to] = [resultNameOf(step), resultNameOf(was)];
    if (from && to && !own.steps.some((each) => resultNameOf(each) === to))
      own = renameResult({ ...own, inputs: [] }, from, to);
  }
  // Callers know nothing of new inputs, and results that they never had would only surprise them.
  const inputs = recorded.inputs.map((input) => ({ ...input, fixed: input.example }));
  const anchor: Step = { id: 'anchor', kind: 'history', go: 'reload' };
  const before = place > 0 ? flow.steps.slice(0, place) : [anchor];
  const rest = { ...flow, steps: [...before, ...old.slice(replaced)] };
  const insertion = { flowId: '', after: before.map(({ id }) => id), inputs: flow.inputs };
  const merged = insertSteps(rest, { ...recorded, inputs, steps: own.steps }, insertion).flow;
  return { flow: { ...merged, steps: merged.steps.filter((step) => step !== anchor) }, replaced };
}

/** Throws unless the tool takes and gives what it did. */
export function requireSameTool(before: Flow, after: Flow): void {
  const used = (flow: Flow): string[] => allSteps(flow).flatMap((step) => (step.off ? [] : namesUsed(step)));
  const idle = before.inputs.filter(({ name }) => used(before).includes(name) && !used(after).includes(name));
  const faults = [
    ...idle.map(({ name }) => `No step uses the input “${name}” any more.`),
    ...breakingChanges(before, after),
  ];
  if (faults.length === 0) return;
  throw new AppError('usage', `A repair must keep the tool’s inputs and results. ${faults.join(' ')}`, {
    advice:
      'Enter the very values that the flow was replayed with. Give extract_structured_data the old result’s name, and rename its columns with “columns”. Or give a smaller “replaces”.',
  });
}

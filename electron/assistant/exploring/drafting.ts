/** From what was recorded, and what the model says of it, to a flow. */
import { allSteps, type Flow, removeUnusedInputs, renameInput } from '../../../shared/flow';
import { type Input, quoteList, valueText } from '../../../shared/inputs';
import { nameToWords } from '../../../shared/names';
import { AppError } from '../../../shared/problem';
import { namesUsed } from '../../../shared/steps';
import type { Draft } from '../../library/drafts';
import type { ActionInput } from './actions';
import type { Attempt } from './attempt';
import { requireName } from './checking';
import { mended } from './repairing';

export type Wishes = Omit<ActionInput<'save_flow'>, 'intent'>;
type Wanted = NonNullable<Wishes['inputs']>[number];

const plain = (text: string): string => text.trim().replaceAll('\r\n', '\n').toLowerCase();

/** For each wanted input, the offered one that has its value, or failing that its name. */
function claimed(offered: Input[], wanted: Wanted[]): (Input | undefined)[] {
  const free = new Set(offered);
  return wanted.map(({ value, name }) => {
    const equal = [...free].filter(({ example }) => plain(valueText(example)) === plain(value));
    const input =
      equal.find((each) => each.name === name) ??
      equal[0] ??
      [...free].find((each) => each.name === value || each.name === name);
    if (input) free.delete(input);
    return input;
  });
}

/** The wanted inputs get their names and descriptions, and all others become fixed. */
export function withInputs(flow: Flow, wanted: Wanted[]): Flow {
  const used = allSteps(flow).flatMap(namesUsed);
  const found = claimed(
    flow.inputs.filter(({ name }) => used.includes(name)),
    wanted,
  );
  const missing = wanted.filter((_, index) => !found[index]).map(({ value }) => value);
  if (missing.length > 0) {
    throw new AppError('usage', `No step uses ${quoteList(missing)}, so it cannot be an input.`, {
      advice:
        'An input is a whole value that you typed or chose, a whole part of an address between / ? = or &, or the name of a link or row that you clicked.',
    });
  }
  const names = wanted.map(({ name }) => name);
  const inputs = flow.inputs.map((input): Input => {
    const wish = wanted[found.indexOf(input)];
    return wish
      ? { ...input, description: wish.description ?? input.description, fixed: undefined }
      : { ...input, fixed: input.fixed ?? input.example };
  });
  // By way of spare names, since two inputs may swap theirs.
  const finalNames = flow.inputs.map(
    (input, index) => names[found.indexOf(input)] ?? (names.includes(input.name) ? `fixed_${index + 1}` : input.name),
  );
  const spare = inputs.reduce((all, { name }, index) => renameInput(all, name, `renaming_${index}`), {
    ...flow,
    inputs,
  });
  return finalNames.reduce((all, name, index) => renameInput(all, `renaming_${index}`, name), spare);
}

function whole({ origin }: Attempt, { flow, procedure }: Draft, replaces?: number): { flow: Flow; replaced: number } {
  if (!origin) return { flow, replaced: 0 };
  const recorded = { ...flow, signIn: procedure && flow.signIn };
  const before = origin.detail.flow;
  if (origin.isRepair) return mended(before, origin.place, recorded, replaces);
  const merged = mended({ ...before, steps: before.steps.slice(0, origin.place) }, origin.place, recorded, 0).flow;
  const inputs = merged.inputs.map((input) => (before.inputs.includes(input) ? input : { ...input, fixed: undefined }));
  return {
    flow: removeUnusedInputs({ ...merged, inputs, name: flow.name, title: flow.title, description: flow.description }),
    replaced: 0,
  };
}

/** Not yet checked. `replaced` counts the old steps that a repair takes out. */
export async function drafted(attempt: Attempt, wishes: Wishes = {}): Promise<{ draft: Draft; replaced: number }> {
  const { recording } = attempt.sitting;
  const isRepair = attempt.origin?.isRepair;
  const wanted = isRepair ? undefined : wishes.inputs;
  for (const { name } of wanted ?? []) requireName(name, 'an input');
  let draft = await recording.draftSoFar();
  const offered = claimed(whole(attempt, draft).flow.inputs, wanted ?? []);
  const declared = (wanted ?? [])
    .filter(({ value }, index) => !offered[index] && value.trim() !== '')
    .map(
      ({ name, value }): Input => ({
        name,
        label: nameToWords(name),
        description: '',
        type: 'text',
        example: value.trim(),
      }),
    );
  if (declared.length > 0) draft = await recording.draftSoFar(declared);
  let { flow, replaced } = whole(attempt, draft, wishes.replaces);
  const { leave_out: leftOut = [] } = wishes;
  const unknown = leftOut.find((number) => number > flow.steps.length);
  if (unknown) throw new AppError('usage', `There is no step ${unknown}: the journal has ${flow.steps.length}.`);
  if (leftOut.length > 0) {
    const shorter = removeUnusedInputs({
      ...flow,
      steps: flow.steps.filter((_, index) => !leftOut.includes(index + 1)),
    });
    const kept = ({ name }: Input): boolean =>
      [shorter, ...(isRepair && attempt.origin ? [attempt.origin.detail.flow] : [])].some(({ inputs }) =>
        inputs.some((input) => input.name === name),
      );
    flow = { ...shorter, inputs: flow.inputs.filter(kept) };
  }
  return { draft: { ...draft, flow: wanted ? withInputs(flow, wanted) : flow }, replaced };
}

/** How one version of a flow differs from another, in words. */
import { type Flow, isNameTaken, isReadOnly, renameInput, renameResult, resultNameOf } from './flow';
import { hasRelativeDefault, INPUT_TYPE_WORDS, type Input, quoteList, valueText } from './inputs';
import { translate, translateStep } from './language/translate';
import { type Column, columnsOf } from './reading';
import { eachColumns, MORE_ROWS_WORDS } from './rows';
import { sentenceText } from './sentences';
import { type Step, type StepOf, targetOf } from './steps';
import { typeWords } from './type-choices';

export interface Difference {
  what: string;
  was?: string;
  now?: string;
}

type Facts<T> = [what: string, words: (thing: T) => string][];

const sentence = (step: Step): string => translateStep(sentenceText(step));
const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** For facts that are told in our words. The others are the user's own, and stay as they are. */
const ours =
  <T>(words: (thing: T) => string) =>
  (thing: T): string =>
    translate(words(thing));

function compare<T>(facts: Facts<T>, before: T, after: T): Difference[] {
  return facts.flatMap(([what, words]) => {
    const [was, now] = [words(before), words(after)];
    return was === now ? [] : { what, was, now };
  });
}

const FLOW_FACTS: Facts<Flow> = [
  ['Changed the title', ({ title }) => title],
  ['Changed the tool’s name', ({ name }) => name],
  ['Changed the description', ({ description }) => description],
  ['Changed what it does to the site', ours((flow) => (isReadOnly(flow) ? 'It only looks' : 'It makes changes'))],
  ['Changed the sites that it may visit', ({ sites }) => sites.join(', ')],
  ['Changed how it signs in', ({ signIn }) => (signIn?.steps ?? []).map((step) => sentence(step)).join('. ')],
  ['Changed the name for the browser’s password prompt', ({ httpAuth }) => httpAuth?.account ?? ''],
  ['Changed the browser', ours(({ browser }) => (browser.visible ? 'Visible' : 'Hidden'))],
  ['Changed how its runs take turns', ours(({ sideBySide }) => (sideBySide ? 'Side by side' : 'One at a time'))],
  ['Changed the time limit for a step', ours(({ timeLimits }) => `${timeLimits.stepSeconds} seconds`)],
  ['Changed the time limit for a run', ours(({ timeLimits }) => `${timeLimits.runSeconds} seconds`)],
  ['Changed the warnings from recording', ({ notices = [] }) => notices.map(translate).join(' ')],
];

function leftOutWords(input: Input): string {
  if (input.default === undefined) return input.optional ? 'Its step is skipped' : 'It refuses to run';
  return `It uses ${hasRelativeDefault(input) ? input.default : `“${valueText(input.default)}”`}`;
}

const inputFacts = (name: string): Facts<Input> => [
  [
    `Changed whether “${name}” can change`,
    ours(({ fixed }) => (fixed === undefined ? 'On each run' : `Always “${valueText(fixed)}”`)),
  ],
  [`Changed what “${name}” takes`, ours(({ type }) => INPUT_TYPE_WORDS[type])],
  [`Changed what “${name}” is for`, ({ description }) => description],
  [
    `Changed the choices for “${name}”`,
    ours(({ choices }) => (choices ? quoteList(choices, choices.length) : 'Any value')),
  ],
  [`Changed the example of “${name}”`, ({ example }) => valueText(example)],
  [`Changed what happens without “${name}”`, ours(leftOutWords)],
];

function inputDifferences(before: Input[], after: Input[]): Difference[] {
  return [
    ...after.flatMap((input) => {
      const old = before.find(({ name }) => name === input.name);
      return old ? compare(inputFacts(input.name), old, input) : { what: `Added the input “${input.name}”` };
    }),
    ...before
      .filter((old) => !after.some(({ name }) => name === old.name))
      .map(({ name }) => ({ what: `Removed the input “${name}”` })),
  ];
}

function readDifferences(before: StepOf<'read'>, after: StepOf<'read'>): Difference[] {
  const columns = ({ reading, each }: StepOf<'read'>): Column[] => [...columnsOf(reading), ...eachColumns(each)];
  const gone = columns(before);
  const differences = columns(after).flatMap((column) => {
    const at = gone.findIndex(
      ({ source, attribute, label }) =>
        source === column.source && attribute === column.attribute && label === column.label,
    );
    const [old] = at < 0 ? [] : gone.splice(at, 1);
    if (!old) return { what: `Added the column “${column.name}” to “${after.name}”` };
    const facts: Facts<Column> = [
      [`Renamed a column of “${after.name}”`, ({ name }) => name],
      [`Changed the type of the column “${column.name}”`, ours(({ type }) => typeWords(type))],
    ];
    return compare(facts, old, column);
  });
  differences.push(...gone.map(({ name }) => ({ what: `Left the column “${name}” out of “${after.name}”` })));
  const facts: Facts<StepOf<'read'>> = [
    [
      `Changed the type of “${after.name}”`,
      ours(({ reading }) => typeWords(reading.as === 'text' ? reading.type : undefined)),
    ],
    [`Changed how “${after.name}” gets more rows`, ours(({ more }) => MORE_ROWS_WORDS[more?.by ?? 'never'])],
  ];
  const order: Facts<StepOf<'read'>> = [
    [
      `Reordered the columns of “${after.name}”`,
      (step) =>
        columns(step)
          .map(({ name }) => name)
          .join(', '),
    ],
  ];
  return [...differences, ...compare(differences.length > 0 ? facts : [...facts, ...order], before, after)];
}

function stepDifferences(before: Step, after: Step, number: number): Difference[] {
  if (isSame({ ...before, lostSender: undefined }, { ...after, lostSender: undefined })) return [];
  const step = `step ${number}`;
  const facts: Facts<Step> = [
    [`Changed ${step}`, (each) => sentence(each.kind === 'read' ? { ...each, more: undefined } : each)],
    [`Changed the note on ${step}`, ({ note = '' }) => note],
    [`Changed how often ${step} runs`, ours(({ forEach }) => (forEach ? `For each item of “${forEach}”` : 'Once'))],
    [`Changed the mark on ${step}`, ours(({ changes }) => (changes ? 'Changes something' : 'Changes nothing'))],
  ];
  const differences = [
    ...(before.off === after.off
      ? []
      : [{ what: `Switched ${step} ${after.off ? 'off' : 'on'}`, [after.off ? 'was' : 'now']: sentence(after) }]),
    ...compare(facts, before, after),
    ...(before.kind === 'read' && after.kind === 'read' ? readDifferences(before, after) : []),
  ];
  if (differences.length > 0) return differences;
  const what = isSame(targetOf(before), targetOf(after))
    ? `Changed a detail of ${step}`
    : `Changed how ${step} finds its element`;
  return [{ what, now: sentence(after) }];
}

/** Those that have to move to give the new order, the one that has gone furthest first. */
function movedIds(before: string[], after: string[]): Set<string> {
  const moved = new Set<string>();
  for (;;) {
    const places = new Map(before.filter((id) => !moved.has(id)).map((id, at) => [id, at]));
    const staying = after.filter((id) => !moved.has(id));
    const distances = staying.map((id, at) => Math.abs(at - (places.get(id) ?? at)));
    const furthest = Math.max(0, ...distances);
    if (furthest === 0) return moved;
    moved.add(staying[distances.indexOf(furthest)] ?? '');
  }
}

function stepsDifferences(before: Step[], after: Step[]): Difference[] {
  const ids = new Set(after.map(({ id }) => id));
  const known = new Set(before.map(({ id }) => id));
  // A step that is pointed at another element gets a new id in the same place.
  const olds = before.map((old, at): Step => {
    const heir = after[at];
    const isReplaced = !ids.has(old.id) && heir && !known.has(heir.id) && heir.kind === old.kind && 'target' in old;
    return isReplaced ? { ...old, id: heir.id } : old;
  });
  const byId = new Map(olds.map((old) => [old.id, old]));
  const moved = movedIds(
    [...byId.keys()].filter((id) => ids.has(id)),
    [...ids].filter((id) => byId.has(id)),
  );
  return [
    ...olds.flatMap((old) => (ids.has(old.id) ? [] : { what: 'Deleted a step', was: sentence(old) })),
    ...after.flatMap((step, at) => {
      const old = byId.get(step.id);
      if (!old) return { what: `Added step ${at + 1}`, now: sentence(step) };
      const move = moved.has(step.id)
        ? [{ what: `Moved step ${olds.indexOf(old) + 1} to place ${at + 1}`, now: sentence(step) }]
        : [];
      return [...move, ...stepDifferences(old, step, at + 1)];
    }),
  ];
}

/** `before` under the new names, so that a new name is one difference and not one for each step that uses it. */
function renamed(before: Flow, after: Flow): { flow: Flow; renames: Difference[] } {
  const renames: Difference[] = [];
  let flow = before;
  const rename = (what: string, change: typeof renameInput, was?: string, now?: string): void => {
    if (!was || !now || isNameTaken(after, was) || isNameTaken(flow, now)) return;
    flow = change(flow, was, now);
    renames.push({ what, was, now });
  };
  for (const { name, label } of before.inputs) {
    const heir = after.inputs.find((input) => input.label === label && !isNameTaken(flow, input.name));
    rename('Renamed an input', renameInput, name, heir?.name);
  }
  for (const step of before.steps.filter(resultNameOf)) {
    const heir = after.steps.find(({ id }) => id === step.id);
    rename('Renamed a result', renameResult, resultNameOf(step), heir && resultNameOf(heir));
  }
  return { flow, renames };
}

/** Empty only if the two are the same. */
export function differencesBetween(before: Flow, after: Flow): Difference[] {
  if (isSame(before, after)) return [];
  const { flow, renames } = renamed(before, after);
  const differences = [
    ...renames,
    ...stepsDifferences(flow.steps, after.steps),
    ...inputDifferences(flow.inputs, after.inputs),
    ...compare(FLOW_FACTS, flow, after),
  ];
  return differences.length > 0 ? differences : [{ what: 'Changed a technical detail' }];
}

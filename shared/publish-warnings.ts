/** What to know before a flow is published. None of it forbids publishing. */
import { callerInputs, type Flow, isReadOnly } from './flow';
import { INPUT_TYPE_WORDS, type Input, isRequired, quoteList } from './inputs';
import { type Field, type ResultSpec, resultsOf } from './results';
import { ROW_LIMIT_ARGUMENT, takesRowLimit } from './row-limit';

export interface PublishWarning {
  about: 'description' | 'steps' | 'testing' | 'callers';
  /** A sentence for each fault. */
  faults: string[];
}

const FILLER = new Set(
  `a an the this that it its is of on in to for from with and or my some any do does did get gets go goes open opens run
  runs use uses return returns fill fills click clicks flow tool task test new thing things stuff something data info
  information result results text page pages last site website web todo tbd untitled description`.split(/\s+/),
);
const LEAST_TELLING_WORDS = 3;

function tellingWords(text: string): Set<string> {
  const withoutAddresses = text.toLowerCase().replace(/[\w-]+(?:[.:/]+[\w-]+)+/g, ' ');
  const words = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(withoutAddresses)];
  return new Set(words.flatMap(({ segment }) => (/\p{L}/u.test(segment) && !FILLER.has(segment) ? segment : [])));
}

/** `others` are the other published tools. */
export function vagueness(flow: Flow, others: readonly Flow[]): string[] {
  const description = flow.description.trim();
  const twin = description ? others.find((other) => other.description.trim() === description) : undefined;
  const unexplained = callerInputs(flow).filter((input) => !input.description.trim());
  const isVague = tellingWords(description).size < LEAST_TELLING_WORDS;
  return [
    !description && 'The description is empty.',
    description && isVague && 'The description is vague. Say what the tool is for, and what it gives back.',
    twin && `The tool “${twin.name}” has the same description.`,
    unexplained.length > 0 && `Nothing says what to give for ${quoteList(unexplained.map(({ name }) => name))}.`,
  ].flatMap((fault) => fault || []);
}

/** Whether a run of one says that the other works. Words for people and models do not count. */
export function runsAlike(one: Flow, other: Flow): boolean {
  const workings = ({ steps, signIn, httpAuth, inputs, browser }: Flow): string =>
    JSON.stringify([
      steps.flatMap((step) => (step.off ? [] : { ...step, note: undefined })),
      signIn,
      httpAuth,
      inputs.map(({ name, type, fixed }) => [name, type, fixed]),
      browser,
    ]);
  return workings(one) === workings(other);
}

function* inputBreaks(before: Input[], after: Input[]): Generator<string> {
  for (const old of before) {
    const input = after.find(({ name }) => name === old.name);
    const named = `The input “${old.name}”`;
    if (!input) yield `${named} is gone, and a call that gives it will be refused.`;
    else if (input.type !== old.type)
      yield `${named} now takes ${INPUT_TYPE_WORDS[input.type]}, not ${INPUT_TYPE_WORDS[old.type]}.`;
    else if (input.choices) {
      const lost = old.choices?.filter((choice) => !input.choices?.includes(choice));
      if (!lost) yield `${named} now takes only certain values.`;
      else if (lost.length > 0) yield `${named} no longer takes ${quoteList(lost, 5)}.`;
    }
  }
  for (const { name } of after.filter(isRequired)) {
    const old = before.find((input) => input.name === name);
    if (!old || !isRequired(old)) yield `Every call must now give “${name}”.`;
  }
}

const SHAPES: Record<ResultSpec['kind'], string> = {
  value: 'one value',
  markdown: 'one value',
  panel: 'a set of details',
  rows: 'a list',
  files: 'a list',
  pictures: 'a list',
};
const kindOf = ({ type }: Field): string => (!type ? 'text' : type.is === 'date' ? 'a date' : 'a number');

function* fieldBreaks(named: string, old: Field, field: Field | undefined): Generator<string> {
  if (!field) yield `${named} is no longer returned.`;
  else if (kindOf(field) !== kindOf(old)) yield `${named} is now ${kindOf(field)}, not ${kindOf(old)}.`;
}

function* resultBreaks(before: ResultSpec[], after: ResultSpec[]): Generator<string> {
  for (const old of before) {
    const result = after.find(({ name }) => name === old.name);
    const named = `The result “${old.name}”`;
    if (result && SHAPES[result.kind] !== SHAPES[old.kind]) {
      yield `${named} is now ${SHAPES[result.kind]}, not ${SHAPES[old.kind]}.`;
      continue;
    }
    yield* fieldBreaks(named, old, result);
    for (const column of (result && old.columns) ?? []) {
      const now = result?.columns?.find(({ name }) => name === column.name);
      yield* fieldBreaks(`The column “${column.name}” of “${old.name}”`, column, now);
    }
  }
}

/** What would go wrong for a caller that still expects `before`. */
export function breakingChanges(before: Flow, after: Flow): string[] {
  return [
    before.name !== after.name && `The tool is now named “${after.name}”, so calls to “${before.name}” will fail.`,
    isReadOnly(before) && !isReadOnly(after) && 'It used to only look, and now makes changes.',
    ...inputBreaks(callerInputs(before), callerInputs(after)),
    takesRowLimit(before) && !takesRowLimit(after) && `It no longer takes “${ROW_LIMIT_ARGUMENT}”.`,
    ...resultBreaks(resultsOf(before), resultsOf(after)),
  ].flatMap((fault) => fault || []);
}

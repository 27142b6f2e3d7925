/** The actions that only look, and still become steps: results, checks and waits. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Condition } from '../../../shared/conditions';
import { quoteList } from '../../../shared/inputs';
import { NAME_PATTERN, NAME_RULE, nameToWords, RESERVED_RESULT_NAMES } from '../../../shared/names';
import { AppError, toProblem } from '../../../shared/problem';
import { columnsOf, givesRows, type Reading } from '../../../shared/reading';
import { MORE_ROWS_WORDS } from '../../../shared/rows';
import type { Row } from '../../../shared/run';
import type { Target } from '../../../shared/target';
import { literal } from '../../../shared/template';
import type { Action } from '../../page/protocol';
import { type Deed, subjectOf } from '../../recorder/journal';
import { nameColumns } from '../../recorder/naming';
import type { ActionInput } from './actions';
import type { Attempt } from './attempt';
import { sentenceOf } from './doing';
import { type Aimed, gone } from './sight';
import type { StepBody } from './sitting';
import { fitting } from './wording';

type Read = Extract<Action, { kind: 'read' }>;
type Check = Omit<Extract<Deed, { kind: 'expect' }>, 'kind'>;

const RESULT_CHARS = 12_000;
const WAIT_SECONDS = 15;
const LOOK_EVERY_MS = 200;

export function requireName(name: string, what: string): string {
  if (NAME_PATTERN.test(name)) return name;
  throw new AppError('usage', `${quoteList([name])} cannot be the name of ${what}.`, { advice: NAME_RULE });
}

async function propose({ sight, sitting }: Attempt, given: string, as?: 'list' | 'value') {
  const found = await sight.find(given, 'look');
  const read = await sitting.world.call(found.frameId, 'proposeResult', found.id, as);
  if (!read) throw gone(found.id);
  if (read === 'secret') throw new AppError('usage', 'A password or a code cannot be a result.');
  if (read === 'no list')
    throw new AppError('target_missing', `Element ${found.id} is not in a list or a table.`, {
      advice: 'Give one of its rows. A list must have a row to be recognised.',
    });
  const target: Target = { ...read.subject.target, frames: await sight.framesTo(found) };
  return { read, target, frameId: found.frameId };
}

/** Each of `wanted` is a column's name, or `old=new`. The others become spare. */
function withColumns(reading: Reading, wanted: string[]): Reading {
  const named = nameColumns(reading);
  if (!('columns' in reading && 'columns' in named))
    throw new AppError('usage', 'That is a single value, which has no columns.');
  const [all, names] = [reading, named].map(({ columns, spare = [] }) => [...columns, ...spare]);
  const columns = wanted.map((entry) => {
    const [from = '', to = from] = entry.split('=').map((name) => name.trim());
    const column = all?.[names?.findIndex(({ name }) => name === from) ?? -1];
    if (!column)
      throw new AppError('usage', `There is no column ${quoteList([from])}.`, {
        advice: `There are: ${names?.map(({ name }) => name).join(', ')}.`,
      });
    return { ...column, label: nameToWords(requireName(to, 'a column')) };
  });
  const spare = all?.filter(({ name }) => !columns.some((column) => column.name === name));
  return { ...reading, columns, spare: spare?.length ? spare : undefined };
}

function resultText({ more }: Read, reading: Reading, value: string | Row[] = ''): string {
  if (typeof value === 'string')
    return JSON.stringify(value.length > RESULT_CHARS ? `${value.slice(0, RESULT_CHARS)}…` : value);
  const rows = fitting(
    value.map((row) => JSON.stringify(row).slice(0, RESULT_CHARS)),
    RESULT_CHARS,
  );
  const spare = 'spare' in reading ? (reading.spare ?? []) : [];
  return [
    givesRows(reading) &&
      `${value.length} rows on this page, with the columns ${columnsOf(reading)
        .map(({ name }) => name)
        .join(', ')}:`,
    ...rows,
    rows.length < value.length && `and ${value.length - rows.length} more rows`,
    spare.length > 0 &&
      `Further columns that you can ask for: ${spare.map(({ name, sample = '' }) => `${name} (${JSON.stringify(sample)})`).join(', ')}`,
    more && more.by !== 'auto' && `In a run: ${MORE_ROWS_WORDS[more.by]}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export async function extract(
  attempt: Attempt,
  given: ActionInput<'extract_structured_data'>,
  signal: AbortSignal,
): Promise<{ sentence: string; text: string }> {
  const { sitting, entries } = attempt;
  const name = given.name === undefined ? undefined : requireName(given.name, 'a result');
  if (name && RESERVED_RESULT_NAMES.includes(name))
    throw new AppError('usage', `A result cannot be named “${name}”: every reply uses that name.`);
  const { read, target, frameId } = await propose(attempt, given.target, given.as);
  if (given.columns) read.reading = withColumns(read.reading, given.columns);
  const reading = nameColumns(read.reading);
  // Read as a run would, which also shows that a run can.
  const { value } = await sitting.perform(
    { kind: 'read', target, name: 'value', reading, more: { by: 'never' } },
    signal,
    { seconds: 8 },
  );
  attempt.rejoin();
  const lastAct = entries.findLastIndex((entry) => !entry.void && entry.deed.kind !== 'read');
  const kept = entries.filter(({ deed }, index) => {
    if (deed.kind !== 'read') return true;
    return !(name && deed.name === name) && !(index > lastAct && deed.subject.key === read.subject.key);
  });
  entries.splice(0, entries.length, ...kept);
  await sitting.world.call(frameId, 'keepResult', { ...read, name });
  await sitting.recording.catchUp(sitting.tab);
  const entry = entries.findLast((each) => subjectOf(each)?.key === read.subject.key);
  const { steps } = (await sitting.recording.draftSoFar()).flow;
  const step = steps.find(({ id }) => id === entry?.id);
  const isOfEachRow = !step && steps.some((each) => each.kind === 'read' && each.each);
  if (isOfEachRow)
    sitting.notes.push(
      'You opened the first row of a returned list, so a run reads this for every row, as a further column.',
    );
  return {
    sentence: sentenceOf(step ?? { kind: 'read', target, name: name ?? 'result', reading }),
    text: resultText(read, reading, (await sitting.redactor())(value)),
  };
}

async function check(
  attempt: Attempt,
  deed: Check,
  condition: Condition,
  signal: AbortSignal,
  seconds?: number,
): Promise<string> {
  const body: StepBody = deed.until ? { kind: 'until', condition, it: deed.until } : { kind: 'expect', condition };
  await attempt.sitting.perform(body, signal, { seconds });
  if (attempt.sitting.dialog) throw new AppError('covered', 'A dialog came up before that could be told.');
  attempt.rejoin();
  attempt.note({ kind: 'expect', ...deed }, 'target' in condition ? condition.target.frames : undefined);
  return sentenceOf(body);
}

function needs<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new AppError('usage', `That needs “${what}” too.`);
  return value;
}

export async function verify(
  attempt: Attempt,
  { kind: is, target: given, expected }: ActionInput<'verify'>,
  signal: AbortSignal,
): Promise<string> {
  if (is === 'text') {
    const text = needs(expected || undefined, 'expected');
    return check(attempt, { is, text }, { is, text: literal(text) }, signal);
  }
  if (is === 'list') {
    const { read, target } = await propose(attempt, needs(given, 'target'), 'list');
    const reading = nameColumns(read.reading);
    return check(attempt, { is, subject: read.subject, reading }, { is, target, reading }, signal);
  }
  const { subject, target, takes } = await attempt.sight.aim(needs(given, 'target'), 'look', is === 'value');
  if (is === 'element') return check(attempt, { is, subject }, { is, target }, signal);
  if (takes === 'secret') throw new AppError('usage', 'A password or a code cannot be checked.');
  const text = needs(expected, 'expected');
  return check(attempt, { is, subject, text }, { is, target, value: literal(text) }, signal);
}

export async function waitFor(
  attempt: Attempt,
  given: Omit<ActionInput<'wait_for'>, 'intent'>,
  signal: AbortSignal,
): Promise<string> {
  const { text, seconds = WAIT_SECONDS } = given;
  const until = given.gone ? 'goes' : 'appears';
  if (text) return check(attempt, { is: 'text', text, until }, { is: 'text', text: literal(text) }, signal, seconds);
  const described = needs(given.target, 'text” or “target');
  const giveUpAt = performance.now() + seconds * 1000;
  const look = (): Promise<Aimed | undefined> =>
    attempt.sight.aim(described, 'look').catch((error: unknown) => {
      if (toProblem(error).code !== 'target_missing' || performance.now() > giveUpAt) throw error;
      return undefined;
    });
  let aimed = await look();
  if (!aimed && given.gone) return 'It is not there, so no wait was added';
  while (!aimed) aimed = await sleep(LOOK_EVERY_MS, undefined, { signal }).then(look);
  const { subject, target } = aimed;
  return check(attempt, { is: 'element', subject, until }, { is: 'element', target }, signal, seconds);
}

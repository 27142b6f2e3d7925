/** What a run that ended well did not do. */
import { callerInputs, type Flow } from './flow';
import { quoteList } from './inputs';
import { mayChange } from './lead-in';
import { sends } from './sending';
import { sentenceText } from './sentences';
import { namesTaken, type Step } from './steps';

export interface Omission {
  text: string;
  /** It bears on what the run changed or returned, so the caller is told. A test shows the others too. */
  matters: boolean;
}

/** A step's turn in a run. A repeated step has one for each item. */
export interface TakenTurn {
  stepId: string;
  item?: string;
  skipped: boolean;
}

const MOST_STEPS = 5;
const SENTENCE_CHARS = 200;

const clipped = (text: string): string => (text.length > SENTENCE_CHARS ? `${text.slice(0, SENTENCE_CHARS)}…` : text);

function skipOf(flow: Flow, step: Step, turns: TakenTurn[]): Omission | undefined {
  const skipped = turns.filter((turn) => turn.skipped);
  if (turns.length > 0 && skipped.length === 0) return undefined;
  const writes = step.changes ? flow.readOnly !== true : !step.optional && mayChange(flow, step);
  const wasAsked = step.onlyIf !== undefined && skipped.length > 0;
  if (!writes && !wasAsked) return undefined;
  const items = skipped.flatMap(({ item }) => item ?? []);
  const which = items.length > 0 ? ` for ${clipped(quoteList(items, 10))} (${items.length} of ${turns.length})` : '';
  const what = `Step ${flow.steps.indexOf(step) + 1} (${clipped(sentenceText(step))}) ${step.off ? 'is switched off' : `was skipped${which}`}`;
  return { text: writes ? `${what}, so its change was not made.` : `${what}.`, matters: writes || sends(step) };
}

/** `given` is what the caller passed, without defaults. With `upTo`, later steps were not meant to run. */
export function omissionsOf(flow: Flow, given: Record<string, unknown>, taken: TakenTurn[], upTo?: string): Omission[] {
  const turnsById = new Map(flow.steps.map(({ id }): [string, TakenTurn[]] => [id, []]));
  for (const turn of taken) turnsById.get(turn.stepId)?.push(turn);
  const turnsOf = ({ id }: Step): TakenTurn[] => turnsById.get(id) ?? [];
  const reached = upTo ? flow.steps.findIndex(({ id }) => id === upTo) + 1 : flow.steps.length;
  const skips = flow.steps.slice(0, reached).flatMap((step) => skipOf(flow, step, turnsOf(step)) ?? []);
  const weighty = skips.filter(({ matters }) => matters);
  const rest = weighty.length - MOST_STEPS;

  const used = new Set([
    ...[...(flow.signIn?.steps ?? []), ...flow.steps.slice(reached)].flatMap(namesTaken),
    ...flow.steps.flatMap((step) => {
      const turns = turnsOf(step);
      if (turns.some(({ skipped }) => !skipped)) return namesTaken(step);
      // A value that decided against a step has been used.
      return turns.length > 0 && step.onlyIf ? namesTaken({ id: step.id, kind: 'expect', condition: step.onlyIf }) : [];
    }),
  ]);
  const isGiven = (name: string): boolean => Object.hasOwn(given, name) && String(given[name] ?? '') !== '';
  const ignored = callerInputs(flow).flatMap(({ name }) => (isGiven(name) && !used.has(name) ? name : []));
  const told = [
    rest > 0 && `Other steps that were skipped: ${rest}.`,
    ignored.length > 0 && `No step used what was given for ${quoteList(ignored, 10)}, so it had no effect.`,
  ].flatMap((text) => (text ? { text, matters: true } : []));
  return [...weighty.slice(0, MOST_STEPS), ...told, ...skips.filter(({ matters }) => !matters)];
}

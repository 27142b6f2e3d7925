/** Look at the page, ask for one action, do it, and again. */
import type { Flow } from '../../../shared/flow';
import type { DescribingView, Move, Question } from '../../../shared/operations/describing';
import { AppError, type Problem, problemText, toProblem } from '../../../shared/problem';
import { ACTIONS, isActionName } from '../exploring/actions';
import type { Exploration } from '../exploring/types';
import type { ModelClient } from '../model/client';
import { cutOff } from '../model/faults';
import type { Call, Choice } from '../model/reply';
import { GIVE_UP, NOTES, type Past, promptFor, type Situation, TOOLS } from './prompt';

const MOST_FAILURES = 3;
const MAX_QUOTED_CHARS = 300;

export interface LoopParts extends Pick<Situation, 'task' | 'remarks' | 'background'> {
  client: Pick<ModelClient, 'choose'>;
  exploration: Pick<Exploration, 'act' | 'draft'>;
  /** It is added to, and outlasts the loop. */
  history: Past[];
  turns: number;
  sees: boolean;
  onPhase(phase: Extract<DescribingView['phase'], 'thinking' | 'acting'>, turn: number): void;
  onMove(move: Move): void;
  /** A no aborts `signal`. */
  ask(kind: Question['kind'], text: string, signal: AbortSignal): Promise<boolean>;
}

export interface Drafted {
  flow: Flow;
  /** The arguments of `save_flow` that store it. */
  wishes: Call['args'];
}

interface Turn {
  past: Past;
  move?: Move;
  problem?: Problem;
  drafted?: Drafted;
  /** The model has handed the task back. */
  end?: AppError;
}

const brief = (text: unknown): string => (typeof text === 'string' ? text.slice(0, MAX_QUOTED_CHARS) : '');

function unusable(note: string, { problem }: AppError, did = NOTES.unusable): Turn {
  const move = { sentence: 'Ask the model for the next step', failure: problem.message };
  return { past: { did, note }, move, problem };
}

function unread({ fault, said }: Exclude<Choice, Call>): Turn {
  if (fault === 'cut_off') return unusable(NOTES.cut_off, cutOff(brief(said)));
  const message = 'The model’s reply held no action that ShowOnce could read.';
  return unusable(NOTES.no_action, new AppError('no_effect', message, { details: brief(said) }));
}

/** An action's failure is worded for the model, with its arguments, numbers and selectors. */
function forPerson(problem: Problem): Problem {
  const plain: Partial<Record<Problem['code'], string>> = {
    usage: 'The model asked for it in a way that cannot be done.',
    target_missing: 'The model named something that is not on the page.',
    target_ambiguous: 'The model named something that fits several places on the page.',
  };
  const message = plain[problem.code];
  return message ? { code: problem.code, message, details: problem.message } : { ...problem, advice: undefined };
}

/** The next turn has a new page whole, so the history only names it. */
function withoutPage(name: string, text: string): string {
  return name.startsWith('get_page_') ? text : text.replace(/^(Page ".*)\n[\s\S]*/m, '$1');
}

async function perform(parts: LoopParts, { name, args }: Call, signal: AbortSignal): Promise<Turn> {
  const { exploration, ask } = parts;
  const did = `${name} ${JSON.stringify(args)}`;
  if (name === GIVE_UP) {
    const advice = brief(args.reason) && `It says: “${brief(args.reason)}”`;
    const end = new AppError('no_effect', 'The model could not do the task.', { advice });
    return { past: { did, note: NOTES.gaveUp }, end };
  }
  if (!isActionName(name) || !TOOLS.some((tool) => tool.name === name)) {
    const message = `The model asked for “${name.slice(0, 60)}”, which is not one of its actions.`;
    return unusable(NOTES.unknown, new AppError('usage', message), did);
  }
  const given = { intent: '', ...args };
  const move = { sentence: ACTIONS[name].title, intent: brief(args.intent) || undefined };
  const failed = (cause: Problem, outcome = problemText(cause)): Turn => {
    const problem = forPerson(cause);
    return { past: { did, outcome }, move: { ...move, failure: problem.message, details: problem.details }, problem };
  };
  if (name === 'save_flow') {
    return exploration.draft(given).then(
      (flow) => ({ past: { did, note: NOTES.drafted }, drafted: { flow, wishes: given } }),
      (error: unknown) => failed(toProblem(error)),
    );
  }
  const { text, problem, sentence = move.sentence } = await exploration.act(name, given, signal);
  if (!problem) return { past: { did, outcome: withoutPage(name, text) }, move: { ...move, sentence } };
  if (!signal.aborted && problem.site && (await ask('site', problem.site, signal)))
    return { past: { did, outcome: text, note: NOTES.allowed } };
  if (!signal.aborted) return failed(problem, text);
  return { past: { did, note: NOTES.stopped } };
}

async function choose(parts: LoopParts, turnsLeft: number, signal: AbortSignal): Promise<Choice> {
  const { exploration, task, remarks, background, history } = parts;
  const page = await exploration.act('get_page_snapshot', { intent: '' }, signal);
  const jpeg = parts.sees && (await exploration.act('take_screenshot', { intent: '' }, signal)).picture;
  signal.throwIfAborted();
  const prompt = promptFor({ task, remarks, background, history, page: page.text, turnsLeft });
  const picture = jpeg ? `data:image/jpeg;base64,${jpeg.toString('base64')}` : undefined;
  return parts.client.choose({ ...prompt, picture }, signal);
}

/** Ends with the model's draft, or throws why it went no further. */
export async function runLoop(parts: LoopParts, signal: AbortSignal): Promise<Drafted> {
  let failures = 0;
  for (let turn = 1; turn <= parts.turns; turn++) {
    parts.onPhase('thinking', turn);
    const choice = await choose(parts, parts.turns - turn + 1, signal);
    signal.throwIfAborted();
    parts.onPhase('acting', turn);
    const { past, move, problem, drafted, end } =
      'name' in choice ? await perform(parts, choice, signal) : unread(choice);
    parts.history.push(past);
    if (move) parts.onMove(move);
    signal.throwIfAborted();
    if (end) throw end;
    if (drafted) return drafted;
    failures = problem ? failures + 1 : 0;
    if (problem && failures === MOST_FAILURES)
      throw new AppError('no_effect', 'Three steps in a row failed, so the model was stopped.', {
        advice: problem.advice ?? problem.message,
        details: problem.details || undefined,
      });
  }
  throw new AppError('timeout', `The model has used its ${parts.turns} steps without finishing.`, {
    advice: 'Let it go on, or take over. Settings has the limit.',
  });
}

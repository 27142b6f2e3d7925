/** Look at the page, ask for one action, do it, and again. */
import type { Flow } from '../../../shared/flow';
import type { DescribingView, Move, Question } from '../../../shared/operations/describing';
import { AppError, type Problem, problemText, toProblem } from '../../../shared/problem';
import { ACTIONS, isActionName } from '../exploring/actions';
import type { Exploration } from '../exploring/types';
import type { ModelClient } from '../model/client';
import type { Call, Choice } from '../model/reply';
import { GIVE_UP, NOTES, type Past, promptFor, type Situation, TOOLS } from './prompt';

const MOST_FAILURES = 3;
const MAX_QUOTED_CHARS = 300;

export interface LoopParts extends Pick<Situation, 'task' | 'background'> {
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
  problem?: Pick<Problem, 'message' | 'details'>;
  drafted?: Drafted;
}

const brief = (text: unknown): string => (typeof text === 'string' ? text.slice(0, MAX_QUOTED_CHARS) : '');

function unusable(outcome: string, message: string, details: string): Turn {
  const move = { sentence: 'Ask the model for the next step', failure: message };
  return { past: { did: NOTES.unusable, outcome }, move, problem: { message, details: brief(details) } };
}

async function perform(parts: LoopParts, { name, args }: Call, signal: AbortSignal): Promise<Turn> {
  const { exploration, ask } = parts;
  if (name === GIVE_UP)
    throw new AppError('no_effect', 'The model could not do the task.', {
      advice: brief(args.reason) && `It says: “${brief(args.reason)}”`,
    });
  if (!isActionName(name) || !TOOLS.some((tool) => tool.name === name))
    return unusable(NOTES.unknown, `The model asked for “${name.slice(0, 60)}”, which is not one of its actions.`, '');
  const given = { intent: '', ...args };
  const did = `${name} ${JSON.stringify(args)}`;
  const move = { sentence: ACTIONS[name].title, intent: brief(args.intent) || undefined };
  const failed = (problem: Problem, outcome = problemText(problem)): Turn => ({
    past: { did, outcome },
    move: { ...move, failure: problem.message },
    problem,
  });
  if (name === 'save_flow') {
    return exploration.draft(given).then(
      (flow) => ({ past: { did, outcome: NOTES.drafted }, drafted: { flow, wishes: given } }),
      (error: unknown) => failed(toProblem(error)),
    );
  }
  const { text, problem, sentence = move.sentence } = await exploration.act(name, given, signal);
  if (!problem) return { past: { did, outcome: text }, move: { ...move, sentence } };
  if (!signal.aborted && problem.site && (await ask('site', problem.site, signal)))
    return { past: { did, outcome: `${text}\n${NOTES.allowed}` } };
  if (!signal.aborted) return failed(problem, text);
  return { past: { did, outcome: NOTES.stopped } };
}

async function choose(parts: LoopParts, turnsLeft: number, signal: AbortSignal): Promise<Choice> {
  const { exploration, task, background, history } = parts;
  const page = await exploration.act('get_page_snapshot', { intent: '' }, signal);
  const jpeg = parts.sees && (await exploration.act('take_screenshot', { intent: '' }, signal)).picture;
  signal.throwIfAborted();
  const prompt = promptFor({ task, background, history, page: page.text, turnsLeft });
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
    const { past, move, problem, drafted } =
      'name' in choice
        ? await perform(parts, choice, signal)
        : choice.fault === 'cut_off'
          ? unusable(NOTES.cut_off, 'The model’s reply was cut off at its limit of length.', choice.said)
          : unusable(NOTES.no_action, 'The model’s reply held no action that ShowOnce could read.', choice.said);
    parts.history.push(past);
    if (move) parts.onMove(move);
    signal.throwIfAborted();
    if (drafted) return drafted;
    failures = problem ? failures + 1 : 0;
    if (problem && failures === MOST_FAILURES)
      throw new AppError('no_effect', 'Three steps in a row failed, so the model was stopped.', {
        advice: problem.message,
        details: problem.details || undefined,
      });
  }
  throw new AppError('timeout', `The model has used its ${parts.turns} steps without finishing.`, {
    advice: 'Let it go on, or take over. Settings has the limit.',
  });
}

/** What a model is told when an action fails. */
import type { z } from 'zod';
import { quoteList } from '../../../shared/inputs';
import { AppError, type Problem, problemText } from '../../../shared/problem';
import { ACTION_NAMES, ACTIONS, type ActionInput, type ActionName, isActionName } from './actions';

/** Replay advises the owner of a flow, about things that a model has not got. */
const FOR_A_FLOWS_OWNER =
  /record the task|in ShowOnce and press|the flow’s steps|change the check|^Check the values?\.$/i;

export type Call = { [N in ActionName]: { name: N; input: ActionInput<N> } }[ActionName];

function faultOf(issue: z.core.$ZodIssue): string {
  const name = `“${issue.path.join('.')}”`;
  if (issue.code === 'unrecognized_keys') return `It takes no ${quoteList(issue.keys, 5, 40)}.`;
  if (issue.path.length === 0) return 'The arguments must be an object.';
  return issue.code === 'invalid_type' && issue.message.endsWith('undefined')
    ? `${name} is missing.`
    : `${name}: ${issue.message}.`;
}

export function checkedCall(name: string, args: unknown): Call {
  if (!isActionName(name))
    throw new AppError('usage', `There is no action ${quoteList([name])}.`, {
      advice: `There are: ${ACTION_NAMES.join(', ')}.`,
    });
  const { input } = ACTIONS[name];
  // Some models fill in every argument, with null for those that they do not mean.
  const given =
    args && typeof args === 'object' && !Array.isArray(args)
      ? { intent: '', ...Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null)) }
      : (args ?? { intent: '' });
  const parsed = input.safeParse(given);
  if (parsed.success) return { name, input: parsed.data } as Call;
  throw new AppError(
    'usage',
    `Wrong arguments for ${name}. ${parsed.error.issues.slice(0, 5).map(faultOf).join(' ')}`,
    {
      advice: `Its arguments are: ${Object.keys(input.shape).join(', ')}.`,
    },
  );
}

export function failureText(problem: Problem): string {
  const isForOwner = FOR_A_FLOWS_OWNER.test(problem.advice ?? '');
  return problemText({ ...problem, advice: isForOwner ? undefined : problem.advice });
}

import type { Problem } from '../problem';
import { translate } from './translate';

/** A stop step's message is the user's own. */
export function translateProblem(problem: Problem): Problem {
  const message = problem.code === 'stop_step' ? problem.message : translate(problem.message);
  return { ...problem, message, advice: translate(problem.advice) };
}

import { ONE_TIME_CODE, PASSWORD } from '../../shared/secret-names';
import type { Step, StepOf } from '../../shared/steps';

/** The stages of a recorded sign-in. A site may leave out any but the first. */
export interface SignInParts {
  /** Up to the step that sends the password. */
  form: Step[];
  /** From there up to the step that sends a one-time code. */
  secondFactor: Step[];
  /** Questions such as "Stay signed in?", and the way back from a pop-up. */
  rest: Step[];
  password?: StepOf<'secret'>;
  code?: StepOf<'secret'>;
}

function sends(step: Step): boolean {
  const { page, requests, socket } = step.effects ?? {};
  if (step.kind === 'press') return step.key === 'Enter';
  if (step.kind === 'click') return page !== undefined || requests !== undefined || socket === true;
  const isCode = step.kind === 'secret' && step.secret === ONE_TIME_CODE;
  return isCode && (page !== undefined || requests?.some(({ method }) => method !== 'GET') === true);
}

export function partsOf(steps: Step[]): SignInParts {
  const secrets = steps.filter((step) => step.kind === 'secret');
  const password = secrets.findLast(({ secret }) => secret === PASSWORD);
  const code = secrets.findLast(({ secret }) => secret === ONE_TIME_CODE);
  const sentAfter = (typed: Step): number =>
    steps.findIndex((step, index) => index >= steps.indexOf(typed) && sends(step)) + 1 || steps.length;
  const formEnd = password ? sentAfter(password) : steps.length;
  const codeEnd = code && steps.indexOf(code) >= formEnd ? sentAfter(code) : formEnd;
  return {
    form: steps.slice(0, formEnd),
    secondFactor: steps.slice(formEnd, codeEnd),
    rest: steps.slice(codeEnd),
    password,
    code,
  };
}

/** Whether a published tool still works, as its checks and calls have shown. */
import { callerInputs, type Flow } from './flow';
import { type Values, valueText } from './inputs';
import type { Problem } from './problem';

export interface Trouble {
  /**
   * `example`: the site turned the example down, which may only mean that it is out of date.
   * `empty`: a list has lost its rows. `unchecked`: this computer could not run the check.
   */
  cause: 'changed' | 'sign_in' | 'unreachable' | 'example' | 'empty' | 'unchecked';
  /** Callers can expect to fail. Otherwise it is only a warning. */
  broken: boolean;
  problem: Problem;
  /** When it was first seen, and how many runs have seen it. */
  since: number;
  count: number;
  /** The latest of them. */
  runId?: string;
}

export interface Health {
  /** The published version that this is about. */
  version: number;
  /** When the last check ended, and whether it got to the end of the flow. */
  checkedAt?: number;
  passed?: boolean;
  trouble?: Trouble;
  /** Set if the last run that worked had to heal a step. */
  healedRunId?: string;
}

export const TROUBLE_WORDS: Record<Trouble['cause'], string> = {
  changed: 'The site has changed',
  sign_in: 'Needs you to sign in',
  unreachable: 'The site was unreachable',
  example: 'The example no longer works',
  empty: 'A list came back empty',
  unchecked: 'Could not be checked',
};

/** A few words for a list. Nothing while there is nothing to say. */
export function healthWords({ trouble, healedRunId }: Partial<Health> = {}): string | undefined {
  if (!trouble) return healedRunId && 'Working by healing';
  const words = TROUBLE_WORDS[trouble.cause];
  return trouble.broken ? `Broken: ${words.charAt(0).toLowerCase() + words.slice(1)}` : words;
}

export function usesExamples(flow: Flow, inputs: Values): boolean {
  return callerInputs(flow).every(({ name, example }) => valueText(inputs[name]) === valueText(example));
}

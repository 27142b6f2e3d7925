/** The steps that look at the page and do nothing to it. */
import { AppError } from '../../shared/problem';
import type { PerKind } from '../../shared/steps';
import type { StepContext } from './step-context';

const unsupported = (): Promise<void> => Promise.reject(new AppError('newer', 'This version cannot run checks.'));

export const CHECKS: Pick<PerKind<Promise<void>, [StepContext]>, 'expect' | 'until' | 'stop'> = {
  expect: unsupported,
  until: unsupported,
  stop: unsupported,
};

import { create } from 'zustand';
import { translateProblem } from '../../shared/language/problems';
import { type Problem, problemText, type Result } from '../../shared/problem';
import { type Arguments, call, type Operation, type Output } from '../host';

export interface Toast {
  id: number;
  text: string;
  isProblem?: boolean;
  undo?: () => void;
}

const MOST_TOASTS = 3;
let lastId = 0;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export function toast(text: string, rest: Pick<Toast, 'isProblem' | 'undo'> = {}): void {
  const added = { id: ++lastId, text, ...rest };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((old) => old.undo || old.text !== text), added].slice(-MOST_TOASTS),
  }));
}

export function toastProblem(problem: Problem): void {
  toast(problemText(translateProblem(problem)), { isProblem: true });
}

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((old) => old.id !== id) }));
}

/** A problem belongs to the screen on which it came up. */
export function dismissProblems(): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter(({ isProblem }) => !isProblem) }));
}

/** Calls the host, for actions that have no place of their own to show a problem. */
export async function attempt<K extends Operation>(operation: K, ...input: Arguments<K>): Promise<Result<Output<K>>> {
  const result = await call(operation, ...input);
  if (!result.ok) toastProblem(result.problem);
  return result;
}

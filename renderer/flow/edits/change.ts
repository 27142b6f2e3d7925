/** Changes to a flow as functions, so that each is checked by itself and applied to whatever version is current. */
import { Flow, isReadOnly } from '../../../shared/flow';
import { NAME_PATTERN, NAME_RULE } from '../../../shared/names';
import { AppError, toProblem } from '../../../shared/problem';
import { markLostSenders } from '../../../shared/sending';

/** Throws an `AppError` to refuse. */
export type Change = (flow: Flow) => Flow;

/** Gives the place that something moves to, from the place where it is now. */
export type Move = (from: number) => number;

export function refuse(why: string): never {
  throw new AppError('usage', why);
}

/** Renaming writes the name into steps, where a bad one would turn into plain text. */
export function checkName(name: string): string {
  return NAME_PATTERN.test(name) ? name : refuse(NAME_RULE);
}

export function moved<T>(items: T[], from: number, move: Move, least = 0): T[] {
  if (from < least) return items;
  const to = Math.min(Math.max(move(from), least), items.length - 1);
  return items.toSpliced(from, 1).toSpliced(to, 0, ...items.slice(from, from + 1));
}

/** Applies each change that leaves a valid flow. The others get a sentence each, and hold up nothing. */
export function applyChanges(start: Flow, changes: [string, Change][]): { flow: Flow; faults: Map<string, string> } {
  let flow = start;
  const faults = new Map<string, string>();
  for (const [key, change] of changes) {
    try {
      const changed = change(flow);
      const parsed = Flow.safeParse({ ...changed, steps: markLostSenders(flow.steps, changed.steps) });
      if (parsed.success) flow = parsed.data;
      else faults.set(key, parsed.error.issues[0]?.message ?? 'That is not valid.');
    } catch (error) {
      faults.set(key, toProblem(error).message);
    }
  }
  return { flow, faults };
}

export function setTimeLimit(limit: keyof Flow['timeLimits'], typed: string, mostSeconds: number): Change {
  return (flow) => {
    const seconds = /^\s*\d+\s*$/.test(typed) ? Number(typed) : 0;
    if (seconds < 1 || seconds > mostSeconds) refuse(`Type a whole number of seconds from 1 to ${mostSeconds}.`);
    return { ...flow, timeLimits: { ...flow.timeLimits, [limit]: seconds } };
  };
}

export function setReadOnly(readOnly: boolean): Change {
  return ({ readOnly: _earlier, ...flow }) => (isReadOnly(flow) === readOnly ? flow : { ...flow, readOnly });
}

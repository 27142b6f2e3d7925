/** The states of a flow that Undo and Redo lead to, the nearest last. */
import type { Flow } from '../../shared/flow';
import type { Input } from '../../shared/inputs';

export interface Trail {
  past: Flow[];
  future: Flow[];
}

export const NO_TRAIL: Trail = { past: [], future: [] };
const MOST_UNDOS = 200;

export function isSameFlow(one: Flow | undefined, other: Flow): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** `goesOn`: more typing in the same field, which is undone together with what came before. */
export function withEdit({ past }: Trail, before: Flow, after: Flow, goesOn: boolean): Trail {
  if (!goesOn) return { past: [...past, before].slice(-MOST_UNDOS), future: [] };
  return { past: isSameFlow(past.at(-1), after) ? past.slice(0, -1) : past, future: [] };
}

export function travelled({ past, future }: Trail, to: keyof Trail, from: Flow): Trail {
  return to === 'past'
    ? { past: past.slice(0, -1), future: [...future, from] }
    : { past: [...past, from], future: future.slice(0, -1) };
}

/** The latest earlier state of an input, so that what was taken away comes back as it was. */
export function formerInput({ past }: Trail, isIt: (input: Input) => boolean): Input | undefined {
  return past.flatMap(({ inputs }) => inputs).findLast(isIt);
}

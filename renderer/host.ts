/** The window's typed way to the host. */
import type { InputOf, OutputOf, windowOperations } from '../shared/contract';
import { translateProblem } from '../shared/language/problems';
import { type Result, toProblem } from '../shared/problem';
import type { Bridge, BridgeEvents } from './bridge';

declare global {
  interface Window {
    showonce: Bridge;
  }
}

type Operations = typeof windowOperations;
export type Operation = keyof Operations;
export type Output<K extends Operation> = OutputOf<Operations[K]>;
export type Arguments<K extends Operation> =
  undefined extends InputOf<Operations[K]> ? [] : [input: InputOf<Operations[K]>];

export async function call<K extends Operation>(operation: K, ...[input]: Arguments<K>): Promise<Result<Output<K>>> {
  try {
    const result = (await window.showonce.call(operation, input)) as Result<Output<K>>;
    return result.ok ? result : { ok: false, problem: translateProblem(result.problem) };
  } catch (error) {
    return { ok: false, problem: toProblem(error) };
  }
}

const events = new EventTarget();
window.showonce.listen((name, detail) => events.dispatchEvent(new CustomEvent(name, { detail })));

/** Returns the function that stops listening. */
export function on<K extends keyof BridgeEvents>(name: K, listener: (payload: BridgeEvents[K]) => void): () => void {
  const handle = (event: Event): void => listener((event as CustomEvent<BridgeEvents[K]>).detail);
  events.addEventListener(name, handle);
  return () => events.removeEventListener(name, handle);
}

export function pictureUrl(id: string): string {
  return `/pictures/${id}`;
}

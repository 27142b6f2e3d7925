/** Whether the queue takes one more run. */
import { AppError } from '../../shared/problem';
import type { Caller } from './types';

/** The rest of the places are kept for callers with few runs, so that a flood from one does not shut out the others. */
const OPEN_SHARE = 0.8;
const FEW_RUNS = 5;

/** Equal for the calls of one client. */
export function callerKey({ connection, kind }: Caller): string {
  return connection ?? kind;
}

/** `holders` has the caller's key of each run that has not ended. */
export function requirePlace(holders: readonly string[], caller: string, size: number): void {
  const own = holders.filter((holder) => holder === caller).length;
  if (holders.length < size && (holders.length < size * OPEN_SHARE || own < FEW_RUNS)) return;
  const runs = holders.length === 1 ? '1 run is' : `${holders.length} runs are`;
  const yours = own > 1 ? `, ${own} of them yours` : '';
  throw new AppError('busy', `The queue is full, so nothing was run: ${runs} already waiting or under way${yours}.`, {
    advice: 'Try again when some have ended.',
  });
}

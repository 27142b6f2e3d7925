import { type Flow, isReadOnly } from './flow';

/** Passwords that a task gives itself are left out: several wrong ones at once would lock the account. */
export function canGoSideBySide(flow: Flow): boolean {
  return isReadOnly(flow) && !flow.httpAuth && !flow.steps.some(({ kind, off }) => kind === 'secret' && !off);
}

export function goesSideBySide(flow: Flow): boolean {
  return flow.sideBySide === true && canGoSideBySide(flow);
}

export function positionText(position: number): string {
  return `Waiting for its turn: ${position === 1 ? 'next' : `number ${position}`} in the queue.`;
}

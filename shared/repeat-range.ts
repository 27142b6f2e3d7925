/** Whether repeated steps find the page, for the second item, as they found it for the first. */
import { changesPage, fillsField, leaderOf, senderOf } from './sending';
import { type Step, targetOf } from './steps';

function leavesPage(steps: readonly Step[], range: Step[]): boolean {
  // Each item starts in the tab that the first one did.
  const away = range.findIndex((step) => step.kind === 'tab' || step.effects?.page === 'tab');
  const moves = range.slice(0, away < 0 ? undefined : away).filter(changesPage);
  const last = moves.at(-1);
  if (!last) return false;
  const began = range.find((step) => step.pageTitle)?.pageTitle;
  const next = steps.slice(steps.indexOf(last) + 1).find((step) => step.pageTitle || changesPage(step));
  const ended = last.kind === 'open' ? last.pageTitle : next?.kind === 'open' ? undefined : next?.pageTitle;
  if (began && ended && began !== ended) return true;
  if (last.kind === 'open' || last.kind === 'history') return false;
  // Many sites give every page one title.
  return moves.some((step) => step.changes || targetOf(step)?.entry);
}

/** `page`: they end on another page. A step: it fills in a field, ahead of them, that they load anew. */
export function lostAfterFirstItem(steps: readonly Step[], first: number, last: number): 'page' | Step | undefined {
  const range = steps.slice(first, last + 1).filter((step) => !step.off);
  if (range.find((step) => step.kind === 'open' || targetOf(step))?.kind === 'open') return undefined;
  if (leavesPage(steps, range)) return 'page';
  return steps.slice(0, first).find((step) => {
    const sender = fillsField(step) ? senderOf(step, steps) : undefined;
    return sender?.effects?.page === 'load' && range.includes(sender);
  });
}

/** Where a repeat of these steps has to start. It never reaches back over a change, or into another repeat. */
export function repeatStart(steps: readonly Step[], first: number, last: number): number {
  let start = first;
  while (lostAfterFirstItem(steps, start, last)) {
    const leader = leaderOf(steps[start] as Step, steps);
    const at = leader ? steps.indexOf(leader) : -1;
    const isBarred = (step: Step): boolean =>
      Boolean(step.changes && !step.off) || (step.forEach !== undefined && step.forEach !== steps[first]?.forEach);
    if (at < 0 || steps.slice(at, start).some(isBarred)) return first;
    start = at;
  }
  return start;
}

export function repeatStartWarning(steps: readonly Step[], first: number, last: number): string | undefined {
  const lost = lostAfterFirstItem(steps, first, last);
  if (!lost) return undefined;
  const start = repeatStart(steps, first, last);
  const cure =
    start < first ? `Start the repeat at step ${start + 1}.` : 'End the repeat with steps that lead back to that page.';
  return lost === 'page'
    ? `The repeated steps leave the page on which they begin, so the second item may fail after the first is done. ${cure}`
    : `What step ${steps.indexOf(lost) + 1} fills in may be gone after the first item, because the page loads anew.${start < first ? ` ${cure}` : ''}`;
}

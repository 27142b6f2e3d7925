/** perform_flow: several actions in one call. */
import { toProblem } from '../../../shared/problem';
import type { ActionInput } from './actions';
import { type Call, checkedCall, failureText } from './failures';
import type { Outcome } from './on-page';

/** Clients give up on a call after a minute. */
const STEPS_AT_ONCE_MS = 35_000;

export async function performAll(
  { steps, intent }: ActionInput<'perform_flow'>,
  perform: (call: Call) => Promise<Outcome>,
  signal: AbortSignal,
): Promise<Outcome> {
  const calls = steps.map(({ action, ...args }) => checkedCall(action, { intent, ...args }));
  const giveUpAt = performance.now() + STEPS_AT_ONCE_MS;
  const lines: string[] = [];
  for (const [index, call] of calls.entries()) {
    const rest = `Step ${index + 1} and those after it were not done.`;
    if (performance.now() > giveUpAt)
      return { text: [...lines, `Time ran out. ${rest}`].join('\n'), showsChanges: true };
    try {
      const { sentence, text } = await perform(call);
      lines.push(`${index + 1}. ${[sentence, text].filter(Boolean).join('\n')}`);
    } catch (error) {
      signal.throwIfAborted();
      const problem = toProblem(error);
      const later = index + 1 < calls.length ? ['The steps after it were not done.'] : [];
      return {
        problem,
        text: [...lines, `Step ${index + 1} failed: ${failureText(problem)}`, ...later].join('\n'),
        showsChanges: true,
      };
    }
  }
  return { text: ['Done:', ...lines].join('\n'), showsChanges: true };
}

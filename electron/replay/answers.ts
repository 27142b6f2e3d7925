/** A check of a page's answer that looks at what it shows, where `settle` looks at what it does. */
import type { Step } from '../../shared/steps';
import { glance } from './reading';
import { breathe, type StepContext } from './step-context';

const UNSEEN_ANSWER_MS = 2000;

/**
 * An answer that comes by socket, worker or interval gives no sign that it is on its way. Call this before the action,
 * and what it returns afterwards: a result that has not changed is given a while to. The same search may rightly give
 * the same result, so it then goes on.
 */
export async function watchResult(
  context: StepContext,
  { effects }: Step,
  next: Step | undefined,
): Promise<(() => Promise<void>) | undefined> {
  const isUnseen =
    effects?.socket ||
    (effects?.lagMs !== undefined && !effects.requests?.some(({ required }) => required) && !effects.page);
  if (next?.kind !== 'read' || !isUnseen || context.flow.inputs.length === 0) return undefined;
  const before = await glance(context, next);
  return async () => {
    if ((await glance(context, next)) !== before) return;
    const giveUpAt = Math.min(
      context.deadline,
      performance.now() + Math.max(UNSEEN_ANSWER_MS, (effects?.lagMs ?? 0) * 3),
    );
    while (performance.now() < giveUpAt) {
      await breathe(context, 50);
      if ((await glance(context, next)) !== before) return context.answer({}, true);
    }
  };
}

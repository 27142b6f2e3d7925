/** Two checks of a page's answer that look at what it shows, where `settle` looks at what it does. */
import { quoteList } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import { type Step, targetOf } from '../../shared/steps';
import { frameOf, withValues } from './locate';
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

/** The site has shown the form again, with a complaint: it did not make the change. */
export class TurnedDown extends AppError {}

/** Call before a change, and what it returns afterwards. Errors that the page showed already do not count. */
export async function watchRefusals(context: StepContext, step: Step): Promise<() => Promise<void>> {
  const { world, page } = context.stage.current;
  const target = targetOf(step);
  const look = async (): Promise<{ frameId?: string; errors: string[] }> => {
    const frameId = target && !page.isClosed() ? await frameOf(context, target) : undefined;
    return { frameId, errors: (frameId && (await world.call(frameId, 'errors'))) || [] };
  };
  const before = await look();
  return async () => {
    const { frameId, errors } = await look();
    const said = errors.filter((text) => !before.errors.includes(text));
    if (!target || !frameId || said.length === 0) return;
    if ((await world.call(frameId, 'inspect', { target: withValues(context, target) }))?.found !== 'one') return;
    throw new TurnedDown('value_refused', `The site did not accept it. It says: ${quoteList(said, 3, 200)}`, {
      advice: 'Check the values.',
    });
  };
}

/** What the toolbar says while the browser is open at a place in a flow. */
import type { Resumed } from '../../shared/operations/recording';
import type { Errand } from '../page/protocol';

const POINTING = {
  element: 'Click the thing to use. ↑: a larger area. Esc: cancel.',
  result: 'Click a value, or any row of a list. You will see a preview. Esc: cancel.',
  value: 'Click the text or the field to check. ↑: a larger area. Esc: cancel.',
  list: 'Click any row of the list. Esc: cancel.',
};

/** Undefined once it is an ordinary recording. */
export function errandOf({ purpose, phase, step, stepCount, problem }: Resumed, notice?: string): Errand | undefined {
  const place = step?.number ? `step ${step.number}` : 'signing in';
  if (phase === 'running') {
    const text = step && `${step.number ? `Step ${step.number} of ${stepCount}` : 'Signing in'}: ${step.sentence}`;
    return { state: 'Please wait', text: text ?? `Running to step ${stepCount}…`, isLocked: true };
  }
  if (phase === 'ready')
    return purpose === 'record'
      ? undefined
      : { state: 'Pointing', text: notice ?? POINTING[purpose], action: 'Click around first' };
  const action = purpose === 'record' ? 'Record from here' : 'Point now';
  const why = problem ? `ShowOnce got stuck at ${place}. ` : step ? `ShowOnce stopped before ${place}. ` : '';
  return {
    state: 'Your turn',
    text: `${why}Go to the right place, then press “${action}”. Nothing is recorded until then.`,
    action,
  };
}

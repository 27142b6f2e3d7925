/** Checks a request to open the browser at a place in a flow, before any browser is opened. */
import { callerInputs, type Flow } from '../../shared/flow';
import { isRequired, resolveValues } from '../../shared/inputs';
import { changesThrough, stepsThrough } from '../../shared/lead-in';
import type { ResumeRequest } from '../../shared/operations/recording';
import { AppError } from '../../shared/problem';
import { sentenceText } from '../../shared/sentences';
import type { ResumptionOptions } from '../recorder/resumption';

export function planResumption(
  flow: Flow,
  { afterStepId, inputs, changes }: ResumeRequest,
): Pick<ResumptionOptions, 'steps' | 'values' | 'byHandFrom'> {
  const steps = stepsThrough(flow, afterStepId);
  // A run's own values leave an optional input out on purpose.
  const examples = callerInputs(flow)
    .filter((input) => !inputs || isRequired(input))
    .map(({ name, example }) => [name, example]);
  const values = resolveValues(flow.inputs, { ...Object.fromEntries(examples), ...inputs }, flow.browser.timeZone);
  // Among steps that repeat, the place is reached with the first item.
  const { forEach } = steps.at(-1) ?? {};
  const items = forEach && flow.steps[steps.length]?.forEach === forEach ? values[forEach] : undefined;
  if (forEach && Array.isArray(items)) values[forEach] = items.slice(0, 1);

  const [change] = changesThrough(flow, afterStepId);
  if (change && !changes) {
    throw new AppError(
      'usage',
      `Step ${steps.indexOf(change) + 1} (${sentenceText(change, values)}) is on the way there, and changes something on the site.`,
      { advice: 'Say whether to do it, or to get there by hand.', stepId: change.id },
    );
  }
  return { steps, values, byHandFrom: changes === 'by-hand' ? change : undefined };
}

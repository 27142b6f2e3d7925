/** Replays a flow that is not in the library yet, without the model and without making its change. */
import { type Flow, isReadOnly, runInputs } from '../../../shared/flow';
import { resolveValues } from '../../../shared/inputs';
import type { Offer } from '../../../shared/operations/describing';
import { AppError, toProblem } from '../../../shared/problem';
import { splitRowLimit } from '../../../shared/row-limit';
import { presentResult } from '../../host/run-result';
import type { Consent } from '../../replay/gate';
import type { Runner, RunRequest } from '../../replay/runner';

export async function tryDraft(
  runner: Pick<Runner, 'run'>,
  flow: Flow,
  given: Record<string, unknown>,
  request: Pick<RunRequest, 'caller' | 'signal' | 'onPicture'>,
): Promise<Pick<Offer, 'replay' | 'problem' | 'results'>> {
  let hasReachedChange = false;
  const never: Consent = {
    covers: () => false,
    startAgainAfter: () => undefined,
    async ask() {
      hasReachedChange = true;
      throw new AppError('stopped', 'The test stopped before making its change. Nothing was changed.');
    },
  };
  try {
    const { inputs, rowLimit } = splitRowLimit(flow, given);
    const { result = {}, problem } = await runner.run({
      ...request,
      flow,
      values: resolveValues(runInputs(flow), inputs, flow.browser.timeZone),
      rowLimit,
      consent: isReadOnly(flow) ? undefined : never,
      onStep: () => undefined,
      onWrite: () => undefined,
    });
    if (hasReachedChange) return { replay: 'to_change' };
    return problem
      ? { replay: 'failed', problem }
      : { replay: 'whole', results: presentResult(flow, result, rowLimit) };
  } catch (error) {
    return { replay: 'failed', problem: toProblem(error) };
  }
}

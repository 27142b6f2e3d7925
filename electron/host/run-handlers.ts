import type { Handlers } from '../../shared/contract';
import type { runOperations } from '../../shared/operations/runs';
import type { Library } from '../library/library';
import type { RunService } from './run-service';
import type { Caller } from './types';

export function runHandlers(runs: RunService, library: Library, caller: Caller): Handlers<typeof runOperations> {
  return {
    startRun({ flowId, inputs, ...options }) {
      const { flow, version } = library.flows.get(flowId);
      return runs.start({ flowId, version, flow }, inputs, caller, options);
    },
    continueRun: ({ id, toTheEnd }) => runs.goOn(id, toTheEnd ?? false),
    waitForRun: ({ id }) => runs.wait(id),
    stopRun: ({ id }) => runs.stop(id),
    getRun: ({ id }) => runs.get(id),
    // What a run waits for is not stored.
    listRuns: (query) =>
      library.runs.list(query).map((run) => {
        if (run.status !== 'running') return run;
        const { waitingFor, position } = runs.get(run.id);
        return { ...run, waitingFor, position };
      }),
  };
}
